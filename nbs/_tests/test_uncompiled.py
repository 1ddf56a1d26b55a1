"""With NUMBA_DISABLE_JIT=1, the kernels run as Python, where an index out of range is an error."""

import os
import pickle
import subprocess
import sys

import numpy as np
from numpy.testing import assert_allclose
from scipy import sparse

import distsim as ds
from distsim._engine.matrices import arrays_of
from distsim._engine.nearest import best_cosines
from distsim._engine.overlaps import with_same_row
from distsim._engine.products import Operator
from distsim._engine.sums import add_cells
from distsim._engine.thesaurus import Thesaurus
from distsim._engine.tiles import cosine_index
from distsim._engine.windows import Windows, count_stream, extents, lay_text


def answers():
    """A small job for every kernel."""
    rng = np.random.default_rng(0)
    found = {}

    corpus = ds.tokenize(
        [*ds.datasets.toy().texts, "a" * 40 + " " + " ".join(f"w{i}" for i in range(1500))]
    )  # the hash table grows
    found["ids"] = corpus[::-1].ids
    for name, options in {"flat": {}, "thinned": {"subsample": 0.001}, "places": {"relation": "position"}}.items():
        found[name] = ds.count(corpus, max_words=40, **options).matrix.toarray()
    space = ds.ppmi(ds.count(ds.datasets.toy()))
    found["overlaps"] = ds.neighbors(space, space.words[:3], measure="jensen-shannon").score.to_numpy()

    ids = rng.integers(2, size=300, dtype=np.int32)
    both = np.arange(2, dtype=np.int32)
    stretched = Windows(both, both, np.array([0.004, 0.01]), (1, 1), "harmonic", keep_gaps=False)
    swept = count_stream(lay_text(ids, np.array([0]), np.array([300]), both, stretched), stretched, 1)
    found["sum of sweeps"] = add_cells(swept, swept, 1).matrix.toarray()
    found["extents"] = extents(ids, np.array([0, 300]), np.array([5, 150]), np.array([0.2, 1]), (2, 2))

    matrix = sparse.csr_array(rng.random((30, 20)) * (rng.random((30, 20)) < 1 / np.arange(1, 21) ** 0.7))
    selves = np.arange(30)
    found["search"] = best_cosines(arrays_of(matrix), selves, cosine_index(matrix), 2, 0)
    found["thesaurus"] = Thesaurus(matrix, 2, 0, 1).best(matrix, selves)
    found["same row"] = with_same_row(arrays_of(matrix), arrays_of(matrix[::-1]))
    for transposed, n_rows in (False, 20), (True, 30):
        [(_, product)] = Operator(matrix, transposed=transposed).times(np.ones((n_rows, 3), np.float32), 1)
        found[f"product, {transposed=}"] = product
    return found


def test_python_gives_what_the_compiled_kernels_give(tmp_path):
    path = tmp_path / "answers.pickle"
    command = [sys.executable, "-W", "error::RuntimeWarning", __file__, path]
    subprocess.run(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, check=True)
    uncompiled = pickle.loads(path.read_bytes())
    for name, compiled in answers().items():
        assert_allclose(uncompiled[name], compiled, rtol=1e-6, err_msg=name)


if __name__ == "__main__":
    with open(sys.argv[1], "wb") as file:
        pickle.dump(answers(), file)
