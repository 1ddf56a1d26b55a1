"""Real text under made-up labels, in the designs on which every test and interval is calibrated.

The population is the State of the Union since 1945. A unit is a run of consecutive paragraphs from a random start, so
its uses share an author and some topics, as a real unit's do. Every paragraph is as likely to be drawn as any other,
whatever the length of the run: nothing differs between the groups but what the design says.

No verb is told the unit. It stands in a column with a meaningless name, among others that only look like units.
"""

import os
import time
import warnings
from dataclasses import asdict, dataclass, replace
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

import distsim as ds

PARAGRAPHS = 2400  # in one trial, over both groups
LATE_FROM = 1981  # the first year of the late era
QUIET_SHARE = 0.25  # of its uses that group a keeps, where word rates are 1:4
COPIED_SHARE = 0.2  # of group a's paragraphs, which a form letter adds
LETTER_TOKENS = 40  # at least


@dataclass(frozen=True)
class Design:
    """One cell of the experiment. Each ratio is group a's to group b's."""

    units: int = 10  # in group a
    split: str = "50:50"  # of the units
    lengths: str = "1:1"  # of a unit
    rates: str = "1:1"  # of the words in `words()`
    confounded: bool = False  # if so, three in four of a's units are early, and one in four of b's
    copies: bool = False  # if so, many more senders in group a each send one and the same paragraph
    paired: bool = False  # if so, each unit is a running text with a part in each group

    @property
    def units_b(self):
        return self.units if self.split == "50:50" else round(self.units * 85 / 15)


DESIGNS = [
    Design(*cell) for cell in product([4, 10, 40], ["50:50", "15:85"], ["1:1", "1:9"], ["1:1", "1:4"], [False, True])
]
DESIGNS += [Design(units, split, copies=True) for units, split in product([10, 40], ["50:50", "15:85"])]
DESIGNS += [Design(units, lengths=lengths, paired=True) for units, lengths in product([4, 10, 40], ["1:1", "1:9"])]


@cache
def population():
    """The addresses since 1945, as token lists, with the column era."""
    sotu = ds.datasets.sotu()
    modern = sotu[sotu.documents.year >= 1945]
    era = np.where(modern.documents.year >= LATE_FROM, "late", "early")
    return ds.tokenize(pd.DataFrame({"text": list(modern.tokens), "era": era}))


@cache
def words():
    """The 60 words under test: every fifth from the 50th commonest on."""
    return list(population().frequencies.index[50:350:5])


@cache
def _paragraphs():
    """The population's token lists, and the same with only the places of the words under test."""
    tested = set(words())
    tokens = list(population().tokens)
    return tokens, [[place for place, word in enumerate(paragraph) if word in tested] for paragraph in tokens]


@cache
def _eras():
    """The numbers of each era's paragraphs."""
    return population().documents.groupby("era").indices


def _eras_of_units(design, group):
    """The era of each of a group's units. Without a confounder, a unit may come from anywhere."""
    n_units = design.units if group == "a" else design.units_b
    if not design.confounded:
        return ["any"] * n_units
    n_early = round(n_units * (0.75 if group == "a" else 0.25))
    return ["early"] * n_early + ["late"] * (n_units - n_early)


def _paragraphs_of(era):
    return np.arange(len(population())) if era == "any" else _eras()[era]


def _quieter(paragraph, rng):
    """The paragraph's tokens, without three in four of its uses of the words under test."""
    tokens, places = _paragraphs()
    lost = {place for place in places[paragraph] if rng.random() >= QUIET_SHARE}
    return [word for place, word in enumerate(tokens[paragraph]) if place not in lost]


def draw_paragraphs(design, seed, paragraphs=PARAGRAPHS):
    """One trial's paragraphs, with the columns paragraph (its number in the population), unit, group and era.

    The group is "a" or "b". The era is "early" or "late" in a confounded design, and otherwise "any".
    """
    rng = np.random.default_rng([seed, DESIGNS.index(design) if design in DESIGNS else len(DESIGNS)])
    stretch = 9 if design.lengths == "1:9" else 1
    length_a = max(1, round(paragraphs / (design.units + stretch * design.units_b)))
    rows = _paired_rows(design, length_a, stretch, rng) if design.paired else _rows(design, length_a, stretch, rng)
    if design.copies:
        tokens, _ = _paragraphs()
        letter = rng.choice([number for number, text in enumerate(tokens) if len(text) >= LETTER_TOKENS])
        n_senders = round(COPIED_SHARE * length_a * design.units)
        rows += [(letter, f"sender{number}", "a", "any") for number in range(n_senders)]
    return pd.DataFrame(rows, columns=["paragraph", "unit", "group", "era"])


def _run(era, length, rng):
    """The numbers of some consecutive paragraphs, from a random start."""
    source = _paragraphs_of(era)
    start = rng.integers(len(source))
    return source.take(range(start, start + length), mode="wrap")


def _rows(design, length_a, stretch, rng):
    """Units that each keep to one group."""
    rows = []
    for group, length in (("a", length_a), ("b", stretch * length_a)):
        for number, era in enumerate(_eras_of_units(design, group)):
            rows += [(paragraph, f"{group}{number}", group, era) for paragraph in _run(era, length, rng)]
    return rows


def _paired_rows(design, length_a, stretch, rng):
    """Units in which group a has one stretch of the run, from half to one and a half times its usual length."""
    length = length_a * (1 + stretch)
    rows = []
    for number in range(design.units):
        in_a = np.roll(np.arange(length) < length_a * rng.uniform(0.5, 1.5), rng.integers(length))
        groups = np.where(in_a, "a", "b")
        rows += [(paragraph, f"u{number}", group, "any") for paragraph, group in zip(_run("any", length, rng), groups)]
    return rows


def draw_table(design, seed, paragraphs=PARAGRAPHS):
    """The same with the column text, a token list, in place of paragraph. Here the word rates take effect."""
    table = draw_paragraphs(design, seed, paragraphs)
    rng = np.random.default_rng(seed)
    tokens, _ = _paragraphs()
    is_quiet = (table.group == "a") & (design.rates == "1:4")
    texts = [_quieter(number, rng) if quiet else tokens[number] for number, quiet in zip(table.paragraph, is_quiet)]
    return table.drop(columns="paragraph").assign(text=texts)


def corpus_of(table):
    """The Corpus of `draw_table`'s table, or of some of its rows, as the verbs get it. The unit is the column c3."""
    rng = np.random.default_rng(len(table))
    columns = {
        "c1": rng.choice(["tax", "war", "farms", "health", "trade", "crime"], len(table)),  # a topic
        "c2": table.group.map({"a": "north", "b": "south"}),  # a recoding of the group
        "c3": table.unit,
        "c4": pd.Timestamp("2020") + pd.to_timedelta(rng.integers(365, size=len(table)), "D"),
        "c5": (table.group == "a") & (rng.random(len(table)) < 0.5),  # a flag
    }
    corpus = ds.tokenize(table[["text", "group", "era"]].assign(**columns).reset_index(drop=True))
    if (table.groupby("unit").group.nunique() > 1).any():  # as the reader notes when it cuts files into paragraphs
        corpus.history = replace(corpus.history, cut_from=1 + pd.factorize(table.unit)[0][corpus.rows])
    return corpus


def draw(design, seed, paragraphs=PARAGRAPHS):
    """One trial's Corpus, with the columns group, era and c1 to c5."""
    return corpus_of(draw_table(design, seed, paragraphs))


def swapped(table, partners, share, seed):
    """A Corpus from `draw_table`'s table, with a difference planted in group a.

    There, about `share` of the uses of each key of `partners` are really its partner's: the two words trade places in
    as many uses, so neither's frequency changes.
    """
    rng = np.random.default_rng(seed)
    texts = [list(text) for text in table.text]
    places = {word: [] for pair in partners.items() for word in pair}
    for row in np.flatnonzero(table.group == "a"):
        for place, word in enumerate(texts[row]):
            if word in places:
                places[word].append((row, place))
    for word, partner in partners.items():
        n = min(rng.binomial(len(places[word]), share), len(places[partner]))
        for old, new in ((word, partner), (partner, word)):
            for row, place in rng.permutation(places[old])[:n]:
                texts[row][place] = new
    return corpus_of(table.assign(text=texts))


@cache
def true_rates(design, group):
    """The share of a group's tokens that each word under test would have in endless text of this design."""
    tokens, _ = _paragraphs()
    weights = np.zeros(len(tokens))
    for era in _eras_of_units(design, group):
        source = _paragraphs_of(era)
        weights[source] += 1 / len(source)
    uses = pd.Series(np.repeat(weights, [len(text) for text in tokens])).groupby(np.concatenate(tokens)).sum()
    if group == "a" and design.rates == "1:4":
        uses[words()] *= QUIET_SHARE
    return uses[words()] / uses.sum()


def run(trial, n_trials, designs=DESIGNS, first_seed=0):
    """A row for each design and measure: its rate, that rate's standard error, and how often the verb objected.

    `trial(design, seed)` returns {measure: an array of True and False, one for each test or interval that it made}.
    A trial that warns still counts toward the rate. One that raises ValueError has refused.
    """
    start = time.process_time()
    rows = []
    for design in designs:
        outcomes = []
        warned = 0
        refused = 0
        for seed in range(first_seed, first_seed + n_trials):
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                try:
                    outcomes.append(trial(design, seed))
                except ValueError:
                    refused += 1
                    continue
            warned += any(warning.category is UserWarning for warning in caught)
        objections = {"warned": warned / n_trials, "refused": refused / n_trials}
        if not outcomes:
            rows.append(asdict(design) | objections)
        for measure in outcomes[0] if outcomes else []:
            rows.append(asdict(design) | {"measure": measure} | rate([o[measure] for o in outcomes]) | objections)
    table = pd.DataFrame(rows)
    table.attrs["seconds"] = time.process_time() - start
    return table


def kept(name, make):
    """The table `make()`. If CALIBRATION_RESULTS names a folder it is kept there, so that a stopped run can resume."""
    folder = os.environ.get("CALIBRATION_RESULTS")
    if not folder:
        return make()
    path = Path(folder, f"{name}.pickle")
    if not path.exists():
        pd.to_pickle(make(), path)
    return pd.read_pickle(path)


def rate(trials):
    """The share of True over all trials. Its standard error takes only the trials to be independent."""
    hits = np.array([np.sum(trial) for trial in trials], float)
    cases = np.array([np.size(trial) for trial in trials], float)
    if not cases.any() or len(trials) < 2:
        return {"rate": np.nan, "error": np.nan, "cases": int(cases.sum())}
    share = hits.sum() / cases.sum()
    error = np.sqrt(len(trials) * np.var(hits - share * cases, ddof=1)) / cases.sum()
    return {"rate": share, "error": error, "cases": int(cases.sum())}
