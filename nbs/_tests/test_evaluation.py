import hashlib
import http.server
import threading
from functools import partial

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

import distsim as ds
from distsim._reading import ratings

ROWS = [("a", "b", 9), ("a", "c", 5), ("a", "d", 1), ("a", "unknown", 7)]
SPACE = ds.Space.from_matrix([[x, np.sqrt(1 - x * x)] for x in (1, 0.9, 0.2, 0.4)], list("abcd"))


def lines(template, end="\n"):
    return end.join(template.format(*row) for row in ROWS)


@pytest.mark.parametrize(
    "content",
    [
        "Word 1,Word 2,Human (mean)\r\n" + lines("{},{},{}", "\r\n").upper(),
        "word1\tword2\tPOS\tSimLex999\tconc(w1)\n" + lines("{}\t{}\tN\t{}\t3"),
        lines("{} {} {}.000000"),
        "word 1\tword 2\tscore\r" + lines("{}\t{}\t{}", "\r"),
        "\ufeff# made up\n\n" + lines('"{}";"{}";{},5;') + "\n;;;\n",
        "id,word1,word2,n,score\n" + lines("1,{},{},2,{}"),
        ",word1,word2,mean\n" + lines("0,{},{},{}"),
        "first,second,mean\n" + lines("{},{},{}"),
    ],
    ids=range(8),
)
def test_coverage_stands_beside_spearman(write, content):
    [row] = ds.evaluate(SPACE, write("made-up.txt", content), resamples=20).to_dict("records")
    assert (row["benchmark"], row["pairs"], row["covered"], row["spearman"]) == ("made-up", 4, 3, approx(0.5))


@pytest.mark.parametrize("line", ["a b", "a b high", "a b nan", "a b c 1", "a b 1 2"])
def test_an_unreadable_line_is_an_error(write, line):
    with pytest.raises(ValueError, match="line 5"):
        ds.evaluate(SPACE, write("a.txt", lines("{} {} {}") + "\n" + line))
    with pytest.raises(ValueError, match="line [12]"):
        ds.evaluate(SPACE, write("a.txt", line + "\n" + lines("{} {} {}")))


def test_too_few_pairs_is_undefined():
    with pytest.warns(UserWarning, match="undefined"):
        assert ds.evaluate(SPACE, pd.DataFrame(ROWS[2:])).spearman.isna().all()


def test_a_distance_is_negated():
    assert ds.evaluate(SPACE, pd.DataFrame(ROWS), measure="euclidean", resamples=20).spearman[0] == approx(0.5)


def test_several_spaces_are_scored_on_the_pairs_that_all_cover():
    smaller = ds.Space.from_matrix([[1, 0], [0, 1], [1, 1]], list("abc"))
    table = ds.evaluate({"first": SPACE, "second": smaller}, pd.DataFrame(ROWS), resamples=20)
    assert list(table.covered) == [2, 2]
    assert list(table.spearman) == [1, -1]
    assert list(table.difference) == [0, -2]


def test_intervals_are_scipys_paired_bootstrap():
    rng = np.random.default_rng(0)
    human = rng.normal(size=60)
    first = np.tanh((human + rng.normal(size=60)) / 3)
    second = np.tanh(np.arctanh(first) + rng.normal(size=60) / 15)  # so alike that only pairing can tell them apart
    words = [f"w{i}" for i in range(60)]

    def space(cosines):
        return ds.Space.from_matrix([[1, 0], *zip(cosines, np.sqrt(1 - cosines**2))], ["hub", *words])

    def scipys(statistic):
        found = stats.bootstrap(
            (human, first, second), statistic, n_resamples=1500, paired=True, method="percentile", random_state=1
        )
        return list(found.confidence_interval)

    def rho(x, y):
        return np.corrcoef(stats.rankdata(x), stats.rankdata(y))[0, 1]

    ratings = pd.DataFrame({"word1": "hub", "word2": words, "score": human})
    row = ds.evaluate({"first": space(first), "second": space(second)}, ratings, resamples=1500).iloc[1]
    # A 90% interval would be off by 0.03 at the low end, and an unpaired one for the difference by 0.15.
    assert [row.low, row.high] == approx(scipys(lambda human, first, second: rho(human, second)), abs=0.015)
    gap = scipys(lambda human, first, second: rho(human, second) - rho(human, first))
    assert [row.difference_low, row.difference_high] == approx(gap, abs=0.01)


def test_case_is_ignored_unless_asked():
    capitals = ds.Space.from_matrix(SPACE.matrix, list("ABCD"))
    assert ds.evaluate(capitals, pd.DataFrame(ROWS), resamples=20).covered[0] == 3
    with pytest.warns(UserWarning, match="0 pairs are covered"):
        ds.evaluate(capitals, pd.DataFrame(ROWS), ignore_case=False)


def test_agrees_with_gensim(sotu, tmp_path):
    KeyedVectors = pytest.importorskip("gensim.models").KeyedVectors
    datapath = pytest.importorskip("gensim.test.utils").datapath
    space = ds.svd(ds.ppmi(ds.count(sotu, max_words=3000)), 40)
    ds.export(space, tmp_path / "a.bin")
    theirs = KeyedVectors.load_word2vec_format(tmp_path / "a.bin", binary=True)
    for name in ("wordsim353.tsv", "simlex999.txt"):
        _, spearman, missing = theirs.evaluate_word_pairs(datapath(name))
        row = ds.evaluate(space, datapath(name), resamples=200).iloc[0]
        assert (row.spearman, 100 - 100 * row.covered / row.pairs) == approx((spearman.statistic, missing), abs=1e-4)
        # Fisher's approximation gives the width to expect.
        assert row.high - row.low == approx(2 * 1.96 * (1 - row.spearman**2) / np.sqrt(row.covered - 3), rel=0.3)
    accuracy, sections = theirs.evaluate_word_analogies(datapath("questions-words.txt"))
    total = ds.evaluate_analogies(space, datapath("questions-words.txt")).iloc[-1]
    assert (total.correct, total.accuracy) == (len(sections[-1]["correct"]), approx(accuracy)) and total.correct > 0


def test_download_is_checked_and_cached(write, tmp_path, monkeypatch):
    served = write("site/pairs", lines("{} {} {}"))
    digest = hashlib.sha256(served.read_bytes()).hexdigest()
    monkeypatch.setattr(ratings, "BENCHMARKS", {"men": ("pairs", digest), "simlex999": ("pairs", "0" * 64)})
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=served.parent)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("DISTSIM_RATINGS_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("DISTSIM_DATA", str(tmp_path / "cache"))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        assert ds.evaluate(SPACE, "men", resamples=20).spearman[0] == approx(0.5)
        with pytest.raises(ValueError, match="hash"):
            ds.evaluate(SPACE, "simlex999")
        server.shutdown()
    assert ds.evaluate(SPACE, "men", resamples=20).covered[0] == 3
    with pytest.raises(OSError, match="offline"):
        ds.evaluate(SPACE, "simlex999")
