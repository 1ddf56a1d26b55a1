"""With no option, a space gives the right answer or names the cause."""

import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import assert_same_space, topics, zipf_documents
from numpy.testing import assert_allclose

import distsim as ds

CORPUS = ds.tokenize(zipf_documents(0) + [["car", "w1", "w2"], ["cars", "w1", "w2"]])
TARGETS = ["w20", "car", "w3"]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"raw": True},
        {"score": "tf-idf"},
        {"score": "ppmi", "marginals": "tokens", "smoothing": 0.75},
        {"word_forms": True},
        {"dims": 5, "word_forms": True, "word_order": True},
        {"relation": "document"},
    ],
    ids=str,
)
def test_targets_only_pick_rows(options, tmp_path):
    whole = ds.build(CORPUS, **options)
    chosen = ds.build(CORPUS, targets=TARGETS, **options)
    assert list(chosen) == ["w3", "w20", "car"]
    pd.testing.assert_frame_equal(chosen.to_frame(), whole.to_frame().loc[list(chosen)])
    pd.testing.assert_frame_equal(ds.explain(chosen, "car", "w3"), ds.explain(whole, "car", "w3"))
    ds.save(chosen, tmp_path / "saved")
    assert_same_space(ds.load(tmp_path / "saved"), chosen)
    assert_same_space(ds.build(CORPUS, **chosen.settings), chosen)
    assert "rows of 3 chosen words" in ds.methods(chosen)
    with pytest.raises(KeyError, match="not among the targets"):
        chosen["w1"]


def test_chance_comes_from_all_the_text_at_every_step():
    # Of the 10 pairs, hot and tea each have 3, and they meet twice.
    counts = ds.count(ds.tokenize("hot tea now\nhot tea\ncold ale"), targets=["hot"])
    for space in (ds.pmi(counts), ds.ppmi(counts), ds.weight(counts, "ppmi")):
        assert space["hot"]["tea"] == pytest.approx(np.log2(2 * 10 / (3 * 3)))

    whole = ds.svd(ds.ppmi(ds.count(CORPUS)), 5)
    chosen = ds.svd(ds.ppmi(ds.count(CORPUS, targets=TARGETS)), 5)
    assert_allclose(chosen["car"], whole["car"])
    positions = [ds.count(CORPUS, relation="position", targets=targets) for targets in (None, TARGETS)]
    pd.testing.assert_frame_equal(*(ds.sketch(counts, "w3") for counts in positions))
    with pytest.raises(ValueError, match="targets picks rows"):
        ds.stability(CORPUS, "w3", settings=chosen)


@pytest.mark.parametrize("options", [{"dims": 4}, {"relation": "document"}], ids=str)
def test_a_vector_of_another_space_is_refused(options):
    texts = [ds.tokenize(topics(seed, n)) for seed, n in [(0, 60), (1, 62)]]
    a, b = (ds.build(text, **options) for text in texts)
    rows = ds.embed(a, texts[0])
    for vector in (a["bat"], a["bat"] - 2 * a["owl"], rows.mean(), rows.iloc[3], pickle.loads(pickle.dumps(a["bat"]))):
        assert len(ds.neighbors(a, vector))
        for ask in (
            lambda vector: ds.neighbors(b, vector),
            lambda vector: ds.similarity(b, "bat", vector),
            lambda vector: ds.cosine(b["bat"], vector),
            lambda vector: ds.euclidean(vector, b["bat"]),
        ):
            with pytest.raises(ValueError, match="another space"):
                ask(vector)
    for table in (rows, rows.groupby(rows.index % 2).mean(), a.to_frame()):
        with pytest.raises(ValueError, match="another space"):
            ds.pairwise(b, "bat", table)
        with pytest.raises(ValueError, match="another space"):
            ds.axis(b, "bat", "owl", table)


def test_a_vector_is_taken_by_a_copy_of_its_space_or_when_bare(tmp_path):
    a, b = (ds.build(ds.tokenize(topics(seed)), dims=4) for seed in (0, 1))
    ds.save(a, tmp_path / "saved")
    ds.export(a, tmp_path / "vectors.txt")
    for copy in (ds.load(tmp_path / "saved"), ds.read_vectors(tmp_path / "vectors.txt")):
        assert ds.similarity(copy, "bat", a["bat"]) == pytest.approx(1)
    assert len(ds.neighbors(b, a["bat"].to_numpy()))
    sparse_a, sparse_b = (ds.build(ds.tokenize(topics(seed))) for seed in (0, 1))
    assert len(ds.neighbors(sparse_b, sparse_a["bat"]))  # named contexts mean the same in both


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"power": "banana"}, "power must be a number"),
        ({"power": 1}, "no effect without dims"),
        ({"skip": 2}, "no effect without dims"),
        ({"seed": 1}, "no effect without dims"),
        ({"iterations": 2}, "no effect without dims"),
        ({"relation": "document", "window": 3}, "no effect with relation='document'"),
        ({"relation": "dependency", "within": "sentence"}, "no effect with relation='dependency'"),
        ({"relation": "position", "word_order": True}, "no effect with relation='position'"),
        ({"window": "document", "keep_gaps": True}, "no distances"),
        ({"window": "document", "decay": "linear"}, "no distances"),
        ({"stop_words": "english"}, "pass a list"),
        ({"stop_words": "German"}, "pass a list"),
        ({"stop_words": ["w1 w2 w3"]}, "drops nothing"),
    ],
    ids=str,
)
def test_an_option_that_would_do_nothing_is_refused(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        ds.build(CORPUS, **options)


def test_stop_lists():
    corpus = ds.tokenize("english tax taxes taxed a syntax")
    assert sorted(ds.count(corpus, stop_words=["english", "Tax*", "*", "?"])) == ["a", "syntax"]


def test_pooled_vectors_need_word_forms():
    with pytest.raises(ValueError, match="no effect"):
        ds.analogy(ds.build(CORPUS), "w1", "w2", "w3", pooled=True)


def test_early_files_keep_their_arcs():
    seen = set()
    for path in (Path(__file__).parent / "saved").rglob("v[123]*.distsim"):
        space = ds.load(path)
        if isinstance(space, ds.Space) and space.settings.get("relation") == "dependency":
            saved = json.loads(zipfile.ZipFile(path).read("settings.json"))
            assert space.settings["subtype_prepositions"] == saved.get("subtype_prepositions", False)
            seen.add(space.settings["subtype_prepositions"])
    assert False in seen


def test_every_question_has_a_method():
    space = ds.build(CORPUS, dims=5, word_forms=True)
    results = {
        "cosine similarity, among 2 chosen words, up to 3": ds.neighbors(space, "w1", k=3, among=["w2", "w3"]),
        "by the euclidean distance": ds.pairwise(space, ["w1", "w2"], measure="euclidean"),
        "in its row before SVD": ds.collocates(space, "w1"),
        "from before pooling": ds.analogy(space, "w1", "w2", "w3"),
        "from the mean of 'w1' to the mean of 'w2', 'w3'": ds.axis(space, "w1", ["w2", "w3"]),
        "all 6 ways": ds.weat(space, ["w1", "w2"], ["w3", "w4"], "w5", "w6"),
    }
    for words, result in results.items():
        assert words in result.attrs["method"] and "SVD (exact) gave 5 dimensions" in result.attrs["method"]
    assert "logDice" in ds.methods(ds.sketch(ds.count(CORPUS, relation="position"), "w1"))
