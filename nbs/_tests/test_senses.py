"""senses. The small texts are made up."""

import numpy as np
import pandas as pd
import pytest
from helpers import topics
from pytest import approx
from scipy.spatial.distance import cdist
from sklearn.neighbors import NearestNeighbors

import distsim as ds
from distsim._base.arrays import unit
from distsim._uses.distinct_senses import Cloud, distinct_groups

CORPUS = ds.tokenize(topics(0))


def blobs(sizes, noise, seed=0):
    """Unit rows around one axis for each size, and each row's blob."""
    groups = np.repeat(np.arange(len(sizes)), sizes)
    rows = np.eye(30)[groups] + np.random.default_rng(seed).normal(0, noise, (len(groups), 30))
    return unit(rows), groups


def cloud_of(rows, random_cosine=0.0):
    return Cloud(rows, np.eye(len(rows), dtype=bool), random_cosine)


@pytest.mark.parametrize("dims", [None, 8])
def test_senses_are_found_and_counted(dims):
    corpus = ds.tokenize(pd.concat([topics(0), topics(2, 20).query("kind == 'game'")]))
    space = ds.build(corpus, dims=dims)
    found = ds.senses(space, corpus, "bat")
    assert found.groupby(["sense", "kind"]).size().to_dict() == {(0, "game"): 40, (1, "cave"): 30}
    assert found.query("sense == 0").label.iloc[0].count("game") == 4
    lines = ds.concordance(corpus, "bat")
    assert found.index.equals(lines.index) and found.use.equals(lines.use)
    assert found.attrs["separation"] == found.attrs["stability"] == {0: 1, 1: 1}

    lone = ds.senses(space, corpus, "owl")
    assert set(lone.sense) == {0} and lone.attrs["distinctness"] == lone.attrs["stability"] == {}


def test_a_forced_cut_gets_poor_figures():
    space = ds.build(CORPUS, dims=8)
    real = ds.senses(space, CORPUS, "bat", n=2).attrs
    forced = ds.senses(space, CORPUS, "owl", n=2).attrs
    for figure in ("distinctness", "separation", "stability"):
        assert min(forced[figure].values()) < 0.7 * min(real[figure].values())
    assert ds.senses(space, CORPUS, "bat", n=2, resamples=0).attrs["stability"] == {}


def test_uses_beyond_the_judged_sample_join_their_sense():
    corpus = ds.tokenize(topics(0, 600))
    found = ds.senses(ds.build(corpus, dims=8), corpus, "bat", resamples=0)
    assert sorted(found.groupby(["sense", "kind"]).size()) == [300, 300] and found.sense.nunique() == 2


@pytest.mark.parametrize("sizes", [[150], [20], [190, 10], [80, 60, 30], [30] * 6])
def test_the_number_of_blobs_is_found(sizes):
    rows, groups = blobs(sizes, noise=0.15)
    assert distinct_groups(cloud_of(rows), seed=0).tolist() == groups.tolist()


def test_a_shared_direction_does_not_hide_senses():
    """In some models every cosine is above 0.9."""
    rows, groups = blobs([40, 40], noise=0.1)
    leaning = unit(np.column_stack([rows, np.full(80, 4)]))
    assert not distinct_groups(cloud_of(leaning, random_cosine=0), seed=0).any()
    assert distinct_groups(cloud_of(leaning, random_cosine=16 / 17), seed=0).tolist() == groups.tolist()


def test_one_passage_is_no_sense():
    space = ds.build(CORPUS, dims=8)
    caves = topics(1).query("kind == 'cave'").text.tolist()
    game = "bat game1 game2"
    assert ds.senses(space, ds.tokenize(caves + [game] * 8), "bat").sense.nunique() == 2
    assert ds.senses(space, ds.tokenize([*caves, " ".join([game] * 8)]), "bat").sense.nunique() == 1


def test_the_figures_match_plain_sums():
    rows, groups = blobs([12, 9], noise=0.4)
    a, b = rows[:12], rows[12:]
    within = np.sqrt(np.prod([(1 - cdist(x, x, "cosine"))[np.triu_indices(len(x), 1)].mean() for x in (a, b)]))
    between = 1 - cdist(a, b, "cosine").mean()
    assert cloud_of(rows, 0.05).distinctness(groups) == approx((within - between) / (within - 0.05))

    neighbors = NearestNeighbors(n_neighbors=5).fit(rows).kneighbors(return_distance=False)
    kept = (groups[neighbors[:12]] == 0).mean()
    assert 0.6 < kept < 1 and cloud_of(rows).separation(groups)[0] == approx((kept - 12 / 21) / (9 / 21))


def test_senses_of_odd_words():
    space = ds.build(CORPUS, dims=4)
    lone = ds.senses(space, ds.tokenize("blick\nblick cave1\nblick cave1"), "blick", n=2)
    assert lone[["document", "sense"]].values.tolist() == [[0, 0], [1, 0], [2, 0]]
    assert list(ds.senses(space, ds.tokenize("blick zzz"), "blick").label) == [""]
    assert list(ds.senses(space, ds.tokenize("blick cave1\nblick game1"), "blick", n=2).sense) == [0, 1]
    with pytest.raises(ValueError, match="lower n"):
        ds.senses(space, ds.tokenize("blick cave1"), "blick", n=2)


def test_metadata_keeps_its_own_sense_and_label():
    corpus = CORPUS.assign(sense="mine", label="too")
    found = ds.senses(ds.build(corpus, dims=4), corpus, "bat", n=2)
    assert set(found.sense_metadata) == {"mine"} and set(found.label_metadata) == {"too"}
    assert "set to 2" in ds.methods(found)
