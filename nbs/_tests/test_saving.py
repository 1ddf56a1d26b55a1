import csv
import datetime
import hashlib
import io
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import assert_same_space, cells
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import distsim as ds
from distsim._storage import archive
from distsim._text.layers import Layer, Layers

SAVED = Path(__file__).with_name("saved")
documents = st.lists(
    st.lists(st.text(min_size=1, max_size=3).filter(str.strip), min_size=2, max_size=6), min_size=1, max_size=5
)


def reloaded(thing, folder):
    ds.save(thing, folder / "saved")
    return ds.load(folder / "saved")


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=30)
@given(documents, st.sampled_from(["flat", "harmonic"]))
def test_round_trip(tmp_path, texts, decay):
    corpus = ds.tokenize(texts)
    counts = ds.count(corpus, window=(1, 2), decay=decay)
    assert_same_space(ds.count(reloaded(corpus, tmp_path), **counts.settings), counts)
    word = texts[0][0]
    pd.testing.assert_frame_equal(ds.concordance(reloaded(corpus, tmp_path), word), ds.concordance(corpus, word))
    for space in (counts, ds.pmi(counts), ds.svd(counts, 2), ds.svd(ds.weight(counts, "count", transform="log"), 2)):
        assert_same_space(loaded := reloaded(space, tmp_path), space)
        pd.testing.assert_frame_equal(ds.explain(loaded, word, word), ds.explain(space, word, word))


def test_metadata_keeps_its_types(tmp_path):
    frame = pd.DataFrame(
        {
            "text": ["owl", "elk"],
            "name": ["null", None],
            "id": pd.array([2**62 + 1, None]),
            "x": [np.inf, np.nan],
            "when": pd.to_datetime(["2020-06-01 12:00", None]).tz_localize("Europe/Paris"),
            "hour": [datetime.time(17, 9), None],
            "party": pd.Categorical(["b", "a"], ["b", "a", "c"], ordered=True),
            "month": pd.period_range("2020-01", periods=2, freq="M"),
            7: [{"a": (1, [2])}, True],
        }
    )
    pd.testing.assert_frame_equal(
        reloaded(ds.tokenize(frame), tmp_path).documents, frame.drop(columns="text"), check_column_type=False
    )
    with pytest.raises(TypeError, match="'odd'"):
        ds.save(ds.tokenize(frame.assign(odd=object())), tmp_path / "other")


def test_other_origins_round_trip(tmp_path):
    pairs = ds.Counts.from_pairs(pd.DataFrame({"word": ["a", "b"], "context": ["x", "y"], "count": [0.5, 2]}))
    imported = ds.Space.from_matrix(np.eye(2, dtype=np.float32), ["a", "b"])
    for space in (pairs, ds.ppmi(pairs), imported, ds.svd(imported, 2)):
        assert_same_space(reloaded(space, tmp_path), space)
    assert reloaded(ds.weight(pairs, lambda o, r, c, n: o), tmp_path).settings["score"] == "function <lambda>"


def test_version_1_files_open_whole():
    """They hold the made-up "Hot tea now." (1900), "Hot tea!" (1950) and "Cold ginger ale" (1950)."""
    corpus, counts, sparse, dense = (
        ds.load(SAVED / f"v1-{kind}.distsim") for kind in ("corpus", "counts", "sparse", "dense")
    )
    assert corpus.documents.to_dict("list") == {"year": [1900, 1950, 1950]}
    assert list(ds.concordance(corpus, "Tea").right) == [" now.", "!"]
    frequencies = {"hot": 2, "tea": 2, "cold": 1, "ginger ale": 1, "now": 1}
    half = {("hot", "tea"): 2, ("tea", "now"): 1, ("hot", "now"): 0.5, ("cold", "ginger ale"): 1}
    for kept in (counts, sparse.counts, dense.counts):
        assert cells(kept) == half | {(b, a): n for (a, b), n in half.items()}
        assert kept.frequencies.to_dict() == corpus.frequencies.to_dict() == frequencies
        assert list(ds.collocates(kept, "hot")["count"]) == [2, 1] and "Ginger Ale" in kept
    assert sparse["hot"]["tea"] == approx(np.log2(2 * 9 / (2.5 * 3)))
    assert (dense.settings["decay"], dense.settings["score"], dense.settings["dims"]) == ("harmonic", "ppmi", 3)
    assert dense.singular_values[:2] == approx([np.log2(9)] * 2)
    assert ds.explain(dense, "hot", "now").contribution.sum() == approx(ds.cosine(dense["hot"], dense["now"]))
    assert ds.build(corpus, **dense.settings).singular_values == approx(dense.singular_values)


def test_version_1_keeps_its_spelling_rule(tmp_path):
    """The file holds the made-up "ﬁnd find find", with the ligature as a word of its own."""
    ds.save(ds.load(SAVED / "v1-ligature.distsim"), tmp_path / "again")
    for corpus in (ds.load(SAVED / "v1-ligature.distsim"), ds.load(tmp_path / "again")):
        assert corpus.find("ﬁND").to_dict() == {"ﬁnd": 1}
        assert (corpus + ds.tokenize("ﬁnd")).frequencies.to_dict() == {"find": 2, "ﬁnd": 2}


def test_version_2_files_open_whole():
    """The corpus is the made-up parses "Owls drink hot tea" and "Owl drinks tea", as lemmas, with a phrase merged.

    The space is of "Hot tea now. Hot teas now."
    """
    corpus, space = (ds.load(SAVED / f"v2-{kind}.distsim") for kind in ("corpus", "space"))
    assert corpus.tokens == [["owl", "drink", "tea"], ["owl", "drink", "brew"]] and list(corpus.rows) == [1, 0]
    assert list(ds.concordance(corpus, ["brew", "owl"]).word) == ["Owl", "Owls", "hot tea"]
    arcs = cells(ds.count(corpus, relation="dependency", targets=["drink"]))
    assert arcs == {("drink", "nsubj/owl"): 2, ("drink", "obj/tea"): 1, ("drink", "obj/brew"): 1}
    assert space.settings.items() >= {"within": "sentence", "word_order": True, "word_forms": True}.items()
    assert space.counts["hot"][["R1/tea", "R2/now", "now", "hot"]].tolist() == [1, 1, 1, 0]
    why = ds.explain(space, "tea", "teas")
    assert why.contribution.sum() == approx(1) and set(why.borrowed_a) == {"teas"}
    assert "6 tokens of 4 distinct words in 1 document" in ds.methods(space)


@settings(max_examples=300)
@given(st.data())
def test_any_damage_is_refused(write, data):
    whole = (SAVED / "v1-dense.distsim").read_bytes()
    at, bits = data.draw(st.integers(0, len(whole) - 1)), data.draw(st.integers(1, 255))
    for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ bits]) + whole[at + 1 :], whole + whole[at:]):
        with pytest.raises(ValueError, match="damaged"):
            ds.load(write("damaged", damaged))


def npy(array, old=b"", new=b""):
    np.save(stream := io.BytesIO(), array)
    return stream.getvalue().replace(old, new)


@pytest.mark.parametrize(
    ("kind", "member", "content", "message"),
    [
        ("counts", "distsim.json", b'{"version": 5}', "version 5.*upgrade"),
        ("counts", "distsim.json", b'{"version": 1, "tokenizer": null, "phrases": [], "spelling": 99}', "99.*upgrade"),
        ("counts", "indices.npy", npy(np.full(8, 5, np.int32)), "out of range"),
        ("counts", "indices.npy", npy(np.zeros(8, np.int32)), "out of order"),
        ("counts", "indptr.npy", npy(np.array([0, 9, 2, 3, 4, 8])), "out of order"),
        ("counts", "data.npy", npy(np.full(8, np.nan)), "finite"),
        ("counts", "data.npy", npy(np.ones(8, object)), "wrong type"),
        ("counts", "data.npy", npy(np.ones(8), b"(8,), }" + b" " * 12, b"(8000000000000,), }"), "another size"),
        ("counts", "words.json", b'["a"]', "labels"),
        ("corpus", "ids.npy", npy(np.full(7, -1, np.int32)), "out of range"),
        ("dense", "projection.npy", npy(np.ones((2, 3))), "does not fit"),
        ("v3-counts", "gaps_small.npy", npy(np.full(3, 255, np.uint8)), "do not fit"),
        ("v3-counts", "gaps_large.npy", npy(np.full(10, 2**31 - 1, np.int32)), "out of range"),
        ("v3-counts", "word_starts.npy", npy(np.zeros(1, np.int32)), "labels"),
        ("v3-sparse", "weights/column_totals.npy", npy(np.ones(2)), "do not fit"),
        ("v3-word-forms", "unpooled/vectors.npy", npy(np.ones((11, 2))), "do not fit"),
        ("v3-no-evidence", "context_map.npy", npy(np.ones((2, 6))), "does not fit"),
    ],
    ids=range(17),
)
def test_a_valid_checksum_is_not_trusted(write, kind, member, content, message):
    sample = kind if kind.startswith("v3") else f"v1-{kind}"
    with zipfile.ZipFile(SAVED / f"{sample}.distsim") as old, zipfile.ZipFile(stream := io.BytesIO(), "w") as new:
        new.comment = b"0" * 64
        for name in old.namelist():
            new.writestr(name, content if name == member else old.read(name))
    body = stream.getvalue()[:-64]
    with pytest.raises(ValueError, match=message):
        ds.load(write("forged", body + hashlib.sha256(body).hexdigest().encode()))


def test_interrupted_save_leaves_the_old_file(write, tmp_path, monkeypatch):
    def interrupt(stream):
        raise KeyboardInterrupt

    path = write("model.distsim", "old")
    monkeypatch.setattr(archive, "_checksum", interrupt)
    with pytest.raises(KeyboardInterrupt):
        ds.save(ds.datasets.toy(), path)
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name", ["a.txt", "a.bin"])
def test_word2vec_both_ways_with_gensim(tmp_path, name):
    KeyedVectors = pytest.importorskip("gensim.models").KeyedVectors
    vectors = np.random.default_rng(0).normal(size=(3, 7)).astype(np.float32)
    ds.export(ds.Space.from_matrix(vectors, ["sea owl", "Crème", "007"]), tmp_path / name)
    theirs = KeyedVectors.load_word2vec_format(tmp_path / name, binary=name.endswith("bin"))
    assert theirs.index_to_key == ["sea_owl", "Crème", "007"] and (theirs.vectors == vectors).all()
    theirs.save_word2vec_format(str(tmp_path / f"{name}.gz"), binary=name.endswith("bin"))
    for path in (tmp_path / name, tmp_path / f"{name}.gz"):
        assert list((ours := ds.read_vectors(path)).words) == theirs.index_to_key and (ours.matrix == vectors).all()


def test_colliding_words_are_refused_before_writing(tmp_path):
    with pytest.raises(ValueError, match="sea_owl"):
        ds.export(ds.Space.from_matrix(np.eye(2), ["sea owl", "sea_owl"]), tmp_path / "a.txt")
    assert not list(tmp_path.iterdir())


def test_glove_text(write):
    space = ds.read_vectors(write("a.txt", "\ufeffnull 1 2.5 \r\n. . . -1 0\r\n\r\n"))
    assert space.to_frame().T.to_dict("list") == {"null": [1, 2.5], ". . .": [-1, 0]}


@pytest.mark.parametrize(
    "content", ["3 1\na 1\nb 2", "a 1 2\nb 1", "a 1\nb 0.5 2", "a nan", "a x", "", "999999999999 300\n"]
)
def test_broken_vectors(write, content):
    with pytest.raises(ValueError, match="a.txt"):
        ds.read_vectors(write("a.txt", content))


def test_csv_keeps_words_as_text(tmp_path):
    ds.export(ds.count(ds.tokenize([["=1+1", "+a", "-b", "@c", "'d", "e,f"]]), window=(0, 1)), tmp_path / "a.csv")
    with open(tmp_path / "a.csv", encoding="utf-8-sig", newline="") as stream:
        header, *rows = csv.reader(stream)
    assert header == ["word", "context", "count"]
    assert sorted(row[0] for row in rows) == ["''d", "'+a", "'-b", "'=1+1", "'@c"] and ["''d", "e,f", "1"] in rows


def test_a_layer_may_have_any_name(tmp_path):
    corpus = ds.tokenize("owl elk")
    names = ["pos", "pos_labels", "a/b", "parseme:mwe", "0", "../é"]
    named = {name: Layer(np.array([1, 0], np.int32), np.array([name, "x"], object)) for name in names}
    tokens = Layer(corpus.ids, corpus.vocabulary.words)
    layered = ds.Corpus(tokens, corpus.offsets, corpus.originals, corpus.documents, corpus.spelling, Layers(named))
    loaded = reloaded(layered, tmp_path).layers.named
    assert {name: list(layer.labels[layer.values]) for name, layer in loaded.items()} == {n: ["x", n] for n in names}
