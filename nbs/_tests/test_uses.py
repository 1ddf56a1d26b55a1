"""Uses, encoders and embed. The small texts are made up."""

import numpy as np
import pandas as pd
import pytest
from helpers import topics
from numpy.testing import assert_allclose
from pytest import approx
from sklearn.linear_model import Ridge

import distsim as ds
from distsim._uses.context_map import fit_map
from distsim._uses.encoder import encoder_for
from distsim._uses.uses import find_uses

CORPUS = ds.tokenize(topics(0))


def unit(rows):
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True)


def test_the_map_by_hand():
    # One dimension: with evidence 3 + 1 and λ = 0.4, the map is (3 × 2 + 1 × 6 + 0.4) / (4 + 0.4).
    assert fit_map(np.ones((2, 1)), np.array([[2.0], [6.0]]), np.array([9, 1])).item() == approx(12.4 / 4.4)


def test_the_map_is_a_ridge_regression():
    rng = np.random.default_rng(0)
    u = unit(rng.normal(size=(30, 4)))
    v = rng.normal(size=(30, 4))
    uses = np.tile([1, 4, 25], 10)  # weights that sum to 80, or 20 a dimension, of which λ is a tenth
    theirs = Ridge(2, fit_intercept=False).fit(u, v - u, np.sqrt(uses)).coef_.T + np.eye(4)
    assert_allclose(fit_map(u, v, uses), theirs)


def plain_map(vectors, counts):
    """The chapter's map by scikit-learn, from a table of vectors and a text's counts."""
    contexts = unit(counts.to_frame().loc[vectors.index, vectors.index].to_numpy() @ vectors.to_numpy())
    weights = np.sqrt(counts.frequencies[vectors.index].to_numpy())
    dims = vectors.shape[1]
    ridge = Ridge(0.1 * weights.sum() / dims, fit_intercept=False)
    return ridge.fit(contexts, unit(vectors.to_numpy()) - contexts, weights).coef_.T + np.eye(dims)


def rarity(word):
    return 0.001 / (0.001 + CORPUS.frequencies[word] / CORPUS.n_tokens)


def imported():
    """Vectors that all lean one way, as word2vec's do."""
    space = ds.build(CORPUS, dims=4)
    return ds.Space.from_matrix(space.matrix + 5, space.words)


@pytest.mark.parametrize("kind", ["counted", "imported"])
def test_a_use_is_the_mapped_sum_of_its_context(kind):
    if kind == "counted":
        space = ds.build(CORPUS, dims=4)
        vectors = space.to_frame()
        context_map = plain_map(vectors, space.counts)
    else:
        space = imported()
        vectors = space.to_frame() - space.to_frame().mean()
        context_map = plain_map(vectors, ds.count(CORPUS, window=5, decay="harmonic", subsample=2e-4))
    cave = rarity("cave1") * vectors.loc["cave1"].to_numpy() @ context_map
    game = rarity("game2") * vectors.loc["game2"].to_numpy() @ context_map
    new = ds.tokenize("cave1 zzz blick game2\nzzz blick")
    fit_on = CORPUS if kind == "imported" else None

    assert_allclose(ds.embed(space, new, "blick", fit_on=fit_on), [cave / 2 + game, np.zeros(4)], atol=1e-7)
    assert_allclose(ds.embed(space, new, "blick", fit_on=fit_on, window=1).loc[0], game, atol=1e-7)
    assert_allclose(ds.embed(space, new, fit_on=fit_on), [cave + game, np.zeros(4)], atol=1e-7)


def test_in_a_sparse_space_a_use_is_its_weighted_context():
    rows = ds.embed(ds.count(CORPUS), ds.tokenize("cave1 zzz barn blick game2"), "barn blick")
    assert rows.loc[0][rows.loc[0] != 0].to_dict() == approx({"cave1": rarity("cave1") / 2, "game2": rarity("game2")})


def test_the_map_turns_contexts_into_the_word_between_them():
    # Verbs are the only contexts of these nouns, so a plain sum of contexts would lie among the verbs.
    pairs = [(verb, noun) for verb in ("feed", "pet", "wash") for noun in ("cat", "dog")]
    pairs += [(verb, noun) for verb in ("drive", "park") for noun in ("car", "van")]
    space = ds.svd(ds.ppmi(ds.count(ds.tokenize(map(list, pairs)))), 4)
    uses = ds.embed(space, ds.tokenize([["feed", "blick"], ["park", "blick"]]), "blick")
    assert list(ds.neighbors(space, uses, k=2).neighbor) == ["cat", "dog", "car", "van"]


@pytest.mark.parametrize("options", [{}, {"dims": 4}, {"word_order": True}, {"relation": "position"}], ids=str)
@pytest.mark.parametrize("term", ["bat", None])
def test_a_group_is_the_mean_of_its_rows(options, term):
    space = ds.build(CORPUS, **options)
    rows = ds.embed(space, CORPUS, term)  # each text has one bat
    assert_allclose(ds.embed(space, CORPUS, term, by="kind"), rows.groupby(CORPUS.documents.kind).mean(), atol=1e-12)


@pytest.mark.parametrize("make", [imported, lambda: ds.build(CORPUS, relation="position", dims=4)])
def test_with_fit_on_the_batch_does_not_matter(make):
    space = make()
    new = ds.tokenize(topics(1))
    assert_allclose(ds.embed(space, new[:2], fit_on=CORPUS), ds.embed(space, new, fit_on=CORPUS)[:2])
    with pytest.warns(UserWarning, match="too small.*fit_on="):
        ds.embed(space, new[:2])


def test_a_contrast_does_not_move_when_unrelated_documents_are_dropped():
    encoder = ds.encoder(imported(), fit_on=CORPUS)
    corpus = ds.tokenize(topics(1))
    with_more = ds.tokenize(pd.concat([topics(1), topics(2).replace("bat", "", regex=True)], ignore_index=True))
    first, second = (ds.contrast(encoder, text, "bat", "cave1", "kind", baseline=0) for text in (corpus, with_more))
    assert first.estimate[0] == approx(second.estimate[0])


def test_imported_vectors_that_all_lean_one_way_give_the_same_answers():
    space = imported()
    leaning = ds.Space.from_matrix(space.matrix + 5, space.words)
    for verb in (
        lambda space: ds.embed(space, CORPUS, "bat"),
        lambda space: ds.senses(space, CORPUS, "bat", n=2).typicality,
        lambda space: ds.change(space, CORPUS, "bat", "kind").change,
        lambda space: ds.score(space, CORPUS, "cave1"),
    ):
        assert_allclose(verb(leaning), verb(space), atol=1e-3)


def test_targets_do_not_change_the_rows():
    chosen = ds.build(CORPUS, dims=4, targets=["bat", "owl"])
    assert_allclose(ds.embed(chosen, CORPUS, "bat"), ds.embed(ds.build(CORPUS, dims=4), CORPUS, "bat"))


def test_with_a_published_map_another_use_of_the_term_is_a_context():
    space = ds.Space.from_matrix([[1, 0], [0, 4]], ["owl", "saw"])
    assert ds.embed(space, ds.tokenize("owl saw owl"), "owl", transform=np.eye(2)).values.tolist() == [[0.5, 2]] * 2


def test_a_published_map_takes_the_plain_mean():
    space = ds.Space.from_matrix([[1, 0], [0, 4], [9, 9]], ["feed", "the", "far"])
    new = ds.tokenize("far a b c d feed the blick zzz\nblick")
    transform = [[1, 0], [2, 1]]
    assert ds.embed(space, new, "blick", transform=transform).values.tolist() == [[0.5, 3], [0, 0]]
    assert ds.embed(space, new, "blick", transform=transform, window=1).values.tolist() == [[0, 4], [0, 0]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"transform": np.eye(3)}, "4 × 4"),
        ({"transform": "map.txt"}, "np.load"),
        ({"transform": np.full((4, 4), np.nan)}, "finite"),
        ({"transform": np.eye(4), "fit_on": CORPUS}, "only one"),
        ({"fit_on": ["a text"]}, "fit_on must be a Corpus"),
        ({"window": 3}, "name a term"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        ds.embed(imported(), CORPUS, **options)


def test_a_phrase_is_found_after_export(tmp_path):
    corpus = ds.tokenize([*topics(0).text, "barn owl cave1", "barn owl cave2"], phrases=["barn owl"])
    space = ds.build(corpus, dims=4)
    ds.export(space, tmp_path / "a.vec")
    new = ds.tokenize("barn owl", phrases=["barn owl"])
    row = ds.embed(ds.read_vectors(tmp_path / "a.vec"), new, transform=np.eye(4)).loc[0]
    assert_allclose(row, space["barn owl"], atol=1e-6)


def test_some_uses_have_the_rows_that_they_have_among_all():
    corpus = ds.tokenize("cave1 barn owl barn owl game1 owl cave2\nbarn owl game2")
    uses = find_uses(corpus, ["barn owl", "owl"])
    encoder = encoder_for(ds.build(CORPUS, dims=4), corpus)
    assert_allclose(encoder.encode(uses.taken(np.array([3, 0]))), encoder.encode(uses)[[3, 0]])


def test_a_space_that_joined_a_phrase_refuses_a_corpus_that_did_not():
    text = "health care now\nhealth and care"
    space = ds.count(ds.tokenize(text, phrases=["health care"]))
    with pytest.raises(ValueError, match="phrases"):
        ds.concordance(ds.tokenize(text), "health", near="care", space=space)


@pytest.mark.parametrize(
    "options", [{"dims": 4}, {}, {"relation": "position"}, {"word_order": True}, "imported"], ids=str
)
def test_rows_go_to_the_other_verbs(options):
    space = ds.build(CORPUS, **({"dims": 4} if options == "imported" else options))
    space = ds.Space.from_matrix(space.matrix, space.words.str.title()) if options == "imported" else space
    rows = ds.embed(space, ds.tokenize(topics(1).replace("bat", "blick", regex=True)), "blick", by="kind")
    cave, game = (next(word for word in space if word.lower() == name) for name in ("cave1", "game1"))
    table = ds.pairwise(space, rows, [cave, game])
    assert table.idxmax(axis=1).to_dict() == {"cave": cave, "game": game} and rows.to_numpy().dtype.kind == "f"
    assert ds.similarity(space, rows.loc["cave"], cave) == approx(ds.cosine(rows.loc["cave"], space[cave]))
    found = ds.neighbors(space, rows, k=1, among=[cave, game])
    assert list(found.word) == ["cave", "game"] and list(found.score) == approx(list(table.max(axis=1)))


def test_a_warning_from_a_lazy_step_points_at_the_users_line(sotu):
    words = sotu.frequencies.index[:3000]
    imported = ds.Space.from_matrix(np.random.default_rng(0).normal(size=(3000, 100)), words)
    with pytest.warns(UserWarning, match="too small to fit") as caught:
        ds.embed(imported, sotu[:5], fit_on=sotu[:30])
    assert caught[0].filename == __file__
