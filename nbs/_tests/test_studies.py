"""Strata, intervals, periods, axes, thin data and the methods paragraph. The small texts are made up."""

import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from helpers import assert_same_space, zipf_documents
from numpy.testing import assert_allclose
from pytest import approx

import distsim as ds

RAW = {"score": "count", "subsample": None}


def test_strata_weigh_the_groups_to_one_mix():
    # Early owls fly and late owls hoot. Group a is (3, 1) of those and b is (1, 3), so their cosine is 0.6.
    rows = [("a", 1, "owl flies")] * 3 + [("a", 2, "owl hoots"), ("b", 1, "owl flies")] + [("b", 2, "owl hoots")] * 3
    corpus = ds.tokenize(pd.DataFrame(rows, columns=["group", "era", "text"]).assign(same=0))
    options = {"words": "owl", "resamples": 9, "settings": RAW}
    assert ds.compare(corpus, "group", **options).change[0] == approx(0.4)
    extra = ds.tokenize(pd.DataFrame({"group": "a", "era": 3, "text": ["owl naps all day"], "same": 0}))
    with pytest.warns(UserWarning, match="dropped 1 of 3 strata.* 4 tokens, 20% of the text"):
        row = ds.compare(corpus + extra, "group", strata=["era", "same"], **options).iloc[0]
    assert (row.change, row.frequency_a, row.strata) == (approx(0), 4, 2)
    with pytest.raises(ValueError, match="no stratum has both"):
        ds.compare(corpus, "group", strata="group", **options)


@pytest.mark.parametrize("settings", [{}, {"score": "ppmi", "smoothing": 0.75, "word_order": True}], ids=str)
def test_a_few_words_get_the_z_that_all_do(settings):
    corpus, n = ds.tokenize(zipf_documents(0, 600, 150, 20)), np.arange(600)
    options = {"unit": n // 20, "strata": n // 200, "resamples": 19, "min_frequency": 1, "settings": settings}
    every = ds.compare(corpus, n % 60 < 20, **options).set_index("word")
    few = ds.compare(corpus, n % 60 < 20, words=["w3", "w9"], pool=False, **options).set_index("word")
    assert len(every) > 100 and list(20 * few.p) == approx(list((20 * few.p).round()))
    assert_allclose(few[["change", "z"]], every.loc[few.index, ["change", "z"]])


def test_the_two_largest_groups_are_suggested(sotu):
    with pytest.raises(ValueError, match=r"isin\(\['(Republican', 'Democratic|Democratic', 'Republican)'\]\)"):
        ds.compare(sotu, "party", unit="president")


def test_an_interval_by_hand():
    # Two of the four units give bat the owl's context. Of the six halves, four have one of those.
    texts = ["owl flies\nbat flies\n" * 5] * 2 + ["owl flies\nbat runs\n" * 5] * 2
    corpus = ds.tokenize(pd.DataFrame({"text": map(str.splitlines, texts), "unit": range(4), "n": 0}).explode("text"))
    options = {"by": "n", "min_frequency": 1, "settings": RAW}
    row = ds.trend(corpus, "owl", "bat", unit="unit", resamples=600, **options).iloc[0]
    assert row.score == approx(0.5**0.5) and row.high == 1
    t_for_four_units = 3.182  # from a printed table, with 3 degrees of freedom
    assert row.score - row.low == approx(t_for_four_units * np.std([0, *[0.5**0.5] * 4, 1]), rel=0.1)
    with pytest.warns(UserWarning, match="no interval"):
        assert ds.trend(corpus, "owl", "bat", unit="n", resamples=5, **options).low.isna().all()
    with pytest.raises(ValueError, match="resamples"):
        ds.trend(corpus, "owl", "bat", resamples=10**9, **options)


def groups(values, **options):
    corpus = ds.tokenize(pd.DataFrame({"text": "owl bat", "when": values}))
    return [
        str(group).removesuffix(" 00:00:00") for group in ds.trend(corpus, "owl", "bat", by="when", **options).group
    ]


def test_groups_come_in_order_of_time():
    assert groups(["1/20/2021", "10/15/2020", "9/1/2020"]) == ["2020-09-01", "2020-10-15", "2021-01-20"]


def test_bins_and_ambiguous_dates():
    assert groups([1899, 1900, 1919, 1920], every=20) == ["1880", "1900", "1920"]
    dates = ["2019-12-31", "2020-03-31", "2020-04-01"]
    assert groups(dates, every="Q") == ["2019-10-01", "2020-01-01", "2020-04-01"]
    assert groups(pd.to_datetime(dates, utc=True), every=10) == ["2010-01-01", "2020-01-01"]
    assert groups(pd.to_datetime(dates).date, every="6M") == ["2019-07-01", "2020-01-01"]
    assert groups(["2020-12-31T23:00-05:00"], every="Y") == ["2020-01-01"]
    for values, options, message in [(["1/2/2020", "2/1/2020"], {}, "day and month"), (["a"], {"every": 2}, "numbers")]:
        with pytest.raises(ValueError, match=message):
            groups(values, **options)


def test_weat_and_axis_against_wefe():
    vectors = np.sin(np.arange(1, 49) ** 2).reshape(12, 4)
    space, (x, y, a, b) = ds.Space.from_matrix(vectors, list("abcdefghijkl")), map(list, ["abcd", "efgh", "ij", "kl"])
    result = ds.weat(space, x, y, a, b)
    assert result.effect == approx(
        0.13559893528062072 * np.sqrt(7 / 8)
    )  # WEFE 1.0.1, which divides by the population SD
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    line = unit[8:10].mean(axis=0) - unit[10:].mean(axis=0)
    sums = [unit[list(deal)].sum(axis=0) @ line for deal in combinations(range(8), 4)]
    assert result.p == approx(np.mean(np.array(sums) >= sums[0]))
    assert ds.axis(space, b, a).set_index("word").score.sort_index().tolist() == approx(
        unit @ line / np.linalg.norm(line)
    )
    for lists, message in [((x, x, a, b), "both sides"), ((x, y, [], b), "a needs"), (("a", y, a, b), "two words")]:
        with pytest.raises(ValueError, match=message):
            ds.weat(space, *lists)


def test_thin_data_shows():
    row = ds.neighbors(ds.count(ds.datasets.toy()), "dog", k=1, evidence=True).iloc[0]
    assert row[["neighbor", "frequency", "neighbor_frequency", "shared"]].tolist() == ["cat", 4, 3, 4]
    space = ds.build(ds.tokenize([*zipf_documents(0), ["yak", "w1", "yak"]]))
    with pytest.warns(UserWarning, match=r"too few uses.* of 'yak \(2\)':") as caught:
        ds.neighbors(space, ["w0", "yak"])
    assert len(caught) == 1


def test_methods_say_enough_to_repeat_the_space(tmp_path):
    # A tenth of the tokens are "the". The others are so rare that subsampling spares them.
    corpus = ds.tokenize([["the", *(f"w{i % 300}" for i in range(n, n + 9))] for n in range(0, 2700, 9)])
    corpus = corpus.merge({"W": "w1"})
    ds.save(ds.build(corpus, dims=3, window=93, subsample=0.009, word_forms=True), tmp_path / "saved")
    text = ds.methods(space := ds.load(tmp_path / "saved"))
    for fact in ("3,000 tokens of 301 distinct words in 300 documents", "merge({'W': ['w1']})", "about 100 running"):
        assert fact in text  # 93 / (0.9 + 0.1 × 0.3)
    assert_same_space(eval(re.search("To repeat: (.*)", text)[1]), space)
    assert ds.methods(ds.Space.from_matrix([[1]], ["a"])).startswith("The vectors of 1 words were imported.")
