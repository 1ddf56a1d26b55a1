import numpy as np
import pandas as pd
import pytest
from helpers import assert_same_space, cells, zipf_documents
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import distsim as ds

documents = st.lists(st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=15), min_size=1, max_size=8)
sides = st.tuples(st.integers(0, 6), st.integers(0, 6)).filter(any)
DECAYS = {"flat": lambda d, w: 1, "linear": lambda d, w: (w + 1 - d) / w, "harmonic": lambda d, w: 1 / d}


def count(text, **settings):
    return ds.count(ds.tokenize(text), **settings)


@given(documents, sides, st.sampled_from(list(DECAYS)), st.sets(st.sampled_from("abc")), st.booleans())
def test_fast_counter_equals_the_chapters(from_book, texts, window, decay, stop_words, keep_gaps):
    plain_count, texts = from_book("01_counts", "plain_count"), [*texts, ["z", *stop_words]]
    laid = texts if keep_gaps else [[word for word in text if word not in stop_words] for text in texts]
    expected = {pair: n for pair, n in plain_count(laid, *window, DECAYS[decay]).items() if not stop_words & set(pair)}
    counts = count(texts, window=window, decay=decay, stop_words=stop_words, keep_gaps=keep_gaps)
    assert cells(counts) == approx(expected)
    plain = plain_count(laid, *window)
    shown = {(w, c): n for w in counts for c, n in ds.collocates(counts, w, k=None)[["context", "count"]].to_numpy()}
    assert shown == {pair: plain[pair] for pair in expected}


@given(documents)
def test_document_window_is_an_endless_one(from_book, texts):
    assert cells(count(texts, window="document")) == from_book("01_counts", "plain_count")(texts, 99, 99)


def test_many_blocks_and_a_wide_vocabulary(from_book):
    texts = zipf_documents(0, 3000, 9000, 50)
    one, two = (count(texts, window=(12, 11), threads=threads) for threads in (1, 2))
    assert len(one) > 4096 and (one.matrix != two.matrix).nnz == 0
    assert cells(two) == from_book("01_counts", "plain_count")(texts, 12, 11)


def test_subsampling_by_hand():
    # "the" is half the text, so at 1/8 it is kept with probability 1/2; the others with probability 1.
    counts = count("owl the elk\nthe the\nthe bat yak", window=1, subsample=1 / 8)
    assert cells(counts)["owl", "the"] == approx(1 / 2) and cells(counts)["the", "the"] == approx(2 / 4)
    assert cells(counts)["owl", "elk"] == approx(1 / 2)  # adjacent whenever "the" is gone
    assert ds.collocates(counts, "owl")["count"].tolist() == [1, 1]
    assert cells(count("owl the elk\nthe the\nthe bat yak", window="document", subsample=1 / 8))["the", "elk"] == 1 / 2


def test_harmonic_decay_with_subsampling_by_hand():
    # "the" is kept half the time, so past one "the" the distance is 1.5, and past two it is 2.
    counts = count("owl the elk\nbat the the yak\nthe", window=2, decay="harmonic", subsample=1 / 8)
    pairs = [("owl", "the"), ("owl", "elk"), ("bat", "the"), ("bat", "yak"), ("the", "the")]
    assert [cells(counts)[pair] for pair in pairs] == approx([1 / 2, 1 / 1.5, (1 + 1 / 1.5) / 2, 1 / 2, 2 / 4])


def test_token_marginals_are_thinned_as_the_counts_were():
    # Thinned, the text has 2 of "the" and 4 other tokens. The cells sum to 2 × (3/2 + 1/4 + 3/2).
    counts = count("owl the elk\nthe the\nthe bat yak", window=1, subsample=1 / 8)
    assert counts.total == approx(6.5)
    pmi = ds.pmi(counts, marginals="tokens")
    assert pmi["the"]["the"] == approx(np.log2(0.5 / 6.5 / (2 / 6) ** 2))
    assert pmi["bat"]["yak"] == approx(np.log2(1 / 6.5 / (1 / 6) ** 2))


@pytest.mark.parametrize(("window", "total"), [(1, 24_002), (5, 119_990)])
def test_long_document_is_not_cut(window, total):
    counts = count("pad " * 12_000 + "owl elk", window=window)
    assert (counts["owl"]["elk"], counts.total) == (1, total)


def test_diagonal_is_whole():
    pairs = [("la", "la"), ("la", "di"), ("la", "da"), ("di", "da")]
    flat, harmonic = count("la di la da", window=3), count("la di la da", window=3, decay="harmonic")
    assert [cells(flat)[pair] for pair in pairs] == [2, 2, 2, 1] and flat.total == 12
    assert [cells(harmonic)[pair] for pair in pairs] == approx([1, 2, 4 / 3, 1 / 2])


@pytest.mark.parametrize(("keep_gaps", "expected"), [(False, 2), (True, 1)])
def test_gaps(keep_gaps, expected):
    counts = count("owl zzz elk\nowl elk", window=1, min_count=2, keep_gaps=keep_gaps)
    assert counts["owl"]["elk"] == expected and counts.frequencies["zzz"] == 1


def test_choosing_words():
    text = "the the the yak elk bat owl owl"
    assert list(count(text, max_words=3).words) == ["the", "owl", "bat"]
    assert list(count(text, max_words=2, stop_words="The").words) == ["owl", "bat"]
    assert cells(count(text, targets=["Elk"], contexts=iter(["owl", "the"]))) == {("elk", "the"): 1, ("elk", "owl"): 1}


def test_marginals():
    counts = count("hot tea now\nhot tea\ncold ale")
    assert ds.pmi(counts)["hot"]["tea"] == approx(1.152003, abs=1e-6)
    assert ds.pmi(counts, marginals="tokens")["hot"]["tea"] == approx(1.292782, abs=1e-6)
    npmi = ds.weight(counts, "npmi")
    assert (npmi["hot"]["tea"], npmi["cold"]["ale"]) == approx((0.496141, 1), abs=1e-6)


def pairs(*rows):
    return ds.Counts.from_pairs(pd.DataFrame(rows, columns=["word", "context", "count"]))


def test_large_counts_stay_exact():
    assert pairs(("a", "b", 2**31 - 1), ("a", "b", 1))["a"]["b"] == 2**31
    assert (pairs(("a", "b", 2**31 - 1)) + pairs(("a", "b", 1)))["a"]["b"] == 2**31
    assert ds.pmi(pairs(("a", "x", 4e9), ("b", "y", 4e9)))["a"]["x"] == 1
    assert pairs(("a", "x", 2**24), *[(f"w{i}", "x", 1) for i in range(100)]).column_totals["x"] == 16_777_316
    assert count("a " * 70_000, window="document").total == 70_000 * 69_999


@pytest.mark.parametrize("rows", [[("a", "b", -1)], [("a", None, 1)], [("a", "b", np.inf)], [("a", "b", "x")], []])
def test_bad_pairs(rows):
    with pytest.raises(ValueError):
        pairs(*rows)


@given(documents, documents, st.sampled_from([{}, {"window": (0, 3), "decay": "harmonic"}, {"stop_words": ["a"]}]))
def test_adding_equals_counting_the_joined_text(first, second, settings):
    first, second = [*first, ["b", "a", "c"]], [*second, ["d", "a", "b"]]
    joined = count(second + first, **settings)
    assert_same_space(count(first, **settings) + count(second, **settings), joined)
    assert_same_space(ds.count(ds.tokenize(first) + ds.tokenize(second), **settings), joined)


@pytest.mark.parametrize("settings", [{"min_count": 2}, {"max_words": 1}, {"subsample": 0.1}, {"window": 3}])
def test_adding_refuses_what_cannot_be_exact(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        count("a a b") + count("a a b", **settings)


@pytest.mark.parametrize(
    "settings",
    [
        *[{"window": w} for w in (0, -1, 1.5, True, (0, 0), (1, 2, 3), "line", 10**9)],
        *[{"decay": "fast"}, {"decay": "linear", "window": "document"}, {"min_count": 0}, {"min_count": 9}],
        *[{"max_words": 0}, {"subsample": 0}, {"subsample": np.nan}, {"threads": 0}, {"targets": []}],
        *[{"stop_words": 3}, {"keep_gaps": "no"}],
    ],
)
def test_senseless_settings_are_named(settings):
    with pytest.raises((ValueError, TypeError), match=next(iter(settings))):
        count("owl elk", **settings)


def test_nothing_is_made_dense_unasked():
    corpus = ds.tokenize([[f"w{i}" for i in range(20_000)]])
    counts = ds.count(corpus)
    for dense in (
        counts.to_frame,
        lambda: ds.pairwise(counts, counts.words),
        lambda: ds.count(corpus, window="document"),
    ):
        with pytest.raises(ValueError, match="past the limit"):
            dense()


def test_weighting():
    counts = count("hot tea now\nhot tea\ncold ale")
    with pytest.raises(TypeError, match="only Counts"):
        ds.ppmi(ds.ppmi(counts))
    assert ds.weight(counts, lambda o, r, c, n: o - 2 * o.max())["hot"]["tea"] == -2
    assert ds.weight(counts, "count", transform="log", scale=3)["hot"]["tea"] == approx(np.log(7))
    for broken in (lambda o, r, c, n: 1.0, lambda o, r, c, n: o * np.nan):
        with pytest.raises(ValueError, match="score"):
            ds.weight(counts, broken)
    with pytest.raises(ValueError, match="read-only"):
        counts.matrix.data[0] = 9


def test_a_long_text_counted_in_stages(sotu):
    assert (ds.count(sotu + sotu + sotu).matrix != 3 * ds.count(sotu).matrix).nnz == 0
