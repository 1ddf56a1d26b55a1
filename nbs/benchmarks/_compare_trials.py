"""Trials of `compare` for the calibration page."""

import numpy as np
import pandas as pd
from _designs import Design, draw, draw_table, swapped, words

import distsim as ds

TRIALS = 6


def p_values(corpus, strata=None):
    """The p of each word under test that both groups use. `compare` has its defaults, and is told no unit."""
    known = corpus.frequencies.index[corpus.frequencies >= 5].intersection(words())  # min_count may drop a rarer one
    table = ds.compare(corpus, "group", words=list(known), strata=strata, threads=1)
    return table.set_index("word").p.dropna()


def trial(design, seed):
    """`compare` tests each of the 60 words that both groups use, with the era as strata under a confounder."""
    p = p_values(draw(design, seed), "era" if design.confounded else None)
    return {"compare: false alarms": (p < 0.05).to_numpy()}


def planted(design, share, seed):
    """A corpus in which 20 of the words have traded a share of their uses in pairs, and those words."""
    chosen = list(np.random.default_rng(seed).permutation(words())[:20])
    return swapped(draw_table(design, seed), dict(zip(chosen[:10], chosen[10:])), share, seed), chosen


def power(test=p_values):
    """The share of planted words with p < 0.05, where pairs of words trade a share of their uses in group a.

    Each figure is from 5 trials of 20 such words, so its standard error is up to 0.05.
    """
    designs = [Design(4), Design(10), Design(40), Design(10, split="15:85"), Design(10, lengths="1:9")]
    rows = []
    for design in designs:
        for share in (0.3, 0.6):
            for seed in range(5):
                corpus, chosen = planted(design, share, seed)
                found = (test(corpus).reindex(chosen) < 0.05).mean()
                rows.append((design.units, design.split, design.lengths, share, found))
    table = pd.DataFrame(rows, columns=["units", "split", "lengths", "share traded", "found"])
    return table.pivot_table("found", ["split", "lengths", "units"], "share traded").sort_index(
        ascending=[False, True, True]
    )
