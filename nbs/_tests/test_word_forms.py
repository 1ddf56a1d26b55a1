"""word_forms and word_order. The small texts are made up."""

import numpy as np
import pandas as pd
import pytest
from helpers import assert_same_space, topics
from numpy.testing import assert_allclose
from pytest import approx
from scipy import sparse

import distsim as ds

CORPUS = ds.tokenize(topics(0))


@pytest.mark.parametrize("dims", [None, 6])
def test_word_forms_borrow_from_kin_and_say_so(tmp_path, dims):
    lines = ["car road fuel", "car drive park", "cars road fuel", "card deck deal", "van drive park"]
    corpus = ds.tokenize(lines + [f"x{i} y{i}" for i in range(0 if dims else 200)])
    options = {"score": "count", "decay": "flat", "dims": dims, "power": 1 if dims else 0.5}
    plain, built = ds.build(corpus, **options), ds.build(corpus, word_forms=True, **options)
    ds.save(built, tmp_path / "saved")
    assert_same_space(space := ds.load(tmp_path / "saved"), ds.build(corpus, **built.settings))
    assert_allclose(space["card"], plain["card"])
    assert sparse.issparse(space.matrix) == (dims is None)
    why = ds.explain(space, "cars", "van").set_index("context")
    assert why.contribution.sum() == approx(ds.similarity(space, "cars", "van"))
    if dims is None:  # cars takes 0.6 of its own direction, and 2**-0.5 × 2**0.25 of car's
        own, lent = 0.6 / 2**0.5, 2**-0.25 / 2
        assert why.contribution.sum() == approx(2 * lent / np.sqrt(2 * (2 * (own + lent) ** 2 + 2 * lent**2)))
        assert why.loc["drive", ["count_a", "borrowed_a", "borrowed_b"]].tolist() == [0, "car", ""]


def test_word_order_scores_its_two_tables_apart():
    options = {"score": "ppmi", "window": 2, "decay": "harmonic"}
    both, window = ds.build(CORPUS, word_order=True, **options), ds.build(CORPUS, **options)
    places = ds.build(CORPUS, relation="position", **options)
    assert_allclose(both["bat"], pd.concat([window["bat"], 0.5 * places["bat"]]))
