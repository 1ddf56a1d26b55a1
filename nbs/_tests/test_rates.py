"""frequency and keywords. The texts are made up."""

import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import stats

import distsim as ds


def corpus_of(owls, length=100, **columns):
    """A document for each count, which has that many owls and otherwise elks."""
    lengths = np.broadcast_to(length, len(owls))
    texts = [["owl"] * k + ["elk"] * (n - k) for k, n in zip(owls, lengths)]
    return ds.tokenize(pd.DataFrame({"text": texts, **columns}))


def test_counts_rates_and_dispersion_by_hand():
    corpus = corpus_of([3, 1, 0, 2, 2], [10, 30, 60, 10, 10], year=[1901, 1902, 1909, 1911, 1915])
    table = ds.frequency(corpus, ["owl", "e*"], by="year", every=10, per=100)
    assert list(table) == ["term", "group", "count", "tokens", "rate", "low", "high", "documents", "dispersion"]
    assert table[["term", "group", "count", "tokens", "rate", "documents"]].values.tolist() == [
        ["owl", 1900, 4, 100, 4, 2],
        ["owl", 1910, 4, 20, 20, 2],
        ["e*", 1900, 96, 100, 96, 3],
        ["e*", 1910, 16, 20, 80, 2],
    ]
    assert list(table.dispersion[:2]) == approx([(0.65 + 0.05 + 0.6) / 2, 0])
    assert "Poisson" in ds.methods(table)


def test_the_interval_of_an_even_word_is_poissons():
    # With 2,000 units that agree, t is z to three places.
    row = ds.frequency(corpus_of([1] * 2000, 10), "owl", per=20_000).iloc[0]
    assert [row.low, row.high] == approx([stats.chi2.ppf(0.025, 4000) / 2, stats.chi2.ppf(0.975, 4002) / 2], abs=0.1)


def test_the_interval_of_a_bursty_word_follows_the_units():
    owls = np.array([0, 2, 30, 8])
    row = ds.frequency(corpus_of(owls), "owl", per=400).iloc[0]
    uses_per_event = owls.var(ddof=1) / owls.mean() * (3.182446 / 1.959964) ** 2
    events = 40 / uses_per_event
    expected = stats.gamma.ppf([0.025, 0.975], [events, events + 1], scale=uses_per_event)
    assert [row.low, row.high] == approx(expected, rel=1e-5)

    halves = corpus_of(np.repeat(owls // 2, 2), 50, speaker=np.repeat(list("abcd"), 2))
    assert ds.frequency(halves, "owl", unit="speaker", per=400).high[0] == approx(row.high)


def test_no_uses_and_one_unit():
    corpus = corpus_of([0, 0, 5], group=list("aab"))
    with pytest.warns(UserWarning, match="no interval for 'b'"):
        a, b = ds.frequency(corpus, "owl", by="group").itertuples()
    assert a.low == 0 < a.high and np.isnan([a.dispersion, b.low, b.high]).all()
    with pytest.warns(UserWarning, match="nothing in the text matches 'yak'"):
        assert list(ds.frequency(corpus, ["owl", "yak"])["count"]) == [5, 0]


def test_a_shared_word_counts_in_both_concepts(write):
    corpus = ds.tokenize(["a barn owl and a bat", "owls and bats"])
    concepts = {"night": ["owl*", "bat*"], "birds": ["barn owl", "owl*"]}
    assert list(ds.frequency(corpus, concepts)["count"]) == [4, 2]
    path = write("a.dic", "%\n1\tnight\n2\tbirds\n%\nowl*\t1\t2\nbat*\t1\n")
    for given in (path, str(path)):
        assert ds.frequency(corpus, given)[["term", "count"]].values.tolist() == [["night", 4], ["birds", 2]]
    table = ds.frequency(corpus, ["barn owl", re.compile("bats?"), ds.query('[word="a"] []')])
    assert table[["term", "count"]].values.tolist() == [["barn owl", 1], ["bats?", 2], ['[word="a"] []', 2]]


def test_g2_is_the_g_test_and_in_quantedas_order():
    corpus = ds.tokenize(["a a a b b c c c c c c d e f g h h", "a a b c c d d d d e f h"])
    with pytest.raises(ValueError, match="too few units.*unit='document' gives the counts"):
        ds.keywords(corpus, np.array([True, False]), min_count=1)
    with pytest.warns(UserWarning, match="p and q are missing"):
        table = ds.keywords(corpus, np.array([True, False]), min_count=1, unit="document")
    assert "".join(table.word) == "cgbhaefd"  # as quanteda.textstats' own tests have it, with correction = "none"
    for row in table.itertuples():
        cells = [[row.count_a, 17 - row.count_a], [row.count_b, 12 - row.count_b]]
        assert abs(row.g2) == approx(stats.chi2_contingency(cells, correction=False, lambda_=0).statistic)
    assert list(np.sign(table.g2)) == [1] * 5 + [-1] * 3 and table.p.isna().all()
    assert_allclose(table.log_ratio[:2], np.log2([6 / 17 / (2 / 12), 1 / 0.5]))


def owl_p(corpus, **options):
    return ds.keywords(corpus, "side", **options).set_index("word").p["owl"]


def test_for_a_small_difference_p_is_the_t_test_of_the_units():
    a, b = np.array([480, 560, 500, 610, 530]), np.array([470, 440, 540, 450, 520])
    corpus = corpus_of([*a, *b], 50_000, side=np.repeat(["a", "b"], 5), play=[*range(5)] * 2)
    assert owl_p(corpus) == approx(stats.ttest_ind(a, b).pvalue, rel=0.02)
    assert owl_p(corpus, unit="play") == approx(stats.ttest_rel(a, b).pvalue, rel=0.02)


def test_one_burst_is_no_keyword():
    sides = np.repeat(["a", "b"], 10)
    assert owl_p(corpus_of([40] + [0] * 19, side=sides)) > 0.05
    assert owl_p(corpus_of([4] * 10 + [0] * 10, side=sides)) < 1e-5


@pytest.mark.parametrize("sides", ["aabbb", "bbaaa"])
def test_a_count_of_0_in_the_smaller_group_keeps_the_sign(sides):
    corpus = corpus_of([0, 0, 1, 2, 2], [10, 10, 1000, 1000, 1000], side=list(sides))
    row = ds.keywords(corpus, "side").set_index("word").loc["owl"]
    sign = -1 if sides[0] == "a" else 1
    assert row.log_ratio == approx(sign * np.log2(5 / 0.5)) and np.sign(row.g2) == sign


def test_pairs_give_the_mantel_haenszel_ratio():
    owls, lengths = [30, 5, 2, 4, 9, 10, 50], [300, 100, 100, 400, 200, 200, 100]
    corpus = corpus_of(owls, lengths, side=list("abababa"), play=[0, 0, 1, 1, 2, 2, 3])
    table = ds.keywords(corpus, "side", unit="play")
    row = table.set_index("word").loc["owl"]
    by_hand = (30 * 100 / 400 + 2 * 400 / 500 + 9 * 200 / 400) / (5 * 300 / 400 + 4 * 100 / 500 + 10 * 200 / 400)
    assert 2**row.log_ratio == approx(by_hand)
    assert (row.count_a, row.count_b) == (91, 19)
    assert "within the 3 units that had both" in ds.methods(table)


def test_pairs_with_one_mix_give_the_pooled_g2():
    corpus = corpus_of([30, 5, 2, 4], [300, 100, 600, 200], side=list("abab"), play=[0, 0, 1, 1])
    g_test = stats.chi2_contingency([[32, 868], [9, 291]], correction=False, lambda_=0).statistic
    assert ds.keywords(corpus, "side", unit="play").set_index("word").g2["owl"] == approx(g_test)


def test_a_word_outside_the_pairs_has_no_test():
    corpus = corpus_of([0, 0, 0, 0, 0, 0, 50], side=list("abababa"), play=[0, 0, 1, 1, 2, 2, 3])
    row = ds.keywords(corpus, "side", unit="play").set_index("word").loc["owl"]
    assert row.count_a == 50 and row[["log_ratio", "p", "q"]].isna().all()


def test_each_group_gets_what_it_would_get_alone():
    rng = np.random.default_rng(0)
    columns = {"side": rng.choice(list("pq"), 60), "year": rng.integers(1900, 1930, 60)}
    corpus = corpus_of(rng.poisson(rng.exponential(5, 60)), rng.integers(60, 300, 60), **columns)
    table = ds.frequency(corpus, ["owl", "elk"], by=["side", "year"], every=10)
    assert list(table.group[:2]) == ["p, 1900", "p, 1910"] and len(table) == 12
    alone = ds.frequency(corpus[(columns["side"] == "q") & (columns["year"] // 10 == 191)], ["owl", "elk"])
    assert_allclose(table[table.group == "q, 1910"].iloc[:, 2:], alone.iloc[:, 2:])


def test_two_long_units_are_still_only_two():
    # By Welch: (1/8 + 1/2)² / ((1/8)²/7 + (1/2)²/1) degrees of freedom. The units agree, so the design effect is 1.
    corpus = corpus_of([5] * 8 + [200] * 2, [100] * 8 + [10_000] * 2, side=["a"] * 8 + ["b"] * 2)
    row = ds.keywords(corpus, "side").set_index("word").loc["owl"]
    assert row.p == approx(stats.f.sf(row.g2, 1, 0.625**2 / (1 / 448 + 0.25)))
