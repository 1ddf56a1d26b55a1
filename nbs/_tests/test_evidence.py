import numpy as np
import pandas as pd
import pytest
from helpers import cells, zipf_documents
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

import distsim as ds


@pytest.mark.parametrize("dims", [None, 50])
def test_contributions_sum_to_the_cosine(sotu, tmp_path, dims):
    ds.save(ds.build(sotu[:4000], dims=dims), tmp_path / "saved")
    space = ds.load(tmp_path / "saved")
    for a, b in [("navy", "army"), ("the", "liberty"), ("war", "war")]:
        assert ds.explain(space, a, b).contribution.sum() == approx(ds.cosine(space[a], space[b]), abs=1e-5)


def test_explain_by_hand():
    counts = ds.count(ds.tokenize("owl flies high\nowl hoots\nbat flies high"), decay="harmonic")
    lengths = np.sqrt(2.25 * 1.25)
    assert ds.explain(counts, "owl", "bat").values.tolist() == [
        ["flies", approx(1 / lengths), 1, 1, 1, 1],
        ["high", approx(0.25 / lengths), 0.5, 0.5, 1, 1],
    ]
    assert list(ds.explain(counts, "owl", "bat", only="a").context) == ["hoots"]
    assert ds.explain(counts, "owl", "bat", only="b").empty
    with pytest.raises(ValueError, match="imported"):
        ds.explain(ds.svd(ds.Space.from_matrix(np.eye(2), ["a", "b"]), 2), "a", "b")


@given(
    st.integers(0, 10**6),
    st.sampled_from([1, 3, (0, 2), (2, 0), "document"]),
    st.sampled_from(["w0", "w1"]),
    st.booleans(),
)
def test_lines_number_the_count(seed, window, near, keep_gaps):
    corpus = ds.tokenize([*zipf_documents(seed, 15, 8), ["w0", "w1"], ["w2"]])
    lines = ds.concordance(corpus, "w0", near=near, window=window)
    assert len(lines) == cells(ds.count(corpus, window=window)).get(("w0", near), 0)
    keep_gaps = keep_gaps and window != "document"
    space = ds.count(corpus, window=window, stop_words=["w2"], subsample=0.02, keep_gaps=keep_gaps)
    plain = ds.collocates(space, "w0", k=None).set_index("context")["count"]
    assert len(ds.concordance(corpus, "w0", near=near, space=space)) == plain.get(near, 0)


@pytest.mark.parametrize(
    ("tokenizer", "word"),
    [
        (None, "geese"),
        ("social", "geese"),
        (lambda text: ["the", "geese", "we're", "told"], "geese"),
        (lambda text: ["the", "goose", "we", "tell"], "goose"),
    ],
)
def test_lines_are_as_written(tokenizer, word):
    corpus = ds.tokenize(pd.DataFrame({"text": ["“The GEESE,\nwe’re told."], "year": [1900]}), tokenizer=tokenizer)
    assert ds.concordance(corpus, word, near="the").drop(columns="use").values.tolist() == [
        [0, "“The ", "GEESE", ", we’re told.", -1, 1900]
    ]


@pytest.mark.parametrize(
    ("text", "tokens", "line"),
    [
        ("With this, his plan", ["his", "plan"], ["With this, ", "his", " plan"]),
        ("In history, his plans", ["his", "plan"], ["In history, ", "his", " plans"]),
        ("Maybe it is", ["be"], ["", "be", ""]),
    ],
)
def test_lines_of_a_tokenizer_that_drops_words(text, tokens, line):
    lines = ds.concordance(ds.tokenize(text, tokenizer=lambda _: tokens), tokens[0])
    assert lines[["left", "word", "right"]].values.tolist() == [line]


def test_stability_by_construction():
    """Every author pairs owl with bat; only the first makes yak look like owl."""
    rows = [(author, text) for author in range(20) for text in ("owl flies", "bat flies")] + [(0, "yak flies")] * 30
    corpus, options = ds.tokenize(pd.DataFrame(rows, columns=["author", "text"])), {"settings": {"score": "count"}}
    table = ds.stability(corpus, ["owl"], unit="author", resamples=100, **options).set_index("neighbor")
    assert table.stability["bat"] == 1 and table.stability["yak"] == approx(7 / 20, abs=0.15)
    assert (table.attrs["unit"], table.attrs["units"]) == ("author", 20)
    assert ds.stability(corpus, "owl", **options).stability.tolist() == [1, 1]
    again = ds.stability(corpus, "owl", unit=corpus.documents.author, resamples=100, threads=1, **options)
    assert list(again.stability) == list(table.stability)
    with pytest.raises(ValueError, match="too few units"):
        ds.stability(corpus[:3], "owl")


def authors(seed, n_authors=40, n_posts=12):
    """Made-up posts. Each author has private habits, and the groups do not differ."""
    rng, rows = np.random.default_rng(seed), []
    for author in range(n_authors):
        habits = rng.integers(30, size=30)
        for words in rng.integers(30, size=(n_posts, 6)):
            rows.append((f"a{author}", author % 2 == 0, " ".join(f"w{w} w{habits[w]}" for w in words)))
    return ds.tokenize(pd.DataFrame(rows, columns=["author", "group", "text"]))


def test_clustered_authors_need_their_unit():
    right, wrong = [], []
    for seed in range(6):
        right += list(ds.compare(authors(seed), "group", resamples=30).p)
        wrong += list(ds.compare(authors(seed), "group", unit="document", resamples=30).p)
    assert np.mean(np.array(right) < 0.05) < 0.12 and np.mean(np.array(wrong) < 0.05) > 0.5


def test_compare_reports_its_design():
    corpus = authors(0) + ds.tokenize(pd.DataFrame({"author": "a0", "group": [True], "text": "w0 lonely"}))
    table = ds.compare(corpus, "group", unit="author", resamples=20)
    assert table.q.to_numpy() == approx(stats.false_discovery_control(table.p)) and table.z.is_monotonic_decreasing
    assert table[["unit", "units_a", "units_b", "group_a"]].iloc[0].tolist() == ["author", 20, 20, True]
    some = ds.compare(corpus, corpus.documents.group, words=["lonely", "W3"], unit="author", resamples=20)
    assert some[["word", "thin"]].values.tolist() == [["w3", False], ["lonely", True]] and np.isnan(some.p[1])
    assert some.p[0] == table.set_index("word").p["w3"]
    assert some.frequency_a[0] == corpus[corpus.documents.group].frequencies["w3"]


def test_compare_refuses_a_bad_design(sotu):
    for by, options, message in [
        ("party", {"unit": "president"}, "too few units.*'Federalist'"),
        ("year", {}, "past the limit of 26 groups"),
        ("parti", {}, "not a metadata column"),
        (sotu.documents.year > 0, {}, "one group"),
        (sotu.documents.file == "1790-Washington-1", {}, "too few units"),
    ]:
        with pytest.raises(ValueError, match=message):
            ds.compare(sotu, by, **options)


def test_trend_by_hand():
    rows = [(1900, "owl flies\n")] * 3 + [(1900, "bat flies")] * 3 + [(1800, "owl flies"), (1800, "bat runs")] * 2
    corpus = ds.tokenize(pd.DataFrame([*rows, (2000, "owl flies")], columns=["year", "text"]))
    table = ds.trend(corpus, "Owl", ["bat"], by="year", min_frequency=2, equal_size=False, resamples=0)
    np.testing.assert_allclose(table.score, [0, 1, np.nan])
    assert table[["group", "frequency_word", "frequency_other", "tokens"]].values.tolist() == [
        [1800, 2, 2, 8],
        [1900, 3, 3, 12],
        [2000, 1, 0, 2],
    ]
