"""A table of lines as a term. All the texts are made up."""

from pathlib import Path

import pandas as pd
import pytest

import distsim as ds
from distsim._text.terms.places import document_ids, listed_documents
from distsim._uses.uses import find_uses, listed_uses, uses_by_name

POSTS = pd.DataFrame(
    {
        "text": ["The river bank fell", "A bank loan from a bank", "Same bank", "No such word", "Same bank"],
        "year": [1, 2, 3, 4, 5],
    }
)
CORPUS = ds.tokenize(POSTS)
LINES = ds.concordance(CORPUS, "bank")


def found(corpus, term):
    lines = ds.concordance(corpus, term, width=1)
    return list(zip(lines.year, lines.left))


def test_any_rows_in_any_order_are_their_uses():
    picked = LINES.iloc[[4, 2, 2]]
    assert found(CORPUS, picked) == found(CORPUS, picked.use) == [(2, "a "), (5, "Same ")]
    assert listed_uses(CORPUS, picked.use).starts.tolist() == [16, 9, 9]
    assert found(CORPUS, [picked, "river"]) == [(1, "The "), (2, "a "), (5, "Same ")]
    assert CORPUS.merge({"shore": LINES[:1]}).frequencies[["shore", "bank"]].tolist() == [1, 4]
    assert found(CORPUS, ds.concordance(CORPUS, "bank", near="loan", window=1)) == [(2, "A ")]


def test_two_tables_are_two_terms():
    named = uses_by_name(CORPUS, [LINES[:2], LINES[3:]])
    assert {name: uses.documents.tolist() for name, uses in named.items()} == {
        "2 lines of bank": [0, 1],
        "2 lines of bank (2)": [2, 4],
    }


def test_lines_hold_wherever_their_documents_are(tmp_path):
    ds.save(CORPUS[[4, 1]], tmp_path / "part")
    joined = ds.tokenize(POSTS, phrases=["a bank loan"])
    for corpus in (ds.load(tmp_path / "part"), CORPUS.merge(["bank loan"]), CORPUS.assign(x=1), joined):
        assert sorted(found(corpus, LINES.iloc[[4, 2]])) == [(2, "a "), (5, "Same ")]
    assert found(CORPUS, ds.concordance(CORPUS[3:], "bank")) == [(5, "Same ")]
    assert listed_documents(CORPUS[::-1], [*document_ids(CORPUS)[:2], LINES.use[4]]).tolist() == [4, 3, 0]


@pytest.mark.parametrize(
    ("corpus", "cause"),
    [
        (ds.tokenize(["A bank", "Another bank"]), "come from another corpus"),
        (CORPUS[:3], "1 of 5 lines .* dropped"),
        (ds.tokenize(POSTS.iloc[::-1].reset_index(drop=True)), "another corpus"),
        (ds.tokenize(POSTS, tokenizer=lambda text: text.lower().split()[::-1]), "tokenized otherwise"),
        (CORPUS.merge(["river bank"]), "part of a phrase"),
    ],
)
def test_lines_that_do_not_fit_are_refused(corpus, cause):
    with pytest.raises(ValueError, match=cause):
        find_uses(corpus, LINES)


def test_copies_with_one_label_are_told_apart_or_refused():
    doubled = CORPUS + CORPUS.assign(year=9)
    last = ds.concordance(doubled, "bank")[-1:]
    assert found(doubled, last) == [(9, "Same ")]
    for other in (CORPUS, doubled[1:]):
        with pytest.raises(ValueError, match="another corpus"):
            find_uses(other, last)


def test_an_edited_cell_is_named():
    for cell in (None, "see above", LINES.use[1].replace("-1-1-", "-2-1-"), LINES.use[1].replace("-1-1-", "-99-1-")):
        with pytest.raises(ValueError, match="rows? '?1"):
            find_uses(CORPUS, LINES.assign(use=[LINES.use[0], cell, *LINES.use[2:]]))
    with pytest.raises(ValueError, match="whole documents"):
        find_uses(CORPUS, pd.DataFrame({"use": document_ids(CORPUS)}))
    with pytest.raises(KeyError, match="0 lines"):
        find_uses(CORPUS, LINES[:0])


@pytest.mark.parametrize("name", ["lines.csv", "lines.xlsx"])
def test_a_file_of_labelled_lines_is_no_dictionary(name, run):
    ds.save(CORPUS, "corpus")
    ds.export(LINES.iloc[[4, 2]].assign(label=["money", ""]), name)
    for term in (name, Path(name), [name], {"it": Path(name)}):
        assert found(CORPUS, term) == [(2, "a "), (5, "Same ")]
    assert ds.frequency(CORPUS, name)[["term", "count"]].values.tolist() == [["2 lines of bank", 2]]
    assert run(f"find corpus {name}")[1].split()[-2:] == ["bank", "2"]
    with pytest.raises(ValueError, match="holds lines"):
        ds.read_dictionary(name)
    with pytest.raises(FileNotFoundError, match="missing.csv"):
        find_uses(CORPUS, Path("missing.csv"))


def test_a_file_as_a_spreadsheet_saves_it(write):
    saved = f"\ufeffNote;Word; USE \r\n;bank;{LINES.use[4].upper()} \r\n;;\r\nok;bank;{LINES.use[2]}\r\n"
    assert found(CORPUS, write("a.csv", saved)) == [(2, "a "), (5, "Same ")]
    with pytest.raises(ValueError, match="row 5 "):
        find_uses(CORPUS, write("b.csv", saved + "new;bank;\r\n"))
    assert CORPUS.merge(write("c.csv", "term,concept,use\nbank,money,yes")).frequencies["money"] == 5


def test_documents_go_out_with_their_names():
    table = CORPUS.assign(Use=1).to_frame()
    assert list(table) == ["document", "year", "Use_metadata", "text", "use"]
    assert listed_documents(CORPUS, table.use[[4, 2]]).tolist() == [4, 2]


def test_near_gives_the_lines_of_the_default_space(sotu):
    corpus = sotu[sotu.documents.year > 1930]
    space = ds.build(corpus)
    lines = ds.concordance(corpus, "freedom", near="speech")
    assert len(lines) == ds.collocates(space, "freedom", k=None).set_index("context")["count"]["speech"]
    assert len(lines) > len(ds.concordance(corpus, "freedom", near="speech", window=2))
    for idle in ({"window": 2}, {"space": space}, {"near": "speech", "window": 2, "space": space}):
        with pytest.raises(ValueError, match="leave (it )?out"):
            ds.concordance(corpus, "freedom", **idle)
