"""`trend`, `interval` and the settings of `stability`. The small texts are made up."""

import warnings

import numpy as np
import pandas as pd
import pytest
from helpers import zipf_documents
from numpy.testing import assert_allclose
from pytest import approx

import distsim as ds

NUMBER = np.arange(480)
CORPUS = ds.tokenize(
    pd.DataFrame({"text": zipf_documents(0, 480), "year": NUMBER // 120, "side": NUMBER % 2, "author": NUMBER // 10})
)


def cosine(space):
    return ds.similarity(space, "w1", "w2")


def test_stability_takes_the_word_options_as_any_others():
    six = {"min_count": 2, "max_words": None, "stop_words": [], "targets": None, "contexts": None, "subsample": None}
    for settings, space in [(six, ds.build(CORPUS, **six)), (counts := ds.count(CORPUS, min_count=3), counts)]:
        table = ds.stability(CORPUS, "w1", resamples=2, settings=settings)
        assert_allclose(table.score, ds.neighbors(space, "w1").score)
    with pytest.raises(ValueError, match="imported"):
        ds.stability(CORPUS, "w1", settings=ds.Space.from_matrix([[1]], ["w1"]).settings)


def test_a_group_too_small_to_reduce_has_no_score():
    corpus = CORPUS + ds.tokenize(pd.DataFrame({"text": [["w1"], ["w2"]], "year": 9, "side": 0, "author": 99}))
    options = {"by": "year", "resamples": 3, "unit": "author", "settings": {"dims": 5}, "equal_size": False}
    with pytest.warns(UserWarning, match="no interval for '9'"):
        table = ds.trend(corpus, "w1", "w2", min_frequency=1, **options)
    assert table.score.isna().tolist() == table.low.isna().tolist() == [False] * 4 + [True]
    with pytest.warns(UserWarning) as caught:
        assert ds.interval(corpus, cosine, **options).group.tolist() == [0, 1, 2, 3]
    assert any("no estimate for '9'" in str(warning.message) for warning in caught)
    with pytest.raises(ValueError, match="skip=100"):
        ds.trend(CORPUS, "w1", "w2", by="year", settings={"dims": 5, "skip": 100})


def test_a_rare_word_has_a_wider_interval_and_a_rarer_one_none(monkeypatch):
    texts = [["w1", "yak", f"w{n}"] for n in range(12)] + [["w1", "gnu", f"w{n}"] for n in range(9)]
    corpus = CORPUS + ds.tokenize(pd.DataFrame({"text": texts, "author": range(21)}))
    options = {"by": np.zeros(len(corpus)), "unit": "author", "resamples": 5, "settings": {"score": "count"}}

    def both():
        with pytest.warns(UserWarning, match=r"under 10 uses.*'gnu in 0.0 \(9\)'"):
            line = ds.trend(corpus, "w1", ["yak", "w2", "gnu"], min_frequency=1, **options)
            any_statistic = ds.interval(corpus, lambda s: {w: ds.similarity(s, "w1", w) for w in line.other}, **options)
        assert_allclose(any_statistic.low, line.low, rtol=1e-5)
        return (line.score - line.low).to_numpy()

    margins = both()
    monkeypatch.setattr("distsim._evidence.group_samples.FEW_USES", 12)
    assert_allclose(margins / both(), [(20 / 12) ** 0.5, 1, np.nan])


def test_unequal_groups_are_cut_and_then_agree(sotu):
    corpus = sotu[sotu.documents.year >= 1945]
    by = np.random.default_rng(0).random(len(corpus)) < 0.15
    large, small = ds.trend(corpus, "peace", "freedom", by=by, equal_size=False, resamples=0).itertuples()
    assert large.score > 1.3 * small.score
    with warnings.catch_warnings(action="error"):
        cut, same = ds.trend(corpus, "peace", "freedom", by=by, resamples=20).itertuples()
    assert (same.score, same.tokens) == (approx(small.score), small.tokens)
    assert cut.tokens == approx(small.tokens, rel=0.01)
    assert same.low < cut.score < same.high


def test_a_group_with_no_score_does_not_set_the_size():
    corpus = CORPUS + ds.tokenize(pd.DataFrame({"text": [["w1", "w2"]], "year": 9, "side": 0, "author": 99}))
    table = ds.trend(corpus, "w1", "w2", by="year", equal_size=True)
    assert table.score[:4].notna().all()
    assert_allclose(table.tokens[:4], min(CORPUS[year == NUMBER // 120].n_tokens for year in range(4)), atol=6)


def test_a_document_too_long_to_leave_out_keeps_its_start():
    corpus = ds.tokenize(["owl bat " * 20, "owl bat " * 20 + "owl elk " * 50])
    table = ds.trend(corpus, "owl", "bat", by=[0, 1], resamples=0, settings={"score": "count", "subsample": None})
    assert table.tokens.tolist() == [40, 40]
    assert table.frequency_word.tolist() == [20, 20]
    assert table.score[0] == approx(table.score[1])


def test_methods_says_what_came_from_the_whole_corpus():
    text = ds.methods(ds.trend(CORPUS, "w1", "w2", by="year", resamples=4))
    assert "The vocabulary, the automatic settings and any rates of subsampling came from the whole corpus" in text
    assert "The independent unit was 'author' (48 in all)" in text


def test_a_unit_that_is_unknown_or_idle_is_refused():
    with pytest.raises(ValueError, match="nonesuch"):
        ds.trend(CORPUS, "w1", "w2", by="year", unit="nonesuch", resamples=0)
    with pytest.raises(ValueError, match="serves only intervals"):
        ds.trend(CORPUS, "w1", "w2", by="year", unit="author", resamples=0, equal_size=False)


@pytest.mark.parametrize(
    "settings", [None, {"score": "ppmi", "subsample": 1e-3, "smoothing": 0.75}, {"score": "log-dice"}]
)
def test_halves_that_are_added_up_equal_halves_that_are_counted(settings, monkeypatch):
    options = {"unit": "author", "resamples": 4, "settings": settings}
    added = ds.interval(CORPUS, cosine, **options)
    monkeypatch.setattr("distsim._evidence.resampling._MOST_ROWS", 0)
    pd.testing.assert_frame_equal(added, ds.interval(CORPUS, cosine, **options), rtol=1e-5)


def test_split_gives_each_value_its_own_line():
    settings = {"score": "ppmi"}
    table = ds.trend(CORPUS, "w1", "w2", by="year", every=2, split="side", equal_size=False, settings=settings)
    assert table[["group", "split"]].values.tolist() == [[0, 0], [0, 1], [2, 0], [2, 1]]
    for row in table.itertuples():
        part = CORPUS[(row.group == NUMBER // 240 * 2) & (row.split == NUMBER % 2)]
        assert (row.score, row.tokens) == (approx(cosine(ds.build(part, **settings))), part.n_tokens)
    assert (table.attrs["by"], table.attrs["split"]) == ("year", "side")


def test_interval_gives_what_trend_does():
    options = {"by": "year", "unit": "author", "resamples": 8, "equal_size": True}
    general = ds.interval(CORPUS, cosine, **options)
    assert list(general) == ["group", "name", "estimate", "low", "high"]
    special = ds.trend(CORPUS, "w1", "w2", **options)
    assert_allclose(general[["group", "estimate", "low", "high"]], special[["group", "score", "low", "high"]])
    assert "'author'" in ds.methods(general)


def test_the_interval_of_a_mean_is_students():
    uses = [1, 2, 4, 9, 3, 5]
    corpus = ds.tokenize([["owl"] * n + ["bat"] * (10 - n) for n in uses])

    def shares(space):
        share = space.counts.frequencies["owl"] / space.counts.n_tokens
        return pd.Series({"owl": share, "less owl": -share})

    table = ds.interval(corpus, shares, resamples=300, settings={"score": "count"}).set_index("name")
    margin = 2.571 * np.std(uses, ddof=1) / 10 / 6**0.5  # t from a printed table, with 5 degrees of freedom
    assert table.group.tolist() == ["all", "all"]
    assert table.estimate.tolist() == approx([0.4, -0.4])
    assert (table.estimate - table.low).tolist() == approx([margin, margin], rel=0.08)
    assert table.high["less owl"] + 0.4 == approx(margin, rel=0.08)
    assert table.high["owl"] == approx((0.4**0.5 + margin / (2 * 0.4**0.5)) ** 2, rel=0.05)


def test_an_interval_that_cannot_keep_its_promise_says_so():
    one_large = np.minimum(NUMBER, 9)
    with pytest.warns(UserWarning, match="no interval for 'all'.*one with most of the text"):
        assert ds.interval(CORPUS, cosine, unit=one_large).low.isna().all()
    rare = CORPUS + ds.tokenize(pd.DataFrame({"text": [["yak", "w2", "w3"]] * 3, "year": 0, "side": 0, "author": 99}))
    with pytest.warns(UserWarning, match=r"under 10 uses.*'yak in all \(3\)'"):
        ds.interval(rare, lambda space: ds.similarity(space, "yak", "w1"), resamples=9, settings={"score": "count"})
    with pytest.warns(UserWarning, match="the same in every half"):
        ds.interval(CORPUS, lambda space: 1, resamples=2)
    with pytest.warns(UserWarning, match="missing in some"):
        table = ds.interval(CORPUS, lambda space: ds.neighbors(space, "w1").set_index("neighbor").score, resamples=5)
    assert table.low.isna().any() and table.estimate.notna().all()


@pytest.mark.parametrize(
    ("statistic", "options", "error", "message"),
    [
        (0.5, {}, TypeError, "function of a space"),
        (lambda space: ds.neighbors(space, "w1"), {}, TypeError, "not DataFrame"),
        (lambda space: ds.neighbors(space, "w1").neighbor, {}, TypeError, "must return numbers"),
        (lambda space: pd.Series([1, 2], ["a", "a"]), {}, ValueError, "more than once"),
        (cosine, {"every": 2}, ValueError, "needs by="),
        (cosine, {"resamples": 1}, ValueError, "resamples"),
    ],
)
def test_interval_refuses(statistic, options, error, message):
    with pytest.raises(error, match=message):
        ds.interval(CORPUS, statistic, **options)
