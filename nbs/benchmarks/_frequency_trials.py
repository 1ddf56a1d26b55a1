"""Trials of `frequency` and `keywords` for the calibration page."""

from dataclasses import replace

import numpy as np
import pandas as pd
from _designs import Design, draw, population, true_rates, words
from scipy import stats

import distsim as ds

TRIALS = 8


def other_words():
    """The words among the 50th to the 350th commonest whose rate no design changes."""
    return population().frequencies.index[50:350].difference(words())


def trial(design, seed):
    """`frequency` gives an interval for each word under test in each group, and the truth is its rate in endless text.

    `keywords` has no covariates, so under a confounder it is given the early era alone, and it is not tried where
    that leaves group b a single unit. Its false alarms are counted on 240 other words, since a word that one group says
    a quarter as often is a true keyword.
    """
    corpus = draw(design, seed)
    used = [word for word in words() if word in corpus.frequencies.index]
    rates = ds.frequency(corpus, used, by="group", per=1)
    truth = [true_rates(design, group)[word] for word, group in zip(rates.term, rates.group)]

    comparable = corpus[corpus.documents.era != "late"]
    p = pd.Series(dtype=float)
    if not (design.confounded and design.units_b == 4):
        p = ds.keywords(comparable, "group").set_index("word").p
    return {
        "frequency: coverage": ((rates.low <= truth) & (truth <= rates.high)).to_numpy(),
        "keywords: false alarms": (p.reindex(other_words()).dropna() < 0.05).to_numpy(),
    }


def power():
    """The share of words with p < 0.05 in `keywords`, and in the textbook's test of G² against χ², over 10 trials.

    "Planted" words are said a quarter as often by one group. For all words with five uses, with nothing planted, the
    table also gives the share of trials in which any word has q < 0.05.
    """
    designs = [Design(4), Design(10), Design(40), Design(10, copies=True), Design(10, paired=True)]
    rows = []
    for design in designs:
        kind = "copies" if design.copies else "pairs" if design.paired else "plain"
        for seed in range(10):
            planted = ds.keywords(draw(replace(design, rates="1:4"), seed), "group")
            planted = planted[planted.word.isin(words())]
            null = ds.keywords(draw(design, seed), "group").dropna()
            for test, p_planted, p_null in [
                ("keywords", planted.p, null.p),
                ("textbook", stats.chi2.sf(abs(planted.g2), 1), stats.chi2.sf(abs(null.g2), 1)),
            ]:
                any_q = (stats.false_discovery_control(p_null) < 0.05).any()
                rows.append((test, kind, design.units, np.mean(p_planted < 0.05), np.mean(p_null < 0.05), any_q))
    columns = ["test", "design", "units", "planted", "nothing planted", "any q < 0.05"]
    return pd.DataFrame(rows, columns=columns).groupby(columns[:3]).mean()
