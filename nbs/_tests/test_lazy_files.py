"""What a saved space leaves out, and what a loaded one leaves in the file until it is asked for."""

import gc
import multiprocessing
import os
import pickle
import zipfile

import numpy as np
import pandas as pd
import pytest
from helpers import assert_same_space, zipf_documents
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import distsim as ds
from distsim._storage import archive

CORPUS = ds.tokenize(zipf_documents(0))
needs_posix = pytest.mark.skipif(not hasattr(os, "pread"), reason="on Windows a file is read at once")


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "LAZY_FROM", 0)
    return tmp_path / "saved.distsim"


@needs_posix
def test_a_search_reads_no_evidence(path, monkeypatch):
    space = ds.build(CORPUS, dims=5)
    ds.save(space, path)
    read = []
    read_array = archive.Archive.array
    monkeypatch.setattr(
        archive.Archive, "array", lambda *given, **more: read.append(given[1]) or read_array(*given, **more)
    )
    loaded = ds.load(path)
    assert ds.neighbors(loaded, "w1").equals(ds.neighbors(space, "w1"))
    assert (repr(loaded), ds.methods(loaded)) == (repr(space), ds.methods(space))
    evidence = {"projection", "source/counts/data"}
    assert not evidence & set(read)
    assert ds.explain(loaded, "w1", "w2").equals(ds.explain(space, "w1", "w2"))
    assert evidence <= set(read)


@pytest.mark.parametrize("event", ["itself is saved there", "another is saved there", "it is deleted", "a pickle"])
def test_an_open_file_loses_nothing(path, event):
    space = ds.build(CORPUS, dims=5)
    ds.save(space, path)
    loaded = ds.load(path)
    if event == "itself is saved there":
        other_reader = ds.load(path)
        ds.save(loaded, path)
        assert_same_space(ds.load(path), space)
        assert_same_space(other_reader, space)
    elif event == "another is saved there":
        ds.save(ds.datasets.toy(), path)
    elif event == "it is deleted":
        path.unlink()
    else:
        loaded = pickle.loads(pickle.dumps(loaded))
    assert_same_space(loaded, space)
    assert ds.explain(loaded, "w1", "w2").equals(ds.explain(space, "w1", "w2"))


@needs_posix
def test_a_file_that_is_changed_in_place_is_noticed(path):
    space = ds.build(CORPUS, dims=5)
    ds.save(space, path)
    loaded = ds.load(path)
    lowest_byte_of_a_count = path.read_bytes().index(space.counts.matrix.data.tobytes())
    with open(path, "r+b") as stream:
        stream.seek(lowest_byte_of_a_count)
        stream.write(b"\x55")
    with pytest.raises(ValueError, match="changed in place"):
        ds.collocates(loaded, "w1")


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="open files cannot be listed")
def test_the_file_is_closed_with_the_space(path):
    ds.save(ds.build(CORPUS, dims=5), path)
    gc.collect()
    before = len(os.listdir("/dev/fd"))
    loaded = ds.load(path)
    assert len(os.listdir("/dev/fd")) == before + 1
    del loaded
    gc.collect()
    assert len(os.listdir("/dev/fd")) == before


@needs_posix
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_process_reads_the_same_file(path):
    counts = ds.count(CORPUS)
    ds.save(ds.ppmi(counts), path)
    loaded = ds.load(path)
    child = multiprocessing.get_context("fork").Process(target=assert_same_space, args=(loaded.counts, counts))
    child.start()
    assert_same_space(loaded.counts, counts)
    child.join()
    assert child.exitcode == 0


def test_counts_of_any_size_and_spacing_come_back(path):
    columns = [0, 254, 509, 510, 69_999]  # gaps on both sides of what a byte holds
    table = sparse.coo_array(([254, 255, 256, 2**40, 1], ([0, 0, 0, 2, 2], columns)), (3, 70_000))
    counts = ds.Counts.from_matrix(table, ["a", "empty", "b"])
    text = ds.tokenize(["owl elk"] * 254 + ["owl yak"] * 255 + ["owl bat"] * 70_000)
    for original in (counts, ds.count(text, subsample=0.01)):
        ds.save(original, path)
        assert_same_space(ds.load(path), original)
    assert ds.collocates(ds.load(path), "owl")["count"].sort_values().tolist() == [254, 255, 70_000]


def test_a_cell_is_saved_once_in_about_ten_bytes(path):
    space = ds.build(ds.tokenize(zipf_documents(0, 3000, 300)), dims=2)
    ds.save(space, path)
    with zipfile.ZipFile(path) as members:
        size = sum(member.file_size for member in members.filelist if member.filename.startswith("source/"))
    assert size < 11 * space.counts.matrix.nnz


def test_a_users_score_is_kept_since_it_cannot_be_repeated(path):
    space = ds.build(CORPUS, dims=3, score=lambda observed, *totals: np.sqrt(observed))
    ds.save(space, path)
    assert ds.explain(ds.load(path), "w1", "w2").equals(ds.explain(space, "w1", "w2"))


@pytest.mark.parametrize("options", [{}, {"dims": 5}, {"dims": 5, "word_order": True, "word_forms": True}], ids=str)
def test_without_evidence_a_space_searches_and_embeds(path, options):
    space = ds.build(CORPUS, **options)
    ds.save(space, path)
    whole_size = path.stat().st_size
    ds.save(space, path, evidence=False)
    assert path.stat().st_size < whole_size
    first = ds.load(path)
    ds.save(first, path)
    for light in (first, ds.load(path), pickle.loads(pickle.dumps(first))):
        assert_array_equal(light.to_frame(), space.to_frame())
        assert light.settings == space.settings
        assert light._repr_html_() and light.counts._repr_html_()
        pd.testing.assert_frame_equal(ds.neighbors(light, "w1"), ds.neighbors(space, "w1"))
        assert_allclose(ds.embed(light, CORPUS[:9], "w1"), ds.embed(space, CORPUS[:9], "w1"), rtol=1e-12)
        with pytest.raises(KeyError, match="did you mean"):
            ds.neighbors(light, "w1x")
        for ask in (lambda s: ds.explain(s, "w1", "w2"), lambda s: ds.collocates(s, "w1"), lambda s: ds.ppmi(s.counts)):
            with pytest.raises(ValueError, match="evidence=False.*lacks the counts"):
                ask(light)


def test_only_a_space_can_leave_its_evidence_out(path):
    for thing in (CORPUS, ds.count(CORPUS)):
        with pytest.raises(ValueError, match="saved whole"):
            ds.save(thing, path, evidence=False)
    assert not path.exists()
