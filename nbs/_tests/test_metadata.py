"""Columns from file names and from the user's table. All text is made up."""

import pandas as pd
import pytest

import distsim as ds


def columns(corpus):
    return corpus.documents.drop(columns="file").to_dict("list")


@pytest.mark.parametrize(
    ("name", "pattern", "expected"),
    [
        ("1950_Green.txt", "{year}_{party}", {"year": 1950, "party": "Green"}),
        ("1950_New_Deal.TXT", "{Year}_{party}", {"year": 1950, "party": "New_Deal"}),
        ("deep/1950_St. Ives.txt", "{year}_{party}.txt", {"year": 1950, "party": "St. Ives"}),
        ("Cre\u0300me/007 (1950).txt", "{author}/{code} ({year})", {"author": "Crème", "code": "007", "year": 1950}),
        ("19500812-a-b.txt", "{year:4}{}-*-{part}", {"year": 1950, "part": "b"}),
        ("lane20131014a.txt", "{speaker}{year:4}*", {"speaker": "lane", "year": 2013}),
        ("lane20131014a.txt", "{speaker}{year:4d}*", {"speaker": "lane", "year": 2013}),
        ("lane7.txt", "{speaker}{turn:d}", {"speaker": "lane", "turn": 7}),
    ],
)
def test_names(write, tmp_path, name, pattern, expected):
    write(name, "owl\nelk")
    assert columns(ds.read(tmp_path, names=pattern)) == {key: [value] * 2 for key, value in expected.items()}


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("{year}_{party}", "does not fit 'notes.txt'"),
        ("year_party", "one or more columns"),
        ("{a}_{a}", "each once"),
        ("{a}{b}", "where {b} starts"),
        ("{year", "stray brace"),
    ],
)
def test_bad_names(write, tmp_path, pattern, message):
    write("1950_Green.txt", "owl"), write("notes.txt", "elk")
    with pytest.raises(ValueError, match=message):
        ds.read(tmp_path, names=pattern)


@pytest.mark.parametrize("heading", ["file", "Filename", "file name", "letter"])
@pytest.mark.parametrize("keys", ["old/001.txt 1.10.txt", "old/001 1.10", "001.txt 1.10.txt", "001 1.10"])
def test_a_table_names_files_in_its_own_way(write, tmp_path, heading, keys):
    write("old/001.txt", "owl"), write("1.10.txt", "elk")
    first, second = keys.split()
    table = write("about.csv", f"year,{heading}\n1900,{first}\n1950,{second}\n1,\n2,\n")
    assert columns(ds.read(tmp_path, metadata=table)) == {"year": [1950, 1900]}


def test_a_table_from_stata(write, tmp_path):
    write("007.txt", "owl")
    pd.DataFrame({"filename": ["007"], "code": ["12"]}).to_stata(tmp_path / "about.dta", write_index=False)
    assert columns(ds.read(tmp_path, metadata=tmp_path / "about.dta")) == {"code": ["12"]}


@pytest.mark.parametrize(("content", "message"), [("file,year\n", "no rows"), ("file,year\na,1,2", "3 fields")])
def test_a_table_that_cannot_be_used(write, content, message):
    with pytest.raises(ValueError, match=f"metadata: about.csv.*{message}"):
        ds.read(write("a.txt", "owl"), metadata=write("about.csv", content))


def test_a_short_name_must_mean_one_file(write, tmp_path):
    write("a/x.txt", "owl"), write("b/x.txt", "elk")
    with pytest.raises(ValueError, match="no row for the file 'a/x.txt', 'b/x.txt'"):
        ds.read(tmp_path, metadata=pd.DataFrame({"file": ["x"], "year": [1900]}))


def test_key(write, tmp_path):
    write("1.txt", "owl"), write("2.txt", "elk")
    table = pd.DataFrame({"number": [2.0, 1.0], "wave": [1, 2]})
    with pytest.raises(ValueError, match="'number', 'wave'.*key="):
        ds.read(tmp_path, metadata=table)
    for given in (table, table.set_index("number")):
        assert columns(ds.read(tmp_path, metadata=given, key="Number")) == {"wave": [2, 1]}
    with pytest.raises(ValueError, match="key='id' is not a column"):
        ds.read(tmp_path, metadata=table, key="id")
    with pytest.raises(ValueError, match="pass metadata= too"):
        ds.read(tmp_path, key="id")


def test_a_key_may_be_a_column_of_the_documents(write):
    path = write("a.csv", "speaker,text\nash,owl\n,bat\nelm,elk\nash,yak")
    table = pd.DataFrame({"speaker": ["elm", "ash"], "party": ["Blue", "Green"]})
    parties = ds.read(path, metadata=table, key="speaker").documents.party
    assert parties.fillna("none").tolist() == ["Green", "none", "Blue", "Green"]
    with pytest.raises(ValueError, match="no row for the speaker 'ash'"):
        ds.read(path, metadata=table[:1], key="speaker")


def test_the_users_facts_replace_a_readers_but_not_a_tables(write):
    table = pd.DataFrame({"file": ["a"], "year": [1900]})
    assert columns(ds.read(write("a.vrt", '<doc year="1950">\nowl\n</doc>'), metadata=table)) == {"year": [1900]}
    with pytest.raises(ValueError, match="both have the column 'year'"):
        ds.read(write("a.csv", "year,text\n1950,owl"), metadata=table)
