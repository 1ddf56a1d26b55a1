"""`align` turns a dense space into another's coordinates."""

import numpy as np
import pandas as pd
import pytest
from helpers import topics
from numpy.testing import assert_allclose
from scipy.linalg import orthogonal_procrustes

import distsim as ds

WORDS = [f"w{i}" for i in range(40)]


def noisy_pair(noise):
    rng = np.random.default_rng(0)
    a = rng.normal(size=(40, 6)) * rng.uniform(0.2, 3, size=(40, 1))
    return a, a @ np.linalg.qr(rng.normal(size=(6, 6)))[0] + noise * rng.normal(size=a.shape)


def unit(rows):
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def test_the_rotation_is_scipys_on_the_shared_words_in_any_order():
    a, b = noisy_pair(0.5)
    one = ds.Space.from_matrix(a[:35], WORDS[:35])
    other = ds.Space.from_matrix(b[:4:-1], WORDS[:4:-1])
    assert_allclose(ds.align(one, to=other).matrix, a[:35] @ orthogonal_procrustes(a[5:35], b[5:35])[0])
    on_some = ds.align(one, to=other, on=WORDS[10:20])
    assert_allclose(on_some.matrix, a[:35] @ orthogonal_procrustes(a[10:20], b[10:20])[0])
    assert on_some.alignment["words"] == 10


def test_the_fit_is_cross_validated():
    a, b = noisy_pair(0.8)
    fit = ds.align(ds.Space.from_matrix(a, WORDS), to=ds.Space.from_matrix(b, WORDS)).alignment
    fold = np.arange(40) % 10
    held_out = np.array([a[i] @ orthogonal_procrustes(a[fold != fold[i]], b[fold != fold[i]])[0] for i in range(40)])
    cosines = unit(held_out) @ unit(b).T
    assert fit["cosine"] == pytest.approx(np.mean(np.diag(unit(a @ orthogonal_procrustes(a, b)[0]) @ unit(b).T)))
    assert fit["held_out_cosine"] == pytest.approx(np.diag(cosines).mean())
    assert 0 < fit["held_out_found"] == np.mean(cosines.argmax(axis=1) == np.arange(40)) < 1


@pytest.mark.filterwarnings("ignore:this corpus is too small")
@pytest.mark.parametrize("options", [{}, {"word_forms": True}, {"targets": ["bat", "owl", "cave1", "game1"]}], ids=str)
def test_an_aligned_space_answers_as_before_and_its_vectors_are_taken(options, tmp_path):
    texts = [ds.tokenize(topics(seed)) for seed in (0, 1)]
    one, other = (ds.build(text, dims=4, **options) for text in texts)
    aligned = ds.align(one, to=other)
    ds.save(aligned, tmp_path / "saved")
    for space in (aligned, ds.load(tmp_path / "saved")):
        assert list(space) == list(one) and len(ds.neighbors(other, space["bat"]))
        assert_allclose(ds.pairwise(space, space.words), ds.pairwise(one, one.words), atol=1e-9)
        pd.testing.assert_frame_equal(ds.explain(space, "bat", "owl"), ds.explain(one, "bat", "owl"))
        pd.testing.assert_frame_equal(*(ds.analogy(each, "bat", "owl", "cave1", k=1) for each in (space, one)))
        assert "Procrustes" in ds.methods(space) and space.alignment.equals(aligned.alignment)
        with pytest.raises(ValueError, match="another space"):
            ds.neighbors(one, space["bat"])


@pytest.mark.filterwarnings("ignore:this corpus is too small")
def test_embedding_follows_the_turn_without_evidence_too(tmp_path):
    texts = [ds.tokenize(topics(seed, 400)) for seed in (0, 1)]
    one, other = (ds.build(text, dims=4) for text in texts)
    ds.save(one, tmp_path / "light", evidence=False)
    rotation = np.linalg.lstsq(one.matrix, ds.align(one, to=other).matrix)[0]
    for space in (one, ds.load(tmp_path / "light")):
        rows = ds.embed(ds.align(space, to=other), texts[1])
        assert_allclose(rows, ds.embed(one, texts[1]) @ rotation, atol=1e-5)
        assert len(ds.neighbors(other, rows.iloc[0]))


def test_spaces_that_cannot_be_aligned_are_refused():
    a, b = noisy_pair(0)
    one = ds.Space.from_matrix(a, WORDS)
    for other, message in [
        (ds.Space.from_matrix(b[:, :5], WORDS), "6 dimensions and the other 5"),
        (ds.Space.from_matrix(b[:5], WORDS[:5]), "share 5 words"),
        (ds.Space.from_matrix(b, [word.upper() for word in WORDS]), "share 0 words"),
        (ds.Space.from_matrix(b, WORDS, list("abcdef")), "only dense"),
    ]:
        with pytest.raises(ValueError, match=message):
            ds.align(one, to=other)


def test_the_command(run):
    a, b = noisy_pair(0.1)
    ds.save(ds.Space.from_matrix(a, WORDS), "a.distsim")
    ds.save(ds.Space.from_matrix(b, WORDS), "b.distsim")
    assert "Aligned on 40 words" in run("align a.distsim --to b.distsim -o turned.distsim")[1]
    assert_allclose(ds.load("turned.distsim").matrix, a @ orthogonal_procrustes(a, b)[0])
    assert run("align a.distsim --to b.distsim -o b.distsim")[0] != 0
    assert_allclose(ds.load("b.distsim").matrix, b)
