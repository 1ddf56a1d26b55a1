"""`expand` grows seeds into a dictionary."""

import numpy as np
import openpyxl
import pandas as pd
import pytest
from helpers import topics, zipf_documents
from numpy.testing import assert_allclose

import distsim as ds

CORPUS = ds.tokenize(zipf_documents(0))
SEEDS = {"one": ["w3", "w9", "w14"], "two": ["w5", "w11"], "three": ["w7"]}


def plain_lists(space, seeds, k):
    """The definition, a word at a time."""
    rows = {word: vector / (np.linalg.norm(vector) or 1) for word, vector in space.to_frame().iterrows()}
    center = np.mean(list(rows.values()), axis=0)
    means = {name: np.mean([rows[word] for word in words], axis=0) - center for name, words in seeds.items()}
    lists = {}
    for name, words in seeds.items():
        scores, new = {}, []
        for word, row in rows.items():
            cosines = {other: row @ mean / np.linalg.norm(mean) for other, mean in means.items()}
            own = cosines.pop(name)
            rival = max([0, *cosines.values()])
            scores[word] = (own - rival / 4) * CORPUS.frequencies[word] / (CORPUS.frequencies[word] + 20)
            if own > rival and not any(word in each for each in seeds.values()):
                new.append(word)
        lists[name] = {word: scores[word] for word in words + sorted(new, key=scores.get, reverse=True)[:k]}
    return lists


@pytest.mark.parametrize("options", [{}, {"dims": 6}, {"raw": True}], ids=str)
@pytest.mark.parametrize("k", [3, 100])
def test_the_lists_follow_the_definition(options, k):
    space = ds.build(CORPUS, **options)
    table = ds.expand(space, SEEDS, k=k)
    assert list(table) == ["concept", "word", "score", "support"] and table.word.is_unique
    for name, scores in plain_lists(space, SEEDS, k).items():
        rows = table[table.concept == name]
        assert list(rows.word) == sorted(scores, key=scores.get, reverse=True)
        assert_allclose(rows.score, [scores[word] for word in rows.word])
        if name == "three":
            assert rows.support.isna().all()
            continue
        fewer = [SEEDS | {name: [word for word in SEEDS[name] if word != seed]} for seed in SEEDS[name]]
        lists = [plain_lists(space, seeds, k)[name] for seeds in fewer]
        assert_allclose(rows.support, [np.mean([word in each for each in lists]) for word in rows.word])


def test_a_topic_is_found_and_a_word_of_both_goes_to_one_at_most():
    space = ds.build(ds.tokenize(topics(0, 200)))
    table = ds.expand(space, {"caves": ["cave0", "cave1"], "games": ["game0", "game1"]}, k=10)
    assert set(table.word[table.concept == "games"]) == {f"game{i}" for i in range(12)}
    assert "games: 'game0', 'game1'" in ds.methods(table) and "f / (f + 20)" in ds.methods(table)
    assert ds.expand(space, table, k=5).word.is_unique


def test_one_concept_in_any_form():
    space = ds.build(CORPUS, dims=6)
    table = ds.expand(space, {"w3": ["w3", "w9"]})
    for seeds in (["w3", "w9", "w9"], iter(["w3", "w9"]), pd.Series(["w3", "w9"]), {"w3": 2, "w9": 2}):
        pd.testing.assert_frame_equal(ds.expand(space, seeds), table)
    assert set(ds.expand(space, {"space": "w3", "seeds": "w9"}).concept) == {"space", "seeds"}
    chosen = ds.expand(ds.build(CORPUS, dims=6, targets=table.word[:5].tolist() + ["w3", "w9"]), ["w3", "w9"])
    assert_allclose(chosen.score[:5], table.score[:5])


@pytest.mark.parametrize(
    ("seeds", "error", "message"),
    [
        ({"a": ["w1", "w2"], "b": ["w2"]}, ValueError, "'w2' cannot be a seed of two"),
        ({"a": ["nonesuch"], "b": ["neither"]}, KeyError, "nonesuch.*neither"),
        ({"a": ["w1"], "b": []}, ValueError, "at least one word"),
        ([], ValueError, "at least one word"),
        ({}, ValueError, "at least one word"),
        (pd.DataFrame({"word": ["w1"]}), ValueError, "columns concept and word"),
    ],
)
def test_bad_seeds_are_refused(seeds, error, message):
    with pytest.raises(error, match=message):
        ds.expand(ds.build(CORPUS), seeds)


@pytest.mark.parametrize("name", ["words.xlsx", "words.csv"])
def test_the_table_comes_back_from_a_spreadsheet_as_a_dictionary(name, tmp_path):
    awkward = ["null", "true", "nan", "1990", "007", "3.10", "1,000", "über", "=sum", "-ism", "'tis"]
    vectors = [[1, i / 100] for i in range(len(awkward))] + [[0, 1], [0.1, 1], [0.2, 1]]
    space = ds.Space.from_matrix(vectors, [*awkward, "a", "b", "c"])
    table = ds.expand(space, {"odd": ["null", "true"], "plain": ["a"]})
    ds.export(table, tmp_path / name)
    lists = table.groupby("concept").word.agg(list).to_dict()
    assert ds.read_dictionary(tmp_path / name) == lists and set(lists["odd"]) == set(awkward)

    if name.endswith(".xlsx"):  # strike out the first word, and type one in
        book = openpyxl.load_workbook(tmp_path / name)
        book.worksheets[0].delete_rows(2)
        book.worksheets[0].append(["plain", "tax*"])
        book.save(tmp_path / name)
        assert ds.read_dictionary(tmp_path / name) == {"odd": lists["odd"][1:], "plain": [*lists["plain"], "tax*"]}


def test_the_command(run, write):
    ds.save(space := ds.build(CORPUS), "space.distsim")
    write("seeds.csv", "concept,word\none,w3\none,w9\ntwo,w5\n")
    for typed, seeds in [("w3 w9", ["w3", "w9"]), ("--dictionary seeds.csv", {"one": ["w3", "w9"], "two": ["w5"]})]:
        assert run(f"expand space.distsim {typed} -k 4 -o out.csv")[0] == 0
        assert pd.read_csv("out.csv").word.tolist() == ds.expand(space, seeds, k=4).word.tolist()
    assert "either" in run("expand space.distsim")[2][0]
