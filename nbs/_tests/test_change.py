"""change. The small texts are made up."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from helpers import topics
from pytest import approx
from scipy import stats

import distsim as ds

# With one context word in each use, a row is that word's vector, centered and at length 1.
VECTORS = np.random.default_rng(0).normal(0.6, 1, (40, 6))
SPACE = ds.Space.from_matrix(VECTORS, [f"w{i}" for i in range(40)])
CENTERED = VECTORS - VECTORS.mean(axis=0)
ROWS = CENTERED / np.linalg.norm(CENTERED, axis=1, keepdims=True)


def one_word_uses(words, sides, speakers):
    return ds.tokenize(pd.DataFrame({"text": [f"bat w{i}" for i in words], "side": sides, "speaker": speakers}))


def by_plain_loops(table, measure):
    def mean_cosine(first, second):
        pairs = product(table[table.side == first].itertuples(), table[table.side == second].itertuples())
        return np.mean([ROWS[x.Index] @ ROWS[y.Index] for x, y in pairs if x.speaker != y.speaker])

    pairs = 1 - mean_cosine("a", "b")
    means = mean_cosine("a", "a") + mean_cosine("b", "b") - 2 * mean_cosine("a", "b")
    return {"pairs": pairs, "means": means, "combined": pairs**2 * means}[measure]


@pytest.mark.parametrize("measure", ["combined", "means", "pairs"])
def test_estimate_and_jackknife_match_plain_loops(measure):
    """Speakers 4 and 5 are in both groups. Group a has six speakers with two uses each."""
    speakers = [*np.repeat(range(6), 2), *np.repeat(range(4, 12), 3)]
    corpus = one_word_uses(range(36), ["a"] * 12 + ["b"] * 24, speakers)
    found = ds.change(SPACE, corpus, "bat", "side", unit="speaker", measure=measure).iloc[0]

    table = corpus.documents
    left_out = np.array([by_plain_loops(table[table.speaker != speaker], measure) for speaker in range(12)])
    margin = stats.t.ppf(0.975, 5) * np.sqrt(11 / 12 * ((left_out - left_out.mean()) ** 2).sum())
    expected = by_plain_loops(table, measure)
    assert [found.change, found.low, found.high] == approx([expected, expected - margin, expected + margin])
    assert (found.uses_a, found.uses_b) == (12, 24)


def test_a_small_group_does_not_look_changed():
    """Both groups draw from the same uses, so the plain distance between their means is all noise."""
    rng = np.random.default_rng(0)
    changes = []
    plain_distances = []
    for _ in range(80):
        words = rng.choice(np.flatnonzero(ROWS[:, 0] > 0.3), size=88)
        corpus = one_word_uses(words, ["a"] * 8 + ["b"] * 80, range(88))
        changes.append(ds.change(SPACE, corpus, "bat", "side", unit="document", measure="means").change[0])
        plain_distances.append(ds.euclidean(ROWS[words[:8]].mean(axis=0), ROWS[words[8:]].mean(axis=0)) ** 2)
    assert abs(np.mean(changes)) < 3 * stats.sem(changes) < np.mean(plain_distances) / 2


@pytest.mark.parametrize("dims", [None, 8])
def test_the_word_that_changed_comes_first(dims):
    """`bat` leaves the caves for the games. `the` is in both throughout, and `owl` only ever in caves."""
    table = topics(0, 160).assign(late=np.arange(160) >= 80)
    says_bat = (table.kind == "game") == table.late
    table["text"] = "the " + table.text.where(says_bat, table.text.str.replace("bat", ""))
    corpus = ds.tokenize(table)
    space = ds.build(corpus, dims=dims)
    found = ds.change(space, corpus, ["owl", "the", "bat"], "late")
    assert list(found) == ["term", "change", "low", "high", "uses_a", "uses_b"]
    assert found.term[0] == "bat" and found.low[0] > found.high[1:].max()
    assert (found.low[1:] < 0).all() and (found.high[1:] >= 0).all()
    assert found.attrs["group_a"] is True and "jackknife" in ds.methods(found)

    drawn = ds.change(space, corpus, {"animals": ["owl", "bat"], "one": "cave1 *"}, "late", max_uses=10)
    assert drawn.set_index("term").loc["animals", ["uses_a", "uses_b"]].tolist() == [10, 10]
    alone = ds.change(space, corpus, {"one": "cave1 *"}, "late", max_uses=10)
    assert alone.change[0] == drawn.set_index("term").change["one"]


def test_thin_terms_stay_in_the_table():
    texts = ["bat w1", "bat w1", "bat w1 elk", "bat w1", "bat w1 owl", "bat w1 owl", "w1 elk", "w1 elk", "w1 elk"]
    corpus = ds.tokenize(pd.DataFrame({"text": texts, "side": list("aaabbbabb")}))
    with pytest.warns(UserWarning) as caught:
        found = ds.change(SPACE, corpus, ["zebra", "owl", "elk", "bat"], "side").set_index("term")
    assert "matches 'zebra'" in str(caught[0].message) and "for 'elk', 'owl':" in str(caught[1].message)
    assert found.change.isna().to_dict() == {"bat": False, "elk": False, "owl": True, "zebra": True}
    assert list(found.index[2:]) == ["owl", "zebra"] and list(found.low.dropna().index) == ["bat"]


def test_bad_arguments_name_the_fix():
    corpus = one_word_uses(range(6), list("aaabbb"), list("xyzxyz"))
    with pytest.raises(KeyError, match="did you mean 'bat'"):
        ds.change(SPACE, corpus, "batt", "side")
    with pytest.raises(ValueError, match="3 values"):
        ds.change(SPACE, corpus, "bat", "speaker")
    with pytest.raises(ValueError, match="combined, means, pairs"):
        ds.change(SPACE, corpus, "bat", "side", measure="apd")
    with pytest.raises(ValueError, match="empty"):
        ds.change(SPACE, corpus, [], "side")
    with pytest.raises(TypeError, match="Space"):
        ds.change("distilbert", corpus, "bat", "side")


def test_the_unit_comes_from_the_data():
    corpus = one_word_uses(range(24), ["a"] * 12 + ["b"] * 12, np.repeat(list("uvwxyz"), 4))
    found = ds.change(SPACE, corpus, "bat", "side")
    assert found.change[0] == approx(by_plain_loops(corpus.documents, "combined"))
    assert found.attrs["unit"] == "speaker" and "unit was 'speaker'" in ds.methods(found)


def test_one_file_a_group_is_ranked_without_intervals(tmp_path):
    for name, words in {"early": range(8), "late": range(8, 16)}.items():
        (tmp_path / f"{name}.txt").write_text("".join(f"bat w{i}\n" for i in words))
    corpus = ds.read(tmp_path)
    with pytest.warns(UserWarning, match="too few units.*unit='document'"):
        found = ds.change(SPACE, corpus, "bat", "file")
    by_document = ds.change(SPACE, corpus, "bat", "file", unit="document")
    assert found.change[0] == by_document.change[0] and by_document.low.notna().all()
    assert found[["low", "high"]].isna().all(axis=None) and "interval" not in ds.methods(found)
