"""Trials of `rate_ratio` for the calibration page. No call is told the unit."""

import warnings

import numpy as np
import pandas as pd
from _designs import Design, draw, true_rates, words

import distsim as ds
from distsim._uses.uses import uses_by_name

TRIALS = 6
WORDS_PER_TRIAL = 20


def trial(design, seed):
    """The rates of 20 of the words are regressed on the group, with the era too where it confounds.

    An interval covers if it holds the ratio that endless text would give: 1, or about 4 where the rates are 1:4. Where
    it is 1, false alarms are one less the coverage.
    """
    corpus = draw(design, seed)
    tested = [word for word in np.random.default_rng(seed).permutation(words()).tolist() if word in corpus.frequencies]
    table = ds.rate_ratio(corpus, tested[:WORDS_PER_TRIAL], "group + era" if design.confounded else "group")
    table = table[table.covariate.str.startswith("group")].dropna().set_index("term")
    same_eras = Design(rates=design.rates)
    truth = (true_rates(same_eras, "b") / true_rates(same_eras, "a"))[table.index]
    return {"rate_ratio: coverage": (table.low <= truth) & (truth <= table.high)}


def power(trials=30):
    """Real units: the 43 presidents of all the addresses, in made-up groups, with the year held fixed.

    Each trial tests 20 words from the 50th commonest to the 2,000th. Where a ratio is planted, one group loses a share
    of its uses by lot. In the paired design each address gets a group, the presidents are fixed effects, and a
    trial tests 5 words.
    """
    sotu = ds.datasets.sotu()
    president, names = pd.factorize(sotu.documents.president)
    address, files = pd.factorize(sotu.documents.file)

    def p_values(seed, in_a=21, kept=1, is_paired=False):
        rng = np.random.default_rng(seed)
        group = (
            (rng.random(len(files)) < 0.5)[address] if is_paired else (rng.permutation(len(names)) < in_a)[president]
        )
        corpus = sotu.assign(group=group)
        terms = rng.choice(sotu.frequencies.index[50:2000], 5 if is_paired else WORDS_PER_TRIAL, replace=False).tolist()
        if kept < 1:
            terms = {
                word: pd.DataFrame({"use": uses.ids})[~group[uses.documents] | (rng.random(len(uses)) < kept)]
                for word, uses in uses_by_name(corpus, terms).items()
            }
        table = ds.rate_ratio(corpus, terms, "group + president" if is_paired else "group + year")
        return table.p[table.covariate.str.startswith("group")]

    cases = {
        "nothing differs, 21 against 22": {},
        "nothing differs, 8 against 35": {"in_a": 8},
        "nothing differs, paired": {"is_paired": True},
        "a ratio of 2": {"kept": 1 / 2},
    }
    with warnings.catch_warnings(action="ignore"):
        found = {name: pd.concat(p_values(seed, **case) for seed in range(trials)) for name, case in cases.items()}
    return pd.DataFrame({"p < .05": {name: (p < 0.05).mean() for name, p in found.items()}})
