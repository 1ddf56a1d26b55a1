"""Trials of `regress` and `contrast` for the calibration page. No call is told the unit.

A trial settles the unit once, and then runs the verbs' own checks and tests on each word. Their baseline is tried
through the verbs themselves, in `_baseline_trials.py`.
"""

import warnings
from functools import cache

import numpy as np
import pandas as pd
from _designs import draw, population, words

import distsim as ds
from distsim._evidence.linear_model import model_of
from distsim._evidence.regression import sample_of
from distsim._inference.wild_bootstrap import flip_test
from distsim._uses.encoder import encoder_for
from distsim._uses.features import directions_of, recipes_of
from distsim._uses.uses import find_uses, uses_by_name

TRIALS = 6
WORDS_PER_TRIAL = 10
FLIPS = 199
FEATURES = ["freedom", "economy", "children", "military", "budget"]
PAIRS = [("peace", "trade"), ("power", "law"), ("war", "business"), ("security", "policy"), ("labor", "land")]


@cache
def modern_encoder():
    """The encoder of a space of the population, in 100 dimensions."""
    return encoder_for(ds.build(population(), dims=100), population())


@cache
def addresses(dims=100):
    """All the addresses, and the encoder of their space."""
    sotu = ds.datasets.sotu()
    return sotu, encoder_for(ds.build(sotu, dims=dims), sotu)


def words_in(corpus, seed, n_words):
    """Some of the words under test that this corpus has."""
    present = [word for word in words() if word in corpus.frequencies]
    return np.random.default_rng(seed).permutation(present)[:n_words].tolist()


def trial(design, seed):
    """Ten of the words are regressed on the group, with the era too where it confounds, in a space of 100 dimensions.

    `regress` makes 199 flips. `contrast` gives an interval for each of five features, whose true effects are all 0, so
    its false alarms are one less its coverage. A word is refused if a group has its uses in under two units.
    """
    corpus = draw(design, seed)
    encoder = modern_encoder()
    directions = directions_of(recipes_of(FEATURES), encoder, corpus)
    model = model_of(corpus, "group + era" if design.confounded else "group", None)

    is_refused, alarms, covered = [], [], []
    for uses in uses_by_name(corpus, words_in(corpus, seed, WORDS_PER_TRIAL)).values():
        try:
            sample = sample_of(encoder, model, uses)
        except ValueError:
            is_refused.append(True)
            continue
        is_refused.append(False)
        [column] = sample.columns.terms["group"]
        alarms.append(flip_test(sample.clustered, [column], sample.rows, FLIPS, seed) <= 0.05)
        fit = sample.clustered.fit(sample.rows @ directions.T)
        covered += list(abs(fit.coefficients[column]) <= fit.margins[column])
    return {"regress: false alarms": alarms, "contrast: coverage": covered, "regress: refused": is_refused}


def presidents_case(seed, in_a=21, share=0, is_paired=False):
    """All the addresses in made-up groups, and the lines of a noun, of which one group's `share` are another noun's."""
    rng = np.random.default_rng(seed)
    sotu, _ = addresses()
    units, names = pd.factorize(sotu.documents.file if is_paired else sotu.documents.president)
    group = rng.random(len(names)) < 0.5 if is_paired else rng.permutation(len(names)) < in_a
    corpus = sotu.assign(group=group[units])

    word, partner = rng.permutation(PAIRS[seed % len(PAIRS)]).tolist()
    if not share:
        return corpus, word
    own, other = (find_uses(corpus, noun) for noun in (word, partner))
    is_swapped = group[units[own.documents]] & (rng.random(len(own)) < share)
    pool = other.taken(group[units[other.documents]])
    swapped_in = pool.taken(rng.permutation(len(pool))[: is_swapped.sum()])
    return corpus, pd.DataFrame({"use": [*own.taken(~is_swapped).ids, *swapped_in.ids]})


def power(trials=40):
    """Real units: the 43 presidents of all the addresses, in made-up groups, with the year held fixed.

    Each trial takes one of ten common nouns. In the last rows, a share of one group's uses are replaced by that
    group's uses of another of the nouns. In the paired design each address gets a group by the toss of a coin, and the
    presidents are fixed effects. `contrast` counts each of its five features, whether or not the swap bears on it.
    """
    _, encoder = addresses()

    def found(seed, control="year", **case):
        corpus, term = presidents_case(seed, is_paired=control == "president", **case)
        tests = ds.regress(encoder, corpus, term, f"group + {control}", baseline=0, resamples=FLIPS, seed=seed)
        effects = ds.contrast(encoder, corpus, term, FEATURES, f"group + {control}", baseline=0)
        return {
            "regress: p ≤ .05": tests.p[0] <= 0.05,
            "contrast: p < .05": (effects.p[effects.covariate.str.startswith("group")] < 0.05).mean(),
        }

    cases = {
        "nothing differs, 21 against 22": {},
        "nothing differs, 8 against 35": {"in_a": 8},
        "nothing differs, paired": {"control": "president"},
        "three tenths swapped": {"share": 0.3},
        "three tenths swapped, year as a curve": {"share": 0.3, "control": "bs(year, df=4)"},
    }
    with warnings.catch_warnings(action="ignore"):
        rows = {
            name: pd.DataFrame(found(seed, **case) for seed in range(trials)).mean() for name, case in cases.items()
        }
    return pd.DataFrame(rows).T
