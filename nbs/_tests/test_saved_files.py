"""Files that a release wrote open whole. Each is named for its version of the format: v2 is 0.2.0's.

Each version has the same samples, from the made-up `TEXTS` and from made-up parses of "Owls drink hot tea" and
"Elk drinks tea/ale with straws".
"""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import assert_same_space, cells
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx

import distsim as ds
from distsim._model.word_forms import before_pooling
from distsim._storage import archive

SAVED = Path(__file__).with_name("saved")
TEXTS = [
    "Owls drink hot tea",
    "The owl drinks hot teas",
    "The owl drinks ginger ale",
    "Elk drink cold ginger ale",
    "The elk drinks cold tea",
]
CORPUS = ds.tokenize(TEXTS, phrases=["ginger ale"])


@pytest.fixture(params=["v2", "v3", "v4"])
def version(request):
    return request.param


@pytest.fixture(params=["at once", "lazily", "saved again"])
def sample(request, version, monkeypatch, tmp_path):
    if request.param == "lazily":
        monkeypatch.setattr(archive, "LAZY_FROM", 0)

    def load(name):
        path = SAVED / f"{version}-{name}.distsim"
        if request.param == "saved again":
            ds.save(ds.load(path), tmp_path / name)
            path = tmp_path / name
        return ds.load(path)

    return load


def test_a_corpus_with_phrases_and_merges(sample):
    corpus = sample("phrases")
    assert corpus.texts.tolist() == TEXTS
    assert list(corpus.rows) == list("abcde")
    assert corpus.documents.to_dict("list") == {"year": [1900, 1900, 1950, 1950, 2000]}
    assert corpus.tokens[2] == ["the", "bird", "drinks", "ginger ale"]
    assert list(ds.concordance(corpus, ["bird", "brew"]).word) == ["Owls", "owl", "owl", "cold tea"]
    assert corpus.find("Ginger Ale").to_dict() == {"ginger ale": 2}


def test_a_corpus_with_layers(sample):
    corpus = sample("layers")
    assert corpus.tokens == [["owl", "drink", "brew"], ["elk", "drink", "tea/ale", "with", "straw"]]
    assert list(ds.concordance(corpus, ["drink", "brew"]).word) == ["drink", "hot tea", "drinks"]
    arcs = ds.count(corpus, relation="dependency", targets=["drink"])
    assert {context for _, context in cells(arcs)} == {
        "nsubj/owl",
        "nsubj/elk",
        "obj/brew",
        "obj/tea/ale",
        "obl:with/straw",
    }


def test_counts(sample):
    counts = sample("counts")
    assert type(counts) is ds.Counts
    assert counts["hot"][["tea", "owls", "drink"]].tolist() == [1, 0.5, 1]
    assert ds.collocates(counts, "the").set_index("context")["count"].to_dict() == {"owl": 2, "drinks": 3, "elk": 1}
    assert counts.n_tokens == 22
    assert "Ginger Ale" in counts


@pytest.mark.parametrize("name", ["counts", "sparse", "dense", "word-order", "word-forms", "documents"])
def test_a_space_is_what_its_settings_build(sample, name):
    space = sample(name)
    rebuilt = ds.build(CORPUS, **space.settings)
    assert_same_space(space.counts, rebuilt.counts)
    assert_allclose(ds.pairwise(space, space.words), ds.pairwise(rebuilt, space.words), atol=1e-9)
    why, expected = (ds.explain(each, "tea", "hot").set_index("context").sort_index() for each in (space, rebuilt))
    pd.testing.assert_frame_equal(why, expected, atol=1e-9)
    assert ds.methods(space) == ds.methods(rebuilt)
    for facts in ("labels", "relations", "words", "n_order"):
        assert_array_equal(getattr(space.counts.columns, facts), getattr(rebuilt.counts.columns, facts))


@pytest.mark.parametrize("name", ["dense", "word-order", "word-forms", "imported"])
def test_vectors_are_the_files_own(sample, version, name):
    with np.load(SAVED / f"{version}-{name}.distsim") as members:
        assert_array_equal(sample(name).matrix, members["vectors"], strict=True)


def test_word_forms_keep_the_vectors_from_before(sample):
    space = sample("word-forms")
    plain = ds.pairwise(ds.build(CORPUS, window=2, dims=6), space.words)
    assert_allclose(ds.pairwise(before_pooling(space), space.words), plain, atol=1e-9)
    assert not np.allclose(ds.pairwise(space, space.words), plain, atol=1e-3)


def test_dependencies(sample):
    sketch = ds.sketch(sample("dependency"), "drink")
    found = set(zip(sketch.relation, sketch.collocate))
    assert found == {("nsubj", "owl"), ("nsubj", "elk"), ("obj", "tea"), ("obj", "tea/ale"), ("obl:with", "straw")}


def test_imported_vectors_and_counts(sample):
    vectors = sample("imported")
    assert ds.similarity(vectors, "Owl", "sea_owl") == approx(24 / 25)
    assert vectors.counts is None
    assert "owl" not in vectors
    scores = sample("pairs")
    assert scores["tea"]["amod/hot"] == approx(np.log2(3 * 8 / (4 * 3)))
    assert ds.sketch(scores, "ale").iloc[0, :3].tolist() == ["amod", "cold", 4]


def test_chosen_rows_and_aligned_vectors():
    chosen = ds.load(SAVED / "v4-targets.distsim")
    assert set(chosen.words) == {"tea", "owl"}
    assert ds.similarity(chosen, "tea", "owl") == approx(
        ds.similarity(ds.load(SAVED / "v3-sparse.distsim"), "tea", "owl")
    )
    # A vector is taken only from a space with the same coordinates.
    assert len(ds.neighbors(ds.load(SAVED / "v4-dense.distsim"), ds.load(SAVED / "v4-aligned.distsim")["tea"]))


@pytest.mark.parametrize("version", ["v3", "v4"])
def test_a_space_without_evidence(version):
    light = ds.load(SAVED / f"{version}-no-evidence.distsim")
    whole = ds.load(SAVED / f"{version}-word-forms.distsim")
    assert_array_equal(light.matrix, whole.matrix)
    assert_array_equal(before_pooling(light).matrix, before_pooling(whole).matrix)
    assert_array_equal(light.model.context_map.shape, (6, 6))
    assert ds.methods(light) == ds.methods(whole)
