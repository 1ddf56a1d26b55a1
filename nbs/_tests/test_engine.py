import os
import subprocess
import sys
import tracemalloc
from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from threadpoolctl import threadpool_info, threadpool_limits

import distsim as ds
from distsim._engine import bands, rows, stream, sums
from distsim._engine.chunks import intern
from distsim._engine.matrices import Cells
from distsim._engine.threads import default_threads, in_threads, thread_count
from distsim._engine.windows import Windows, count_stream, lay_text

KERNEL = """
from distsim._engine.compiler import kernel
from other import step

@kernel
def after(x):
    return x + step()
"""
HELPER = """
from distsim._engine.compiler import helper

@helper
def step():
    return {}
"""


@pytest.fixture
def run_kernel(write, tmp_path):
    """Call a kernel in a new process. Return its answer and whether it was compiled."""
    write("code/loops.py", KERNEL)
    write("code/other.py", HELPER.format(1))
    code = """
import sys; sys.path.insert(0, sys.argv[1])
from numba.core import event
from loops import after
with event.install_recorder("numba:compile") as record:
    print(after(1), int(bool(record.buffer)))
"""

    def run(**variables):
        variables = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")} | variables
        command = [sys.executable, "-c", code, tmp_path / "code"]
        answer, compiled = subprocess.run(command, env=variables, stdout=subprocess.PIPE, check=True).stdout.split()
        return int(answer), bool(int(compiled))

    return run


def test_cache_survives_damage_and_follows_other_files(run_kernel, write, tmp_path):
    assert run_kernel() == (2, True)
    assert run_kernel() == (2, False)
    write("code/other.py", HELPER.format(10))
    assert run_kernel() == (11, True)
    for path in (tmp_path / "cache").rglob("*.nbc"):
        path.write_bytes(path.read_bytes()[:100])
    assert run_kernel() == (11, True)


@pytest.mark.skipif(sys.platform == "win32", reason="the user's cache folder is not set by a variable")
def test_no_cache_folder(run_kernel, write):
    blocked = str(write("code/__pycache__", "a file, so that not even root can make the folder") / "below")
    assert run_kernel(NUMBA_CACHE_DIR=blocked, HOME=blocked, XDG_CACHE_HOME=blocked) == (2, True)


def by_definition(documents, keep, reach, decay):
    """Weights and pair counts, from each position's distances to all the others."""
    weights, pairs = np.zeros((2, len(keep), len(keep)))
    for document in documents:
        for at, word in enumerate(document):
            for others, width in (document[:at][::-1], reach[0]), (document[at + 1 :], reach[1]):
                distances = 1 + np.cumsum(keep[others]) - keep[others]
                others, distances = others[distances < width + 1 - 1e-9], distances[distances < width + 1 - 1e-9]
                room = width + 1 - distances
                weight = {
                    "flat": room.clip(max=1),
                    "linear": room / max(width, 1),
                    "harmonic": room.clip(max=1) / distances,
                }
                weights[word] += np.bincount(others, weight[decay] * keep[others] * keep[word], len(keep))
                pairs[word] += np.bincount(others, minlength=len(keep))
    return weights, pairs


def counted(documents, keep, reach, decay, by_place=False):
    every, edges = np.arange(len(keep), dtype=np.int32), np.cumsum([0, *map(len, documents)])
    windows = Windows(every, every, keep, reach, decay, False, by_place)
    laid = lay_text(np.concatenate(documents).astype(np.int32), edges[:-1], edges[1:], every, windows)
    cells = count_stream(laid, windows, 2)
    return cells.matrix.toarray(), cells.table_of_pairs.toarray()


@pytest.mark.parametrize("decay", ["flat", "linear", "harmonic"])
@pytest.mark.parametrize(
    ("keep", "reach"),
    [([0.013, 0.02, 0.007, 1], (3, 3)), ([0.01] * 4, (0, 2)), ([1e-7, 1e-6, 1e-5, 0.6], (5, 1))],
)
def test_stretched_windows_are_swept_and_count_the_same(monkeypatch, decay, keep, reach):
    rng, swept, sweep = np.random.default_rng(0), [], rows.sweep
    monkeypatch.setattr(rows, "sweep", lambda *arguments: swept.append(sweep(*arguments)))
    documents = [rng.choice(4, size, p=[0.6, 0.3, 0.095, 0.005]) for size in (3, 1200, 1, 0, 500)]
    found, expected = (count(documents, np.array(keep), reach, decay) for count in (counted, by_definition))
    assert swept
    assert_allclose(found[0], expected[0], rtol=1e-11)
    assert_array_equal(found[1], expected[1])


def test_a_document_that_fits_in_one_stretched_window():
    n = 200_000  # walking would take 4e10 steps
    weights, pairs = counted([np.arange(n) % 2], np.array([1e-9, 1e-9]), (2, 2), "flat")
    by_hand = [[n / 2 * (n / 2 - 1), n / 2 * n / 2], [n / 2 * n / 2, n / 2 * (n / 2 - 1)]]
    assert pairs.tolist() == by_hand
    assert_allclose(weights, 1e-18 * np.array(by_hand), rtol=1e-10)


def test_a_long_row_pauses_and_goes_on():
    n, width = 110_000, 100
    assert 2 * n * width > 20_000_000  # the steps of one call
    _, pairs = counted([np.zeros(n, int)], np.ones(1), (width, width), "flat")
    assert pairs.tolist() == [[2 * sum(n - distance for distance in range(1, width + 1))]]
    _, pairs = counted([np.zeros(n, int)], np.ones(1), (width, width), "flat", by_place=True)
    assert pairs.tolist() == [2 * [n - distance for distance in range(1, width + 1)]]


def test_places_stop_at_the_ends_of_documents():
    rng, offsets = np.random.default_rng(0), [*range(-1, -20, -1), *range(1, 9)]
    documents, expected = [rng.integers(3, size=size) for size in range(25)], np.zeros((3, len(offsets), 3))
    for document in documents:
        for at, word in enumerate(document):
            for block, offset in enumerate(offsets):
                if 0 <= at + offset < len(document):
                    expected[word, block, document[at + offset]] += 1
    assert_array_equal(counted(documents, np.ones(3), (19, 8), "flat", by_place=True)[1], expected.reshape(3, -1))


@pytest.mark.parametrize("options", [{}, {"decay": "harmonic"}, {"relation": "position"}, {"window": "document"}])
def test_a_scan_in_bands_equals_a_count(sotu, write, options):
    path = write("text.txt", "\n".join(" ".join(tokens) for tokens in sotu[:300].tokens))
    whole, streamed = ds.count(ds.read(path), **options), ds.count(ds.scan(path, shard_size=30_000), **options)
    assert len(whole) > 2000 and streamed.matrix.dtype == whole.matrix.dtype
    assert streamed.pairs.dtype == whole.pairs.dtype and (streamed.pairs != whole.pairs).nnz == 0
    assert_allclose(streamed.matrix.data, whole.matrix.data)


def test_a_sum_takes_the_place_of_its_parts():
    table = Cells(sparse.csr_array(np.ones((12_800, 40))), np.ones(12_800 * 40, np.uint32))
    bands.add_bands(bands.as_bands(table), bands.as_bands(table), 1)  # so that compiling is not measured
    tracemalloc.start()
    try:
        a, b = (bands.add_bands(bands.as_bands(table), bands.as_bands(table), 1) for _ in range(2))
        parts = tracemalloc.get_traced_memory()[0]
        total = bands.add_bands(a, b, 1)
        assert tracemalloc.get_traced_memory()[1] < 1.1 * parts
    finally:
        tracemalloc.stop()
    assert (bands.stacked(total).matrix.toarray() == 4).all()


def test_whole_and_fractional_tables_add_up():
    whole, fractional = sparse.csr_array([[2, 0]]), sparse.csr_array([[0.5, 0.25]])
    total = sums.add_cells(Cells(whole, whole.data), Cells(fractional, np.array([1, 1])), 1)
    assert total.matrix.toarray().tolist() == [[2.5, 0.25]] and total.pairs.tolist() == [3, 1]


def test_chunks_of_any_length_and_any_bytes_are_told_apart():
    rng = np.random.default_rng(0)
    alphabet = np.frombuffer(b"\x00\x1f!\xa0\xff", np.uint8)  # each is nearly a space or a zero, bit for bit
    stem = b"\x00" * 30
    chunks = [stem[: rng.integers(20)] + rng.choice(alphabet, rng.integers(1, 5)).tobytes() for _ in range(20_000)]
    numbers, distinct = intern(b"  ".join(chunks))
    in_order = list(dict.fromkeys(chunks))
    assert distinct == b" ".join(in_order) + b" "
    assert [in_order[number] for number in numbers] == chunks


def test_long_chunks_with_the_same_key_are_told_apart():
    def stirred(group):
        product = int.from_bytes(group, "little") * 0x9E3779B97F4A7C15 % 2**64
        return product ^ product >> 32

    # The third group of eight bytes undoes the difference that the second makes to the hash.
    third = (stirred(b"aaaaaaaa") ^ stirred(b"bbbbbbbb") ^ int.from_bytes(b"cccccccc", "little")).to_bytes(8, "little")
    one, other = b"samehead" + b"aaaaaaaa" + b"cccccccc", b"samehead" + b"bbbbbbbb" + third
    assert intern(b" ".join([one, other, other, one]))[0].tolist() == [0, 1, 1, 0]


def test_ids_do_not_depend_on_which_thread_took_which_block(monkeypatch):
    words = np.random.default_rng(0).zipf(1.2, (300, 100)).astype(str)
    monkeypatch.setattr("distsim._text.token_ids._BLOCK_SIZE", 2000)
    in_order = list(dict.fromkeys(words.ravel()))
    for threads in (1, 3, 8):
        corpus = ds.tokenize([" ".join(row) for row in words], threads=threads)
        assert corpus.vocabulary.words.tolist() == in_order and corpus.tokens == words.tolist()


@pytest.mark.parametrize("how", ["argument", "variable"])
def test_a_bound_on_threads_holds_for_blas_and_then_ends(monkeypatch, sotu, how):
    def most_in_blas():
        return max(pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas")

    def statistic(space):
        seen.add(most_in_blas())
        return ds.similarity(space, "the", "of")

    seen = set()
    if how == "variable":
        monkeypatch.setenv("DISTSIM_THREADS", "1")
    with threadpool_limits(3):
        ds.interval(sotu[:1500], statistic, unit="file", resamples=20, threads=1 if how == "argument" else None)
        assert seen == {1} and most_in_blas() == 3


def test_positions_are_the_same_when_threads_sort_pieces(monkeypatch):
    monkeypatch.setattr(stream, "_LEAST_PIECE", 10)
    words = np.random.default_rng(0).integers(6, size=101, dtype=np.int32)
    firsts, places = stream.positions_of(stream.Stream(words, np.bincount(words)), np.array([0, 2, 3]), threads=3)
    assert places[: firsts[-1]].tolist() == [at for word in (0, 2, 3) for at in np.flatnonzero(words == word)]


def test_a_default_thread_count_reaches_other_threads_and_then_ends(monkeypatch):
    monkeypatch.setenv("DISTSIM_THREADS", "5")
    with default_threads(3):
        assert list(in_threads(thread_count, [None, None, 7], None)) == [3, 3, 7]
    assert thread_count(None) == 5
    assert os.environ["DISTSIM_THREADS"] == "5"


def test_a_mapping_is_not_taken_for_its_keys():
    toy = ds.datasets.toy()
    space = ds.build(toy)
    with pytest.raises(TypeError, match="merge"):
        ds.neighbors(space, {"cat": ["cat", "dog"]})
    with pytest.raises(TypeError, match="merge"):
        ds.count(toy, stop_words={"cat": ["cat", "dog"]})
    assert "the" not in ds.count(toy, stop_words=Counter(the=3))
