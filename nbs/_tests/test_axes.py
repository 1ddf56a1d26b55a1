import numpy as np
import pandas as pd
import pytest
from pytest import approx

import distsim as ds

WORDS = ["bad", "good", "fine"]
SPACE = ds.Space.from_matrix(np.diag([2, 5, 7]), WORDS)


def scores(*arguments):
    return ds.axis(*arguments).set_index("word").score.to_dict()


@pytest.mark.parametrize("kind", [dict, pd.Series])
def test_weights_of_seeds_count(kind):
    # The axis is (-1, 0.9, 0.1).
    expected = dict(zip(WORDS, np.array([-1, 0.9, 0.1]) / np.sqrt(1.82)))
    assert scores(SPACE, "bad", kind({"good": 9, "fine": 1})) == approx(expected)
    assert scores(SPACE, kind({"bad": 50}), kind({"good": 0.9, "fine": 0.1})) == approx(expected)


def test_a_list_has_equal_weights():
    expected = dict(zip(WORDS, np.array([-1, 0.5, 0.5]) / np.sqrt(1.5)))
    assert scores(SPACE, "bad", ["good", "fine", "good"]) == approx(expected)
    assert scores(SPACE, "bad", pd.Series(["good", "fine"])) == approx(expected)


@pytest.mark.parametrize(
    ("high", "message"),
    [
        ({"good": -1}, "negative"),
        ({"good": 0}, "above 0"),
        (pd.Series({"good": 1, "fine": np.nan}), "'fine'"),
        ({"virtue": ["good", "fine"]}, "number"),
        ({}, "at least one"),
        ({"bad": 1}, "both sides"),
    ],
)
def test_bad_seeds_are_refused(high, message):
    with pytest.raises((ValueError, TypeError), match=message):
        ds.axis(SPACE, "bad", high)


@pytest.mark.parametrize("dims", [None, 3])
def test_rows_of_embed_are_placed(dims):
    corpus = ds.datasets.toy()
    space = ds.build(corpus, dims=dims)
    rows = ds.embed(space, corpus, by=np.arange(len(corpus)) % 3 + 1990)
    line = space["car"] / np.linalg.norm(space["car"]) - space["cat"] / np.linalg.norm(space["cat"])
    expected = {year: ds.cosine(row, line) for year, row in rows.iterrows()}
    assert scores(space, "cat", "car", rows) == approx(expected, abs=1e-6)


def test_documents_keep_their_order_and_index():
    rows = pd.DataFrame([[1, 0, 0], [0, 1, 0], [0, 0, 1]], index=[7, 3, 5])
    placed = ds.axis(SPACE, "bad", "good", rows)
    assert placed.index.tolist() == placed.word.tolist() == [7, 3, 5]
    assert placed.score.tolist() == approx([-(0.5**0.5), 0.5**0.5, 0])
    assert ds.axis(SPACE, "bad", "good", rows.to_numpy()).score.tolist() == placed.score.tolist()
    assert ds.axis(SPACE, "bad", "good", WORDS).word.tolist() == ["good", "fine", "bad"]
