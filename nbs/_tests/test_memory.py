"""The ways in which a large job saves memory give the same answers, and running out of it is explained."""

import importlib
import io
import pickle
import tempfile
import tracemalloc

import numpy as np
import pytest
from helpers import assert_same_space, zipf_documents
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import distsim as ds
from distsim._engine import buffers, factors, matrices, products, spilling, windows
from distsim._model import fitted

building = importlib.import_module("distsim._model.build")


def peak_of(work):
    """The result, and the most that was reserved on the way to it, whether or not it was ever written."""
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.fixture(scope="module")
def text(sotu):
    return sotu[:2000]


@pytest.mark.parametrize(
    "options", [{}, {"word_order": True, "word_forms": True}, {"decay": "flat", "subsample": None, "score": "ppmi"}]
)
def test_a_large_dense_build_is_the_same_space(monkeypatch, text, options):
    options = options | {"dims": 8, "max_words": 1100}  # too large for the exact SVD
    usual = ds.build(text, **options)
    monkeypatch.setattr(building, "MANY_CELLS", 0)
    monkeypatch.setattr(windows, "MANY_CELLS", 0)
    light = ds.build(text, **options)

    assert not np.array_equal(light.matrix, usual.matrix)  # it did take the other way
    assert_allclose(light.matrix, usual.matrix, atol=1e-3 * abs(usual.matrix).max())
    assert light.settings == usual.settings
    assert usual.counts.pairs.max() > 255  # more than a packed byte holds
    for space in light, pickle.loads(pickle.dumps(light)):
        assert space.counts.pairs.dtype == usual.counts.pairs.dtype
        assert_array_equal(space.counts.pairs.data, usual.counts.pairs.data)
        assert_array_equal(space.source.matrix.data, usual.source.matrix.data)


def test_the_svd_makes_no_copy_of_the_matrix(monkeypatch):
    monkeypatch.setattr(products, "_STRIP_CELLS", 50_000)
    matrix = sparse.csr_array(np.random.default_rng(0).random((1500, 1500)))
    factors.leading_axes(matrix, 2, 1, 0, 1)  # so that compiling is not measured
    _, peak = peak_of(lambda: factors.leading_axes(matrix, 2, 1, 0, 1))
    assert peak < matrix.indices.nbytes / 3


def test_counting_reserves_about_what_it_fills(monkeypatch, sotu):
    monkeypatch.setattr(windows, "_FEW_CELLS", 0)
    ds.count(sotu[:10], window=5, subsample=1e-4)
    counts, peak = peak_of(lambda: ds.count(sotu, window=5, subsample=1e-4, threads=1))
    assert peak < 2 * 16 * counts.matrix.nnz


def test_counts_grow_past_an_estimate_that_is_too_low(monkeypatch, text):
    expected = ds.count(text, decay="harmonic")
    monkeypatch.setattr(windows, "_expected_lengths", lambda stream, plan, width: np.zeros(len(plan.rows)))
    assert (ds.count(text, decay="harmonic").matrix != expected.matrix).nnz == 0


@pytest.mark.parametrize(
    ("module", "allocator", "message"),
    [
        (matrices, "GrowingArray", "out of memory while counting; .*max_words"),
        (fitted, "GrowingArray", "out of memory while weighting; .*min_count"),
        (factors, "aligned_zeros", "out of memory while reducing by SVD; lower dims"),
        (products, "Operator", "out of memory while making the vectors; lower dims"),
    ],
)
def test_running_out_of_memory_names_the_step_and_the_options(monkeypatch, text, module, allocator, message):
    monkeypatch.setattr(module, allocator, lambda *arguments: np.empty(2**60, np.uint8))
    with pytest.raises(MemoryError, match=message):
        ds.build(text, dims=2, max_words=1100)


def test_sums_in_mapped_memory_are_the_same_counts(monkeypatch, tmp_path):
    documents = zipf_documents(0, 400, n_words=600)
    path = tmp_path / "text.txt"
    path.write_text("\n".join(map(" ".join, documents)))
    whole = ds.count(ds.read(path), decay="harmonic")
    monkeypatch.setattr("distsim._engine.buffers._WORTH_MAPPING", 1)
    assert_same_space(ds.count(ds.scan(path, shard_size=500), decay="harmonic"), whole)
    doubled = pickle.loads(pickle.dumps(whole + whole))
    assert doubled.total == pytest.approx(2 * whole.total)


def test_a_large_dense_build_is_saved_whole_with_or_without_a_temporary_file(monkeypatch, text, tmp_path):
    usual = ds.build(text, dims=8, max_words=300)
    monkeypatch.setattr(building, "MANY_CELLS", 0)
    monkeypatch.setattr(windows, "MANY_CELLS", 0)
    monkeypatch.setattr(matrices, "_PACKING_BLOCK", 1000)
    for folder in (tmp_path, tmp_path / "missing"):
        monkeypatch.setattr(tempfile, "tempdir", str(folder))
        light = ds.build(text, dims=8, max_words=300)
        ds.save(light, tmp_path / "saved")
        for space in (ds.load(tmp_path / "saved"), light):
            assert_same_space(space.counts, usual.counts)


@pytest.mark.parametrize(
    "score",
    ["auto", "pmi", "log-dice", "ppmi", "lmi", "t-score", "z-score", "chi-squared", "log-likelihood", "simple-ll"],
)
def test_setting_aside_the_cells_below_chance_changes_no_score(monkeypatch, text, score):
    settings = [{"score": score}, {"score": score, "decay": "flat", "subsample": None}]
    if score == "ppmi":
        settings.append({"score": score, "marginals": "tokens", "smoothing": 0.75, "shift": 0.5})
    usual = [ds.build(text, max_words=400, **options).matrix for options in settings]
    monkeypatch.setattr(fitted, "_WORTH_COMPILING", 0)
    monkeypatch.setattr(fitted, "_CELLS_IN_CACHE", 5000)
    for options, expected in zip(settings, usual):
        found = ds.build(text, max_words=400, **options).matrix
        assert found.nnz == expected.nnz and (found != expected).nnz == 0


def test_an_array_is_whole_though_the_disk_fills_on_the_way(monkeypatch, tmp_path):
    class SmallDisk(io.FileIO):
        def write(self, content):
            if self.tell() >= 50:
                raise OSError("No space left on device")
            return super().write(content[:13])

    monkeypatch.setattr(tempfile, "TemporaryFile", lambda buffering: SmallDisk(tmp_path / "file", "w+"))
    spilled = spilling.SpilledArray(float)
    for part in np.arange(12.0).reshape(3, 4):
        spilled.extend(part)
    assert spilled.finished().tolist() == list(range(12))


def test_letting_go_of_an_array_that_is_only_in_memory_loses_nothing():
    array = buffers.returnable(1_000_000, float)
    array[:] = 1
    spilling.let_go(array)
    assert array.sum() == 1_000_000
