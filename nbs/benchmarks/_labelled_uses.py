"""The data sets of the pages on senses and on change, their space, and an encoder that keeps its rows on disk."""

import csv
import hashlib
import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from _measure import given

import distsim as ds
from distsim._text.spans import spans_of
from distsim.transformer import Encoder

SENSE_SHARE = 0.05  # of a word's uses; a word with two such senses has several
FEWEST_SENTENCES = 45  # of one sense, to stand as a word of its own
RESAMPLES = 1_000
WHOLE_LINE = 1_000  # tokens, so that a line's left part tells where its use stands


@dataclass
class Word:
    """One word's sentences, with the labelled use's `start`, its `gold` sense and, in DWUG, a `period`."""

    name: str
    data_set: str
    part: str  # "tuning" or "held out"
    corpus: ds.Corpus
    forms: list  # the term: every word of the corpus that some labelled use is written as
    strays: list = ()  # other words that a label points at

    @property
    def shares(self):
        return self.corpus.documents.gold.value_counts(normalize=True)

    @property
    def n_senses(self):
        return int((self.shares >= SENSE_SHARE).sum())

    def single_senses(self):
        """For each sense with enough sentences, the word with only those."""
        gold = self.corpus.documents.gold
        return [self.only(gold == sense) for sense, n in gold.value_counts().items() if n >= FEWEST_SENTENCES]

    def only(self, mask):
        """The word with some of its sentences."""
        corpus = self.corpus[mask]
        forms = [form for form in self.forms if corpus.frequencies.get(form, 0)]
        return Word(self.name, self.data_set, self.part, corpus, forms)

    @cached_property
    def annotated(self):
        """The line of each sentence that people labelled, however its word is spelled."""
        return _labelled_lines(ds.concordance(self.corpus, [*self.forms, *self.strays], width=WHOLE_LINE))

    def senses(self, model, **options):
        """`ds.senses` on every use of the forms, cut to the line of each sentence that people labelled."""
        return _labelled_lines(ds.senses(model, self.corpus, self.forms, width=WHOLE_LINE, **options))


def _labelled_lines(table):
    distance = (table.left.str.len() - table.start).abs()
    return table.loc[distance.groupby(table.document).idxmin()]


def _word(name, data_set, part, table):
    corpus = ds.tokenize(table, clean=())  # so that `start` still points at the use
    forms = set()
    for document, start in enumerate(corpus.documents.start):
        _, spans = spans_of(corpus, document)
        token = np.searchsorted(np.asarray(spans)[:, 1], start, side="right")
        forms.add(corpus.tokens[document][token])
    own_forms = sorted(form for form in forms if form[:3] == name.lower()[:3])  # a few labels point at another word
    return Word(name, data_set, part, corpus, own_forms or sorted(forms), sorted(forms - set(own_forms)))


def coarse_words(folder):
    """CoarseWSD-20: up to 120 sentences of each word's training file for tuning, and 300 of its test file."""
    for word in sorted(path for path in folder.iterdir() if path.is_dir()):
        for file, part, most in [("train", "tuning", 120), ("test", "held out", 300)]:
            rows = []
            lines = (word / f"{file}.data.txt").read_text("utf-8").removesuffix("\n").split("\n")
            for line, gold in zip(lines, (word / f"{file}.gold.txt").read_text().split(), strict=True):
                place, text = line.split("\t")
                start = sum(len(token) + 1 for token in text.split(" ")[: int(place)])
                rows.append({"text": text, "start": start, "gold": int(gold)})
            table = pd.DataFrame(rows).sample(min(most, len(rows)), random_state=0).sort_index()
            yield _word(word.name, "CoarseWSD", part, table)


def _read_tabs(path):
    return pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False)


def dwug_words(folder):
    """DWUG EN, less the uses that are marked as noise. Every other word, in alphabetical order, is for tuning."""
    for number, word in enumerate(sorted((folder / "data").iterdir())):
        uses = _read_tabs(word / "uses.csv").merge(_read_tabs(folder / "clusters" / "opt" / f"{word.name}.csv"))
        uses = uses[uses.cluster >= 0]
        starts = uses.indexes_target_token.str.split(":").str[0].astype(int)
        table = pd.DataFrame({"text": uses.context, "start": starts, "gold": uses.cluster, "period": uses.grouping})
        yield _word(word.name, "DWUG", "held out" if number % 2 else "tuning", table)


def nordia_words(folder, subset):
    """One of the two sets of NorDiaChange."""
    for word in sorted((folder / f"subset{subset}" / "data").iterdir()):
        uses = _read_tabs(word / "uses.tsv")
        starts = uses.indexes_target_token.str.split(":").str[0].astype(int)
        table = pd.DataFrame({"text": uses.context, "start": starts, "period": uses.grouping})
        yield _word(unicodedata.normalize("NFC", word.name), f"NorDiaChange {subset}", "tuning", table)


def graded_change(folder):
    """How far each word of DWUG, or of one set of NorDiaChange, changed by people's judgments."""
    (path,) = (folder / "stats" / "opt").glob("stats_groupings.?sv")
    table = _read_tabs(path)
    return table.set_index(table.lemma.str.normalize("NFC")).change_graded


class StoredStates:
    """A language model that keeps its mean states in a file, so that only the first run of a page takes long."""

    def __init__(self, model, layer):
        self.model = model
        self.path = given("BENCH_WORK") / f"states_{model.name.rpartition('/')[2]}_{layer}.npz"
        self.stored = {}
        if self.path.exists():
            with np.load(self.path) as file:
                self.stored = dict(zip(file["keys"].tolist(), file["rows"]))

    def __getattr__(self, name):
        return getattr(self.model, name)

    def mean_states(self, inputs, layer):
        keys = [hashlib.sha256(pieces.ids.tobytes() + pieces.wanted.tobytes()).hexdigest() for pieces in inputs]
        new = {key: pieces for key, pieces in zip(keys, inputs) if key not in self.stored}
        self.stored.update(zip(new, self.model.mean_states(list(new.values()), layer).astype(np.float16)))
        return np.array([self.stored[key] for key in keys], np.float32).reshape(len(keys), self.dims)


class StoredEncoder(Encoder):
    """An `Encoder` on stored states."""

    def __init__(self, *model, **options):
        super().__init__(*model, **options)
        self._model = StoredStates(self._model, self._layer)

    def save(self):
        np.savez(self._model.path, keys=list(self._model.stored), rows=list(self._model.stored.values()))


def wikipedia_space(word_forms=False):
    """A space of BENCH_TEXT, built once and kept in BENCH_WORK."""
    path = given("BENCH_WORK") / ("forms.space" if word_forms else "senses.space")
    if not path.exists():
        ds.save(ds.build(ds.read(given("BENCH_TEXT")), dims=300, min_count=5, word_forms=word_forms), path)
    return ds.load(path)


def with_interval(statistic, table):
    """A statistic of a table of words, with a 95% bootstrap interval over the words."""
    rng = np.random.default_rng(0)
    columns = {name: column.to_numpy() for name, column in table.items()}
    draws = rng.integers(len(table), size=(RESAMPLES, len(table)))
    values = [statistic(**{name: column[draw] for name, column in columns.items()}) for draw in draws]
    low, high = np.nanquantile(values, [0.025, 0.975])
    return f"{statistic(**columns):.2f} ({low:.2f} to {high:.2f})"
