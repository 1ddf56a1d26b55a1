"""Trials of `trend` and `interval` for the calibration page."""

from functools import cache

import numpy as np
import pandas as pd
from _designs import draw, population, words

import distsim as ds
from distsim._model.space import rows_of

TRIALS = 6
ENOUGH_USES = 20  # intervals that rest on fewer are counted apart
# What build chooses for a whole trial's text, fixed so that every trial of a design measures the same thing.
SETTINGS = {"min_count": 1, "subsample": 1e-3, "shift": 2.0}
OPTIONS = {"resamples": 20, "settings": SETTINGS, "threads": 1}


@cache
def pairs():
    """90 common words, each with its nearest neighbor among them and with an arbitrary other."""
    common = list(dict.fromkeys([*population().frequencies.index[10:40], *words()]))
    nearest = ds.neighbors(ds.build(population()), common, k=1, among=common)
    return nearest[["word", "neighbor"]].assign(other=np.roll(nearest.word, 7))


def statistic_for(corpus):
    """Each word's cosine with its neighbor, how far that exceeds its cosine with the other, and their fewest uses."""
    known = corpus.frequencies.index  # the words of every space, in order, since none is dropped
    rows = known.get_indexer(pairs().to_numpy().ravel()).reshape(-1, 3)
    rows = rows[(rows >= 0).all(axis=1)]
    names = [f"{kind} {word}" for kind in ("cosine", "difference", "uses") for word in known[rows[:, 0]]]
    distinct, places = np.unique(rows, return_inverse=True)
    word, neighbor, other = places.reshape(-1, 3).T

    def statistic(space):
        vectors = space.vectors(rows_of(space, known[distinct]))
        products = (vectors @ vectors.T).toarray()
        lengths = np.sqrt(products.diagonal()).clip(1e-30)
        cosines = products / lengths / lengths[:, None]
        near = cosines[word, neighbor]
        fewest_uses = space.counts.frequencies.reindex(known).to_numpy()[rows].min(axis=1)
        return pd.Series(np.concatenate([near, near - cosines[word, other], fewest_uses]), names)

    return statistic


def _band(fewest_uses, measure):
    """Intervals that rest on a rare word are stretched, so they are counted apart."""
    return np.where(fewest_uses >= ENOUGH_USES, measure, "either, under 20 uses")


def _by_trend(corpus, seed):
    others = corpus.frequencies.index.intersection(pairs().word).drop("will")
    table = ds.trend(corpus, "will", others, by="group", seed=seed, **OPTIONS).dropna(subset="score")
    fewest = table[["frequency_word", "frequency_other"]].min(axis=1)
    return table.assign(name=table.other, estimate=table.score, measure=_band(fewest, "trend"))


def _by_interval(corpus, seed):
    table = ds.interval(corpus, statistic_for(corpus), by="group", seed=seed, **OPTIONS)
    table[["kind", "word"]] = table.name.str.split(expand=True)
    uses = table[table.kind == "uses"].set_index(["group", "word"]).estimate
    table = table[table.kind != "uses"]
    fewest = uses.loc[pd.MultiIndex.from_frame(table[["group", "word"]])].to_numpy()
    return table.assign(measure=_band(fewest, "interval, " + table.kind))


@cache
def _intervals(design):
    """Every trial's intervals in one design, and whether each covers the mean estimate of the other trials."""
    tables = []
    for seed in range(TRIALS):
        corpus = draw(design, seed)
        tables += [part.assign(seed=seed) for part in (_by_trend(corpus, seed), _by_interval(corpus, seed))]
    table = pd.concat(tables, ignore_index=True)
    estimates = table.groupby(["group", "name"]).estimate
    n = estimates.transform("size")
    # The mean of the other trials has an error of its own, which this takes out of the distance to it.
    distance = (estimates.transform("mean") - table.estimate) * np.sqrt(n / (n - 1))
    truth = table.estimate + distance
    table["covers"] = (table.low <= truth) & (truth <= table.high)
    return table[(n >= TRIALS / 2) & table.low.notna()]


def trial(design, seed):
    """Both verbs are given the two groups and no unit, cut them to one size, and draw 20 halves.

    `trend` follows *will* against 89 common words, wherever it gives a score. `interval` takes each of 90 words' cosine
    with its nearest neighbor, and the difference between that and its cosine with another word. Intervals that rest on
    a word with under 20 uses are counted apart, and under 10 there are none. The truth is the group's mean estimate in
    the design's other trials.
    """
    own = _intervals(design).query("seed == @seed")
    measures = ("trend", "interval, cosine", "interval, difference", "either, under 20 uses")
    return {f"{name}: coverage": own.covers[own.measure == name].to_numpy(bool) for name in measures}
