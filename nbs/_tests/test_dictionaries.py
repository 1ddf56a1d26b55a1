"""Dictionary files, all made up."""

import json

import pandas as pd
import pytest

import distsim as ds

CONCEPTS = {"care": ["shelter*", "first aid", "no"], "harm": ["wound*", "first aid"]}
LIWC = "%\n1\tcare\n2\tharm\n%\nshelter*\t1\nwound*\t2\nfirst aid\t1\t2\nno\t1\n"
TABLE = "term,concept\nshelter*,care\nwound*,harm\nfirst aid,care\nfirst aid,harm\nno,care\n"
FILES = {
    "plain.dic": LIWC,
    "old-mac.DIC": "\ufeff" + LIWC.replace("\n", "\r"),
    "spaces.dic": "%\n01    care\n02    harm\n03 unused\n%\nshelter*  01\n\nwound* 2\nfirst aid 01 02 \nno\t\t01\nno 1",
    "from-a-sheet.dic": LIWC.replace("\n", "\t\t\r\n"),
    "block.yml": "care:\n  - shelter*\n  - first aid\n  - no\nharm: [wound*, \tfirst aid]\t# a note\n",
    "twice.yaml": "care: shelter*\nharm: [wound*, first aid]\ncare: [first aid, no]\nunused:\n",
    "plain.csv": TABLE,
    "titled.csv": "My concepts\n" + TABLE,
    "object.json": json.dumps(CONCEPTS),
    "named-otherwise.tsv": TABLE.replace("term,concept", "Word , Category").replace(",", "\t"),
}


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_concepts(write, name):
    assert list(ds.read_dictionary(write(name, FILES[name])).items()) == list(CONCEPTS.items())


def test_a_workbook_with_numbers_for_names(tmp_path):
    pd.DataFrame({"Concept": [1, 1], "Term": ["null", 1950]}).to_excel(tmp_path / "a.xlsx", index=False)
    assert ds.read_dictionary(tmp_path / "a.xlsx") == {"1": ["null", "1950"]}


def test_nested_names_are_joined(write):
    nested = {"wild.bird": ["owl"], "wild.deer.large": ["elk"], "tame": ["ox"]}
    assert ds.read_dictionary(write("a.yml", "wild:\n bird: [owl]\n deer:\n  - large: elk\ntame: [ox]")) == nested
    liwc = "%\n1\twild\n\t2\tbird\n\t3\tdeer\n\t\t4\tlarge\n5\ttame\n%\nowl\t2\nelk\t4\nox\t5"
    assert ds.read_dictionary(write("a.dic", liwc)) == nested


def test_a_tab_keeps_a_number_in_its_term(write):
    assert ds.read_dictionary(write("a.dic", "%\n1 a\n2 b\n%\nworld war 2\t1\n(:\t2\n7 2")) == {
        "a": ["world war 2"],
        "b": ["(:", "7"],
    }


@pytest.mark.parametrize("line", ["elk\t9", "elk", "(big) elk\t1", "elk\t(1)1/1"])
def test_what_is_left_out_is_named(write, line):
    with pytest.warns(UserWarning, match="line 5: .*elk"):
        assert ds.read_dictionary(write("a.dic", f"%\n1\tbird\n%\nowl\t1\n{line}")) == {"bird": ["owl"]}


def test_a_concept_typed_twice(write):
    with pytest.raises(ValueError, match="'FARMING' and 'farming.' differ only in case or punctuation"):
        ds.read_dictionary(write("a.csv", "term,concept\nfarm*,FARMING\nwheat,farming."))


def test_a_term_that_a_spreadsheet_ran_as_a_formula(write):
    with pytest.raises(ValueError, match="row 2: .*#NAME.*apostrophe"):
        ds.read_dictionary(write("a.csv", "term,concept\n#NAME?,suffix\nowl,bird"))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("spelling.dic", "2\nowl/S\nelk/S", "not a LIWC dictionary"),
        ("a.dic", "%\nbird\n%\nowl 1", "line 2: expected a number and a name"),
        ("a.dic", "%\n1 bird\n01 deer\n%\nowl 1", "line 3: two categories have the number 1"),
        ("a.dic", "%\n1 bird\n%\n", "has no terms"),
        ("a.txt", LIWC.replace("\t", " "), "should end in .dic"),
        ("a.yml", "suffix:\n  - *ism", "line 2: .*put quotes around"),
        ("a.yml", "- owl\n- elk", "'owl' is under no concept"),
        ("a.yml", "a: &a [owl, *a]", "alias"),
        ("a.yml", "", "has no terms"),
        ("a.csv", "term,concept\n,bird\n,deer", "the column 'term' is empty"),
        ("a.csv", "term,concept\nowl,bird\njay,", "'jay' has no concept"),
        ("a.csv", "owl,bird\nelk,deer", "needs the columns term and concept"),
    ],
)
def test_errors_name_the_cause(write, name, content, cause):
    with pytest.raises(ValueError, match=cause):
        ds.read_dictionary(write(name, content))


def test_row_numbers_and_notes_are_no_weights(write):
    path = write("a.csv", "id,term,concept,note\n0,owl,bird,common\n1,elk,deer,\n")
    assert ds.read_dictionary(path) == {"bird": ["owl"], "deer": ["elk"]}


def test_a_lemma_list_may_have_words_that_differ_only_in_an_apostrophe():
    fillers = [f"w{number}" for number in range(1000)]
    lemmas = pd.DataFrame({"term": ["wells", "we'll've", *fillers], "concept": ["well", "we'll", *fillers]})
    corpus = ds.tokenize(["wells we'll've", " ".join(fillers)])
    assert corpus.merge(lemmas).tokens[0] == ["well", "we'll"]
