import tracemalloc
from contextlib import contextmanager
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from helpers import zipf_documents
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from pytest import approx
from scipy import sparse
from scipy.sparse.linalg import svds
from scipy.spatial import distance
from threadpoolctl import threadpool_info, threadpool_limits

import distsim as ds
from distsim._engine import thesaurus
from distsim._similarity import search

SIMILARITIES = {
    "cosine": lambda u, v: 1 - distance.cosine(u, v),
    "correlation": lambda u, v: 1 - distance.correlation(u, v),
    "jaccard": lambda u, v: 1 - distance.jaccard(u > 0, v > 0),
    "dice": lambda u, v: 1 - distance.dice(u > 0, v > 0),
    "weighted-jaccard": lambda u, v: np.minimum(u, v).sum() / np.maximum(u, v).sum(),
    "weighted-dice": lambda u, v: 1 - distance.braycurtis(u, v),
    "lin": lambda u, v: (u + v)[u * v > 0].sum() / (u + v).sum(),
}
DISTANCES = {"euclidean": distance.euclidean, "manhattan": distance.cityblock, "jensen-shannon": distance.jensenshannon}
SIGNED = ("cosine", "correlation", "euclidean", "manhattan")


def has_index(space):
    return search.all_candidates(space).cosine_index is not None


@contextmanager
def only(route):
    """Send even a small cosine search by this route."""
    with pytest.MonkeyPatch.context() as patch:
        for name in "FEW_QUERIES", "FIRST_PRODUCT_WORK", "LATER_PRODUCT_WORK":
            patch.setattr(search, name, np.inf if route == "product" else 0)
        patch.setattr(search, "THESAURUS_MIN_ROWS", 0 if route == "thesaurus" else np.inf)
        patch.setattr(thesaurus, "_TILE", 64)
        yield


@settings(max_examples=40)
@given(
    st.integers(0, 10**6),
    st.sampled_from([1, 3, 20]),
    st.sampled_from([0.01, 0.1, 0.6]),
    st.sampled_from([None, -0.2, 0, 0.5]),
    st.booleans(),
)
def test_every_route_gives_the_same_neighbors(seed, k, density, threshold, signed):
    rng = np.random.default_rng(seed)
    matrix = rng.integers(-3 * signed, 9, (330, 40)) * (rng.random((330, 40)) < 4 * density / np.arange(1, 41) ** 0.5)
    matrix[rng.permutation(330)[: 200 * (seed % 2)]] = matrix[0]  # more ties than a shortlist may hold
    words, found = [f"w{i}" for i in range(330)], {}
    for route in "product", "shortlist", "thesaurus":
        with only(route):
            space = ds.Space.from_matrix(sparse.csr_array(matrix), words)
            found[route] = ds.neighbors(space, words, k=k, threshold=threshold)
            assert has_index(space) == (route == "shortlist")
        pd.testing.assert_frame_equal(found[route], found["product"], rtol=0, atol=1e-15)


def test_thesaurus_is_exact_on_real_text(sotu):
    space = ds.ppmi(ds.count(sotu, max_words=4500))
    found, unit = ds.neighbors(space, space.words), search.unit_rows(space, np.arange(len(space)))
    assert not has_index(space)
    cosines = (unit[::7] @ unit.T).toarray()
    assert_allclose(found.score.to_numpy().reshape(-1, 10)[::7], np.sort(cosines)[:, -2:-12:-1], atol=1e-11)


def test_a_first_small_search_builds_no_index_and_a_second_does(sotu):
    space = ds.ppmi(ds.count(sotu, max_words=2000))
    first = ds.neighbors(space, "navy")
    assert not has_index(space)
    pd.testing.assert_frame_equal(ds.neighbors(space, "navy"), first, rtol=0, atol=1e-15)
    assert has_index(space)


@pytest.mark.parametrize("measure", ["cosine", "euclidean"])
def test_a_first_dense_search_copies_no_matrix_and_agrees_with_a_second(measure):
    matrix = np.random.default_rng(0).normal(size=(40_000, 50)).astype(np.float32)
    matrix[5000] = 0
    space = ds.Space.from_matrix(matrix, map(str, range(len(matrix))))
    assert len(space.lexicon.tie_rank) == len(space.lexicon.places)  # built now, so that they are not counted
    tracemalloc.start()
    first = ds.neighbors(space, "7", measure=measure)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < matrix.nbytes
    pd.testing.assert_frame_equal(ds.neighbors(space, "7", measure=measure), first, rtol=1e-12)


@pytest.mark.parametrize("route", ["product", "shortlist"])
@given(st.integers(0, 10**6), st.integers(1, 30), st.sampled_from(["count", "pmi", "ppmi"]))
def test_fast_search_equals_the_chapters(from_book, route, seed, k, score):
    space = ds.weight(ds.count(ds.tokenize(zipf_documents(seed, 30, 25, 5))), score)
    word = space.words[seed % len(space)]
    with only(route):
        expected, found = from_book("05_neighbors", "plain_neighbors")(space, word, k), ds.neighbors(space, word, k=k)
    assert list(found.neighbor) == [neighbor for neighbor, _ in expected]
    assert_allclose(found.score, [score for _, score in expected], atol=1e-11)


@pytest.mark.parametrize("score", ["count", "pmi"])
def test_search_is_exact_across_tiles_on_real_text(sotu, score):
    space = ds.weight(ds.count(sotu, min_count=2), score)
    rows, matrix = np.arange(0, len(space), 61), space.matrix.astype(float)
    unit = sparse.diags_array(1 / np.sqrt((matrix * matrix).sum(axis=1)).clip(1e-30)) @ matrix
    cosines = (unit[rows] @ unit.T).toarray()
    cosines[np.arange(len(rows)), rows] = 0
    best = -np.sort(-cosines)[:, :10]
    with pytest.warns(UserWarning, match="too few uses"):
        found = ds.neighbors(space, space.words[rows])
    assert len(space) > 16_384
    assert_allclose(found.score, best[best > 0], atol=1e-11)
    asked, rows_found = space.words[rows].get_indexer(found.word), space.words.get_indexer(found.neighbor)
    assert_allclose(cosines[asked, rows_found], found.score, atol=1e-11)


@pytest.mark.parametrize("stored", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("measure", SIMILARITIES | DISTANCES)
def test_every_measure_in_every_verb(measure, stored):
    rng, words = np.random.default_rng(1), [f"w{i:02}" for i in range(30)]
    matrix = rng.uniform(-1 if measure in SIGNED else 0, 2, (30, 12)) * (rng.random((30, 12)) < 0.4)
    matrix[np.arange(30), np.arange(30) % 12] = rng.uniform(1, 2, 30)
    space = ds.Space.from_matrix(stored(np.vstack([matrix, np.zeros(12)])), [*words, "empty"])
    expected = pd.DataFrame(distance.cdist(matrix, matrix, (SIMILARITIES | DISTANCES)[measure]), words, words)
    assert_allclose(ds.pairwise(space, words, measure=measure), expected, atol=1e-12)
    for word, found in ds.neighbors(space, space.words, k=99, measure=measure).groupby("word"):
        best = expected[word].drop(word).round(11).sort_values(ascending=measure in DISTANCES, kind="stable")
        assert list(found.neighbor) == list(best.index if measure in DISTANCES else best[best != 0].index)
    nothing = ds.similarity(space, "empty", "w00", measure=measure)
    assert nothing > 0 if measure in DISTANCES else nothing == 0


@pytest.mark.parametrize("measure", sorted({*SIMILARITIES, *DISTANCES} - set(SIGNED)))
def test_set_and_probability_measures_refuse_negative_values(measure):
    with pytest.raises(ValueError, match="negative"):
        ds.neighbors(ds.Space.from_matrix([[1, -1], [1, 1]], ["a", "b"]), "b", measure=measure)


def test_set_and_weighted_forms_differ():
    u, v = (3, 1, 0), (2, 1, 4)
    space = ds.Space.from_matrix([u, v], ["u", "v"])
    assert (ds.jaccard(u, v), ds.dice(u, v)) == approx((2 / 3, 4 / 5))
    assert [ds.similarity(space, "u", "v", measure=f"weighted-{m}") for m in ("jaccard", "dice")] == approx(
        [3 / 8, 6 / 11]
    )


def test_plain_vectors():
    assert ds.cosine([0, 0], [1, 2]) == 0 and ds.cosine([4e9, 0], np.array([2**31 - 1, 0], np.int32)) == 1
    assert ds.cosine(pd.Series({"a": 4, "b": 1}), pd.Series({"b": 4, "a": 1})) == approx(8 / 17)
    for u, v in [("cat", "dog"), ([1], [1, 2]), ([np.nan], [1]), ([[1, 2]], [[1, 2]])]:
        with pytest.raises((ValueError, TypeError)):
            ds.cosine(u, v)


def test_empty_row_is_never_listed():
    counts = ds.count(ds.tokenize("hermit\nowl flies\nbat flies"))
    for space in (counts, ds.svd(ds.ppmi(counts), 2)):
        assert ds.similarity(space, "hermit", "owl") == 0 and ds.neighbors(space, "hermit").empty
        assert list(ds.neighbors(space, "owl").neighbor) == ["bat"]


def test_ties_go_by_code_point():
    for lines in permutations(["owl flies", "bat flies", "jay flies", "elk runs"]):
        space = ds.ppmi(ds.count(ds.tokenize(lines)))
        assert list(ds.neighbors(space, "jay").neighbor) == ["bat", "owl"]
        assert list(ds.neighbors(space, "bat", k=1).neighbor) == ["jay"]


def test_queries_lists_and_thresholds():
    space = ds.Space.from_matrix([[3, 4], [4, 3], [1, 0], [0, 1], [-1, 0]], list("abxyz"), ["p", "q"])

    def found(query, **options):
        return ds.neighbors(space, query, **options).set_index("neighbor").score.to_dict()

    assert found("a") == approx({"b": 0.96, "y": 0.8, "x": 0.6, "z": -0.6})
    assert list(found("a", threshold=0.8, k=None)) == ["b", "y"]
    assert list(found("a", among=["z", "a", "x"])) == ["x", "z"]
    assert list(found("x", measure="manhattan", threshold=2)) == ["y", "z"]
    assert found([0, 2], k=1) == found(pd.Series({"q": 5}), k=1) == {"y": 1}
    assert found([]) == found("a", among=[]) == found([0, 0]) == {}
    assert list(ds.pairwise(space, ["a", "nope"], missing="drop")) == ["a"]


def test_an_analogy_is_b_less_a_plus_c_at_unit_length():
    # b - a + c is (-1, 1, 1). The long a and c would swamp b if they were not scaled first.
    vectors = {"a": [9, 0, 0], "b": [0, 1, 0], "c": [0, 0, 5], "d": [-1, 1, 1], "e": [1, -1, 1], "f": [-2, 0, 1]}
    answers = ds.analogy(ds.Space.from_matrix(list(vectors.values()), vectors), "a", "b", "c", k=3)
    assert list(answers.word) == ["d", "f", "e"]
    assert list(answers.score) == approx([1, 3 / 15**0.5, -1 / 3])


def test_analogies_can_use_the_vectors_from_before_pooling(sotu):
    text = sotu[-1500:]
    pooled = ds.build(text, word_forms=True)
    plain = ds.build(text, **pooled.settings | {"word_forms": False})
    given = [("year", "years", word) for word in ["job", "school", "nation", "worker", "tax", "family"]]
    expected = [ds.analogy(plain, *question) for question in given]
    pd.testing.assert_frame_equal(ds.analogy(pooled, *given[0]), expected[0])

    questions = pd.DataFrame([[*question, answers.word[0]] for question, answers in zip(given, expected)])
    assert ds.evaluate_analogies(pooled, questions).accuracy.iloc[-1] == 1
    assert ds.evaluate_analogies(pooled, questions, pooled=True).accuracy.iloc[-1] < 1


def test_a_mapping_is_not_taken_for_its_keys():
    space = ds.Space.from_matrix([[3, 4], [4, 3], [1, 0]], ["crime", "theft", "fraud"])
    for verb in (ds.neighbors, ds.pairwise):
        with pytest.raises(TypeError, match="merge"):
            verb(space, {"crime": ["theft", "fraud"]})
    assert list(ds.neighbors(space, "crime", among={"fraud": 7}).neighbor) == ["fraud"]


def test_one_error_for_all_unknown_words():
    space = ds.count(ds.tokenize("liberty liberty the the navy"), min_count=2, stop_words=["the"])
    with pytest.raises(KeyError, match="'libety'.*'liberty'.*'navy'.*min_count=2.*'the'.*stop_words"):
        ds.neighbors(space, ["libety", "Liberty", "Navy", "the"])


def test_small_svd():
    space = ds.Space.from_matrix(np.diag([2, 5, 3]), list("abc"))
    assert_allclose(ds.svd(space, 2).singular_values, [5, 3])
    assert not ds.svd(space, 2)["a"].any()
    assert_allclose(ds.svd(space, 3, power=1).matrix, [[0, 0, 2], [5, 0, 0], [0, 3, 0]], atol=1e-15)
    assert_allclose(ds.svd(space, 2, skip=1).singular_values, [3, 2])
    with pytest.warns(UserWarning, match="dims=100"):
        assert_allclose(ds.svd(space, 100).singular_values, [5, 3, 2])


@pytest.mark.parametrize("score", ["count", "ppmi"])
def test_large_svd_agrees_with_scipy_and_repeats(sotu, score):
    source = ds.weight(ds.count(sotu, max_words=2000), score)
    left, values, _ = svds(source.matrix, 30, random_state=0)
    space = ds.svd(source, 30, power=1)
    assert_allclose(space.singular_values, values[::-1], rtol=1e-3)
    exact = (left * values) @ (left * values).T
    assert np.linalg.norm(space.matrix @ space.matrix.T - exact) < 0.01 * np.linalg.norm(exact)
    assert (ds.svd(source, 30, power=1).matrix == space.matrix).all()


def test_large_svd_of_low_rank():
    column = sparse.csr_array(np.arange(1.0, 1201)[:, None])
    with pytest.warns(UserWarning, match="has 1 dim"):
        space = ds.svd(ds.Space.from_matrix(column @ column.T, map(str, range(1200))), 5)
    assert_allclose(space.singular_values, [1200 * 1201 * 2401 / 6], rtol=1e-5)


def test_build_on_real_text(sotu):
    space = ds.build(sotu)
    assert "liberty" in list(ds.neighbors(space, "Freedom", k=3).neighbor)
    assert {"army", "naval"} & set(ds.neighbors(space, "navy", k=3).neighbor)
    assert (ds.build(sotu, **space.settings).matrix != space.matrix).nnz == 0


def test_build_on_little_text(sotu):
    assert len(ds.neighbors(ds.build(sotu[:8]), "public")) == 10
    with pytest.raises(ValueError, match="share a window"):
        ds.build(ds.tokenize("owl\nelk"))
    with pytest.warns(UserWarning, match="chance"):
        ds.build(ds.tokenize("owl owl"))


def test_build_repeats_a_space_made_step_by_step():
    corpus = ds.datasets.toy()
    for space in (ds.svd(ds.ppmi(ds.count(corpus), smoothing=0.75), 3), ds.svd(ds.count(corpus, window=1), 2)):
        assert_allclose(ds.build(corpus, **space.settings).matrix, space.matrix)


@pytest.mark.parametrize("threads", [1, 2])
def test_threads_bounds_blas_in_a_dense_search(monkeypatch, threads):
    seen = []
    rank = search.ranked
    monkeypatch.setattr(search, "ranked", lambda *given: seen.append(threadpool_info()) or rank(*given))
    with threadpool_limits(4):
        ds.neighbors(ds.Space.from_matrix(np.eye(3) + 1, list("abc")), "a", threads=threads)
    assert {pool["num_threads"] for pool in seen[0] if pool["user_api"] == "blas"} == {threads}
