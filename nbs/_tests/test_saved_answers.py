"""A saved file gives the answers that its release gave, though the same text may be read otherwise today.

`v3-answers.json` holds 0.3.0's own answers to `QUESTIONS`, and `v4-answers.json` those of the first release to write
version 4. Each one's two files were made from `TEXTS`, which are made up,
by `tokenize(TEXTS)` and `build(corpus, window=2, dims=8)`.
"""

import json
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import distsim as ds

SAVED = Path(__file__).with_name("saved")
TEXTS = [
    "Tom &amp; Jerry drink tea<br />daily https://t.co/Ab7x",
    "L'eau et l'air. Une eau claire, they drink l'eau daily",
    "ＮＨＫ and NHK drink 𝐭𝐞𝐚 and tea",
    "شكراً they drink tea شكرا",
    "It fell… Then they drink water daily",
    "IRMAK and ırmak hold water",
    "they drink 我们今天在北京 daily",
]
NEW_TEXT = ["they drink l'eau &amp; tea https://t.co/x", "ＮＨＫ hold water"]
WORDS = ["tea", "L'eau", "amp", "ＮＨＫ", "شكراً", "IRMAK", "https"]


def cosines(rows):
    rows = np.asarray(rows, float)
    lengths = np.linalg.norm(rows, axis=1)
    return (rows @ rows.T / np.outer(lengths, lengths)).ravel().tolist()


QUESTIONS = {
    "tokens": lambda corpus, space: [" ".join(tokens) for tokens in corpus.tokens],
    "counts": lambda corpus, space: [int(corpus.find(word).sum()) for word in WORDS],
    "phrase": lambda corpus, space: len(ds.concordance(corpus, "fell then")),
    "lines": lambda corpus, space: (
        ds.concordance(corpus, WORDS, width=2)[["left", "word", "right"]].sum(axis=1).tolist()
    ),
    "cosines": lambda corpus, space: ds.pairwise(space, WORDS).to_numpy().ravel().tolist(),
    "neighbors": lambda corpus, space: ds.neighbors(space, WORDS, k=3)["score"].tolist(),
    "explain": lambda corpus, space: ds.explain(space, "tea", "water")["contribution"].tolist(),
    "counted again": lambda corpus, space: ds.pairwise(ds.build(corpus, window=2), WORDS).to_numpy().ravel().tolist(),
    "embedded": lambda corpus, space: cosines(ds.embed(space, corpus)),
    "new text": lambda corpus, space: cosines(ds.embed(space, ds.tokenize(NEW_TEXT))),
}


# Version 4's text has no words such as amp to ask a space about, so it has answers to only some of the questions.
RECORDED = {version: json.loads((SAVED / f"{version}-answers.json").read_text("utf-8")) for version in ("v3", "v4")}


@pytest.mark.parametrize(
    ("version", "question"), [(version, name) for version in RECORDED for name in RECORDED[version]]
)
@pytest.mark.parametrize("is_saved_again", [False, True])
def test_the_answer_is_the_one_that_the_release_gave(version, question, is_saved_again, tmp_path):
    things = []
    for name in (f"{version}-untidy-corpus.distsim", f"{version}-untidy-space.distsim"):
        path = SAVED / name
        if is_saved_again:
            ds.save(ds.load(path), tmp_path / name)
            path = tmp_path / name
        things.append(ds.load(path))
    assert QUESTIONS[question](*things) == approx(RECORDED[version][question], abs=1e-6)


def test_text_added_to_a_saved_corpus_is_spelled_by_its_rules():
    both = ds.load(SAVED / "v3-untidy-corpus.distsim") + ds.tokenize(["l'eau"])
    assert both.tokens[-1] == ["l'eau"] and both.frequencies["l'eau"] == 3
