"""Trials of `p_specific` for the calibration page. No call is told the unit."""

import warnings
from contextlib import suppress

import pandas as pd
from _designs import draw
from _regression_trials import FEATURES, PAIRS, addresses, modern_encoder, presidents_case, words_in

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
    """The presidents' groups and the nouns of the table for `regress`, ranked among the default 100 words.

    `contrast` takes the axis from the noun to the one that stands in for it. The nouns have about 1,700 uses, and to
    keep a call quick the other words keep 100 each. That makes them noisier than the noun, which costs `regress` much
    of its power. The last column lists the same words in `baseline=`, which takes all their uses.
    """
    _, encoder = addresses()

    def found(seed, share):
        corpus, term = presidents_case(seed, share=share)
        tests = ds.regress(encoder, corpus, term, "group + year", resamples=2)
        in_full = ds.regress(encoder, corpus, term, "group + year", resamples=2, baseline=tests.attrs["baseline"])
        effects = ds.contrast(encoder, corpus, term, {"axis": PAIRS[seed % len(PAIRS)]}, "group + year")
        return {
            "contrast: p_specific ≤ .05": effects.p_specific[0] <= 0.05,
            "regress": tests.p_specific[0] <= 0.05,
            "regress, with all the uses": in_full.p_specific[0] <= 0.05,
        }

    cases = {"nothing differs": 0, "three tenths swapped": 0.3, "six tenths swapped": 0.6}
    with warnings.catch_warnings(action="ignore"):
        rows = {
            name: pd.DataFrame(found(seed, share) for seed in range(trials)).mean() for name, share in cases.items()
        }
    return pd.DataFrame(rows).T
