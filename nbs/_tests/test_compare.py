"""`compare` in lopsided, paired and many-group designs. The small texts are made up."""

import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import linalg

import distsim as ds
from distsim._inference.between_units import flip_scores, unpaired_terms

N_WORDS = 40


def posts(cells, seed=0, differing=()):
    """A corpus from rows of (unit, group, topic, number of posts). A post is a word between two contexts.

    Each unit has habits of its own, and each topic its own contexts. The `differing` groups say w0 among other words.
    """
    rng = np.random.default_rng(seed)
    habits = {}
    rows = []
    for unit, group, topic, n_posts in cells:
        habit = habits.setdefault(unit, rng.integers(60, size=N_WORDS))
        for word in rng.integers(N_WORDS, size=n_posts):
            left = f"t{topic}x{rng.integers(8)}"
            if word == 0 and group in differing:
                left = f"only{group}"
            right = habit[word] if rng.random() < 0.4 else rng.integers(60)
            rows.append((unit, group, topic, [left, f"w{word}", f"c{right}"]))
    return ds.tokenize(pd.DataFrame(rows, columns=["unit", "group", "topic", "text"]))


def tested(corpus, by="group", **options):
    words = [f"w{word}" for word in range(N_WORDS)]
    return ds.compare(corpus, by, **{"unit": "unit", "words": words, "pool": False} | options).set_index("word")


tested.__test__ = False


def alarms(table):
    return (table.p.drop("w0") < 0.05).mean()


def test_the_statistic_against_least_squares():
    """T is the part of the products, off the diagonal, that no shift of a stratum's mean can explain."""
    rng = np.random.default_rng(0)
    groups, strata = np.arange(11) % 3, np.arange(11) // 6
    sizes = rng.integers(1, 30, 11).astype(float)
    sums = rng.normal(size=(11, 4)) * np.sqrt(sizes)[:, None] + sizes[:, None] * rng.normal(size=(2, 4))[strata]
    i, j = np.triu_indices(11, 1)
    weights = np.sqrt(sizes)
    roots = np.sqrt(weights)
    shifts = [
        roots[j] * (i == u) * (strata[j] == s) + roots[i] * (j == u) * (strata[i] == s)
        for u in range(11)
        for s in (0, 1)
    ]
    free = linalg.null_space(np.array(shifts))
    means = sums / sizes[:, None]
    products = (means @ means.T)[i, j] * roots[i] * roots[j]
    together = (groups[i] == groups[j]) * roots[i] * roots[j] / np.bincount(groups, weights)[groups[i]]
    terms = unpaired_terms((sums @ sums.T)[None], sizes[None], groups, strata)
    assert terms.observed.sum() == approx(2 * (together @ free) @ (products @ free))

    every_flip = np.array([[1.0 - 2 * (n >> unit & 1) for unit in range(11)] for n in range(2**11)])
    by_chance = flip_scores(terms, every_flip).by_chance
    assert_allclose([by_chance.mean(), by_chance.std()], [0, 1], atol=1e-9)


@pytest.mark.parametrize("n_short", [20, 200], ids=["every unit", "in blocks"])
def test_short_units_are_no_difference(sotu, n_short):
    corpus = sotu[sotu.documents.year >= 1990]
    rng = np.random.default_rng(0)
    is_short = rng.random(len(corpus)) < 0.1
    unit = rng.integers(n_short, size=len(corpus)) + n_short * is_short
    table = ds.compare(corpus, is_short, unit=unit, min_frequency=10, resamples=30)
    assert len(table) > 200
    assert 0.005 < (table.p < 0.05).mean() < 0.08


def test_a_few_long_units_do_not_speak_for_their_group():
    """Three long units of 40 share a topic. Nearly one random deal in four puts them in one group: no finding."""
    long_units = [(unit, "x", 1, 1200) for unit in range(3)]
    short_units = [(unit, "xy"[unit // 20], 0, 200) for unit in range(3, 40)]
    assert alarms(tested(posts(long_units + short_units), resamples=100)) < 0.2


def test_saying_a_word_less_is_no_difference(sotu):
    """Only ten words are thinned at a time, since each is a context of the others, which then really differ."""
    corpus = sotu[sotu.documents.year >= 1990]
    rng = np.random.default_rng(0)
    tables = []
    for first in range(60, 80):
        words = set(corpus.frequencies.index[first:360:30])
        unit = rng.integers(40, size=len(corpus))
        texts = [
            [word for word in text if is_loud or word not in words or rng.random() < 0.25]
            for text, is_loud in zip(corpus.tokens, unit < 20)
        ]
        thinned = ds.tokenize(pd.DataFrame({"text": texts, "unit": unit, "is_loud": unit < 20}))
        tables.append(ds.compare(thinned, "is_loud", unit="unit", words=words, pool=False))
    table = pd.concat(tables)
    assert table.frequency_a.sum() / table.frequency_b.sum() == approx(4, rel=0.2)
    assert (table.p < 0.05).mean() < 0.1


def test_three_groups():
    corpus = posts([(unit, "xyz"[unit % 3], 0, 150) for unit in range(24)], differing="z")
    table = tested(corpus)
    row = table.iloc[0]
    assert (row.name, row.p) == ("w0", approx(1 / 1000))
    assert alarms(table) < 0.11
    assert (row.group_c, row.units_c, row.frequency_c) == ("z", 8, corpus[corpus.documents.group == "z"].frequencies.w0)
    assert row.contexts_c.startswith("onlyz,")
    changes = [
        tested(corpus[corpus.documents.group != left_out], settings={"score": "count", "subsample": None})
        for left_out in "xyz"
    ]
    together = tested(corpus, settings={"score": "count", "subsample": None})
    assert together.change["w1"] == approx(np.mean([pair.change["w1"] for pair in changes]))


def test_several_columns_make_a_group_of_each_combination():
    corpus = posts([(unit, "xy"[unit % 2], unit // 8, 60) for unit in range(16)])
    crossed = tested(corpus, ["group", "topic"])
    by_hand = tested(corpus, corpus.documents.group + ", " + corpus.documents.topic.astype(str))
    pd.testing.assert_frame_equal(crossed, by_hand)
    assert crossed.filter(like="group_").iloc[0].tolist() == ["x, 0", "x, 1", "y, 0", "y, 1"]


@pytest.mark.parametrize("n_plays", [16, 130])
def test_pairs_are_compared_within_each_unit(n_plays):
    # Women speak most in plays on topic 0, so over all plays the sexes differ in every word.
    most, least = 19200 // n_plays, 1200 // n_plays
    cells = [
        (play, sex, play % 2, most if play % 2 == (sex == "m") else least) for play in range(n_plays) for sex in "fm"
    ]
    corpus = posts(cells, differing="f")
    table = tested(corpus)
    assert table.index[0] == "w0" and table.p.iloc[0] < 0.02
    assert alarms(table) < 0.11
    assert (table.pairs.iloc[0], table.units_a.iloc[0]) == (n_plays, n_plays)
    assert "within each" in table.attrs["method"]
    unpaired = tested(corpus, unit=corpus.documents.unit.astype(str) + corpus.documents.group)
    assert alarms(unpaired) > 0.5
    assert_allclose(table.change, unpaired.change[table.index])


def test_units_with_one_group_among_pairs():
    pairs = [(play, sex, 0, 100) for play in range(8) for sex in "fm"]
    table = tested(posts([*pairs, (8, "f", 1, 900), (9, "f", 1, 900)]))
    assert alarms(table) < 0.11
    assert "each of the 8 units that had several; the other 2 took no part" in ds.methods(table)


def test_a_few_pairs_among_many_units_count_where_they_have_most_text():
    lone = [(speaker, "fm"[speaker % 2], 0, 100) for speaker in range(20)]
    table = tested(posts([*lone, (0, "m", 1, 50), (1, "f", 1, 50)]))
    assert (table.units_a.iloc[0], table.units_b.iloc[0]) == (10, 10)
    assert "left out 4.8% of the text" in ds.methods(table)  # 100 posts of 2,100
    assert_allclose(table.z, tested(posts(lone)).z[table.index], atol=0.1)


def test_the_unit_comes_from_the_data():
    corpus = posts([(speaker, "xy"[speaker % 2], 0, 300) for speaker in range(12)])
    table = tested(corpus, unit=None)
    assert table.unit.iloc[0] == "unit"
    assert alarms(table) < 0.11 < 0.5 < alarms(tested(corpus, unit="document"))


@pytest.mark.parametrize("n_strata", [2, 30])
def test_strata_remove_a_confounder_and_keep_a_difference(n_strata):
    per_stratum = 120 // n_strata
    cells = []
    for unit in range(120):
        stratum = unit // per_stratum
        is_minority = unit % 4 == 0
        cells.append((unit, "xy"[is_minority ^ stratum % 2], stratum % 2, 60))
    corpus = posts(cells, differing="x")
    table = tested(corpus, strata=corpus.documents.unit // per_stratum)
    assert table.index[0] == "w0" and table.p.iloc[0] < 0.02
    assert alarms(table) < 0.11
    with warnings.catch_warnings(action="ignore"):
        assert alarms(tested(corpus)) > 0.5


def test_one_speaker_is_no_evidence_and_is_counted_as_one():
    rows = [(speaker, speaker < 5, "fair tax") for speaker in range(10)] + [(0, True, "death tax")] * 50
    rows += [(speaker, False, "carbon tax") for speaker in (5, 6, 7)] + [
        (0, True, "fair levy"),
        (5, False, "fair levy"),
    ]
    corpus = ds.tokenize(pd.DataFrame(rows, columns=["speaker", "side", "text"]))
    with pytest.warns(UserWarning, match="one 'speaker' has 93%"):
        table = ds.compare(corpus, "side", words=["tax", "levy"], unit="speaker", settings={"score": "count"})
    tax, levy = (table.set_index("word").loc[word] for word in ("tax", "levy"))
    assert (tax.contexts_a, tax.context_units_a) == ("death", "1")
    assert (tax.contexts_b, tax.context_units_b) == ("fair, carbon", "5, 3")
    assert tax.change > 0.9 and tax.p > 0.05
    assert (levy.z, levy.p) == (0, 1)


def test_few_or_uneven_units_warn():
    with pytest.warns(UserWarning, match="only 3 of the unit 'unit'"):
        tested(posts([(unit, unit < 3, 0, 80) for unit in range(9)]))
    with pytest.warns(UserWarning, match="one 'unit' has 90% of the text of group True"):
        tested(posts([(unit, unit < 5, 0, 20 if unit else 720) for unit in range(10)]))


def test_a_phrase_is_found_as_a_concordance_finds_it(sotu):
    corpus = sotu[sotu.documents.year >= 2001]
    options = {"by": corpus.documents.year >= 2009, "unit": "file", "min_frequency": 60, "resamples": 20}
    asked = ["Health Care", "health", "health care costs"]
    with warnings.catch_warnings(action="ignore"):
        table = ds.compare(corpus, words=asked, **options).set_index("word")
        alone = ds.compare(corpus, words="health", **options).iloc[0]
        with pytest.raises(KeyError, match="'helth'.*'care health'"):
            ds.compare(corpus, words=["helth", "care health"], **options)
    for term in asked:
        assert table.frequency_a[term.lower()] + table.frequency_b[term.lower()] == len(ds.concordance(corpus, term))
    assert (table.z["health"], table.p["health"]) == (approx(alone.z), approx(alone.p))


def test_a_phrase_on_a_corpus_of_lemmas_and_tags(write):
    tokens = [("Taxes", "tax", "NOUN"), ("cuts", "cut", "NOUN"), ("help", "help", "VERB")]
    sentence = "".join(
        f"{n}\t{form}\t{lemma}\t{tag}\t_\t_\t0\troot\t_\t_\n" for n, (form, lemma, tag) in enumerate(tokens, 1)
    )
    corpus = ds.read(write("a.conllu", (sentence + "\n") * 8)).using("lemma", "upos")
    for phrase in ("tax/NOUN cut/NOUN", "tax cut"):
        row = ds.compare(corpus, np.arange(8) < 4, words=phrase, unit="document").iloc[0]
        assert (row.word, row.frequency_a, row.frequency_b) == (phrase, 4, 4)


def test_a_concept_or_a_pattern_is_one_term():
    corpus = posts([(unit, unit < 4, 0, 160) for unit in range(8)])
    uses = corpus.frequencies
    table = tested(corpus, words={"pair": ["w2", "w3"], "teens": "w1?"})
    totals = (table.frequency_a + table.frequency_b).to_dict()
    assert totals == {"pair": uses.w2 + uses.w3, "teens": sum(uses[f"w{n}"] for n in range(10, 20))}
    line = ds.trend(corpus, ["w2", "w3"], "w1?", by="group", equal_size=False, resamples=0)
    assert (line.frequency_word.sum(), line.frequency_other.sum()) == (totals["pair"], totals["teens"])
    with pytest.raises(ValueError, match="shares uses with 'w12'"):
        ds.trend(corpus, "w1?", "w12", by="group")


def test_threads_and_batches_change_nothing(monkeypatch):
    corpus = posts([(unit, unit < 6, 0, 80) for unit in range(12)])
    whole = tested(corpus, pool=True, threads=1)
    monkeypatch.setattr("distsim._evidence.compare._BATCH_SIZE", 3000)
    pd.testing.assert_frame_equal(tested(corpus, pool=True, threads=2), whole)
