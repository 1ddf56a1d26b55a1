"""Trials of `p_specific` for the calibration page. No call is told the unit."""

import warnings
from contextlib import suppress

import pandas as pd
from _designs import draw
from _regression_trials import FEATURES, addresses, modern_encoder, presidents_case, words_in

import distsim as ds

TRIALS = 4
WORDS_PER_TRIAL = 3
OTHER_WORDS = 19  # the fewest with which p_specific can reach 0.05


def trial(design, seed):
    """`contrast` ranks three of the words among 19 others, on each of five features. None of them is special.

    Where the rates are 1:4, most of the other words are not rarer in group a, as the three are.
    """
    corpus = draw(design, seed)
    formula = "group + era" if design.confounded else "group"
    alarms = []
    for word in words_in(corpus, seed, WORDS_PER_TRIAL):
        with suppress(ValueError):  # counted with the refusals of regress
            effects = ds.contrast(modern_encoder(), corpus, word, FEATURES, formula, baseline=OTHER_WORDS)
            alarms += list(effects.p_specific[effects.covariate.str.startswith("group")] <= 0.05)
    return {"p_specific: false alarms": alarms}


def power(trials=20):
    """The presidents' groups and the nouns of the table for `regress`, ranked among the default 100 words."""
    _, encoder = addresses()

    def found(seed, **case):
        corpus, term = presidents_case(seed, **case)
        tests = ds.regress(encoder, corpus, term, "group + year", resamples=2)
        effects = ds.contrast(encoder, corpus, term, FEATURES, "group + year")
        return {
            "regress: p_specific ≤ .05": tests.p_specific[0] <= 0.05,
            "contrast: p_specific ≤ .05": (effects.p_specific[effects.covariate != "year"] <= 0.05).mean(),
        }

    cases = {"nothing differs": {}, "three tenths swapped": {"share": 0.3}}
    with warnings.catch_warnings(action="ignore"):
        rows = {
            name: pd.DataFrame(found(seed, **case) for seed in range(trials)).mean() for name, case in cases.items()
        }
    return pd.DataFrame(rows).T
