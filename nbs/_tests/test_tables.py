"""Tables as people and programs save them. All text is made up."""

import json
import zipfile

import openpyxl
import pandas as pd
import pytest

import distsim as ds
from distsim._reading.ratings import read_pairs, read_questions
from distsim._reading.tables import read_table

QUESTIONS = "How old are you?,Tell us about your day\n"
IMPORT_IDS = '"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"\n'


def table_of(corpus):
    return corpus.documents.drop(columns="file").assign(text=corpus.texts).to_dict("list")


@pytest.mark.parametrize(
    "content",
    [
        "Survey 2021\n\nage,text\n30,owl\n41,elk",
        "Survey, wave 2\n\nage;text\n30;owl\n41;elk",
        "Survey 2021,\n,\nage,text\n30,owl\n41,elk",
        "Survey\nSource: made up\nage\ttext\n30\towl\n41\telk",
        "# Exported: 1, 2, 3\n# Source: none\nage,text\n30,owl\n41,elk",
        "```csv\nage,text\n30,owl\n41,elk\n```",
        f"age,text\n{QUESTIONS}{IMPORT_IDS}30,owl\n41,elk",
        f"age,text\n{QUESTIONS}30,owl\n41,elk",
        "age,text\nResponse,Open-Ended Response\n30,owl\n41,elk",
        "Age,Text\nage ,text\n30,owl\n41,elk",
        "age,text\n30,owl\nage,text\n41,elk",
        "text,age\nowl,30\nelk,41\nTotal,71",
    ],
    ids=range(12),
)
def test_rows_that_are_no_data(write, content):
    path = write("a.csv", content)
    assert table_of(ds.read(path)) == {"age": [30, 41], "text": ["owl", "elk"]}
    assert ds.count(ds.scan(path), window=1).vocabulary.n_documents == 2


def test_rows_that_only_look_like_headers(write):
    path = write("a.csv", "type,body\ntext,owl\nimage,elk")
    with pytest.raises(ValueError, match="line 1 or on line 2.*text="):
        ds.read(path)
    assert ds.read(path, text="body").texts.tolist() == ["owl", "elk"]
    assert len(ds.read(write("b.csv", "age,text\n30,How are you?\n41,elk"))) == 2
    assert ds.read(write("c.csv", "speech\nowl\ntext\nelk")).texts.tolist() == ["owl", "text", "elk"]
    assert ds.read(write("d.csv", "text\nowl, elk; bat\nTotal")).texts.tolist() == ["owl, elk; bat", "Total"]


def test_a_title_in_a_workbook_and_above_metadata(write, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Data")
    for row in [["Survey"], [], [None, "age", "text"], [None, 30, "owl"]]:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert table_of(ds.read(tmp_path / "a.xlsx")) == {"age": [30], "text": ["owl"]}
    for heading in ("file", "letter"):
        about = write("about.csv", f"Letters\n\n{heading};year\na;1950\nb;1960")
        assert ds.read(write("a.txt", "owl"), metadata=about).documents.year.tolist() == [1950]


def test_no_header(write):
    long_text = "owl, " * 500
    path = write("a.csv", f'pos,"{long_text}"\nneg,elk')
    with pytest.raises(ValueError, match=r"columns=\['label', 'text'\]") as error:
        ds.read(path)
    assert len(str(error.value)) < 200
    assert table_of(ds.read(path, columns=["label", "text"])) == {"label": ["pos", "neg"], "text": [long_text, "elk"]}
    assert list(ds.read(path, columns="_ text").documents) == ["file"]

    path = write("b.csv", "The owl flew off.\nThe elk, too")
    with pytest.raises(ValueError, match=r"header or a text; pass columns=\['text'\]"):
        ds.read(path)
    assert ds.read(path, columns=["text"]).texts.tolist() == ["The owl flew off.", "The elk, too"]


@pytest.mark.parametrize("row", ["{}\t1", "1\t{}"])
def test_quotation_marks_in_tsv(write, row):
    texts = ['"owl', "elk", 'bat"', '"yak" said it', '"jay']
    assert ds.read(write("a.tsv", "\n".join(map(row.format, ["text", *texts])))).texts.tolist() == texts
    texts = ["owl\n\nelk", 'a "bat"', "yak\tjay", "end"]
    pd.DataFrame({"text": texts, "n": 1})[row.format("text").replace("1", "n").split()].to_csv(
        path := write("b.tsv", ""), sep="\t", index=False
    )
    assert ds.read(path).texts.tolist() == texts


def test_a_point_between_semicolons(write):
    assert ds.read(write("a.csv", "text;pay\nowl;1.200\nelk;950")).documents.pay.tolist() == ["1.200", "950"]
    assert ds.read(write("a.csv", "text,pay\nowl,1.200\nelk,950")).documents.pay.tolist() == [1.2, 950]
    both = ds.read(write("a.csv", "text;pay;rate\nowl;1.200;1,3\nelk;950;7,25")).documents
    assert (both.pay.tolist(), both.rate.tolist()) == ([1200, 950], [1.3, 7.25])
    assert ds.read(write("a.csv", "text;rate\nowl;1,3")).documents.rate.tolist() == [1.3]


@pytest.mark.parametrize("options", [{}, {"text": "data.text"}])
def test_records_in_a_list(write, options):
    pages = [
        {"data": [{"id": "1", "text": "owl"}, {"id": "2", "text": "elk"}], "page": 1, "meta": {"next": "x"}},
        {"data": {"id": "3", "text": "bat"}, "page": 2},
    ]
    corpus = ds.read(write("a.jsonl", "\n".join(map(json.dumps, pages))), **options)
    assert table_of(corpus) == {"page": [1, 1, 2], "id": [1, 2, 3], "text": ["owl", "elk", "bat"]}


@pytest.mark.parametrize("indent", [None, 2])
def test_json(write, tmp_path, indent):
    records = [{"n": 1, "text": "owl"}, {"n": 2, "text": "elk"}]
    for whole in (records, {"posts": records}):
        assert table_of(ds.read(write("a.json", json.dumps(whole, indent=indent)))) == pd.DataFrame(records).to_dict(
            "list"
        )
    with pytest.raises(ValueError, match=r"folder/\*.json"):
        ds.read(tmp_path)


def test_levels_in_parquet(tmp_path):
    levels = pd.Categorical(["high", "low", None, "mid"], ["low", "mid", "high"], ordered=True)
    pd.DataFrame({"text": "owl", "dose": levels}).to_parquet(tmp_path / "a.parquet", row_group_size=2)
    pd.testing.assert_series_equal(ds.read(tmp_path / "a.parquet").documents.dose, pd.Series(levels, name="dose"))


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_an_export_reads_back(tmp_path, name):
    table = pd.DataFrame({"word": ["=1+1", "-ish", "@owl", "+1 more", "null", "crème"], "score": [-0.5, 1, 2, 3, 4, 5]})
    table.attrs["method"] = "Made up."
    ds.export(table, tmp_path / name)
    back = read_table(tmp_path / name)
    assert back.to_dict("list") == table.to_dict("list") and back.index.tolist() == [2, 3, 4, 5, 6, 7]


def test_a_dictionary_from_expand_after_editing(write):
    edited = (
        "\ufeffconcept;word;score;support\r\npets;cat;0,5;1\r\npets;;0,4;1\r\npets;'-ish;0,1;0\r\ncars ;van;;\r\n;;;"
    )
    assert ds.read_dictionary(write("a.csv", edited)) == {"pets": ["cat", "-ish"], "cars": ["van"]}


def test_a_column_of_zeros_and_ones_in_a_dictionary(write):
    every_pair = "word,category,is\nsun,joy,1\nsun,fear,0\nwolf,joy,0\nwolf,fear,1"
    assert ds.read_dictionary(write("a.csv", every_pair)) == {"joy": ["sun"], "fear": ["wolf"]}
    with pytest.raises(ValueError, match="'keep' holds 0 and 1"):
        ds.read_dictionary(write("a.csv", "word,concept,keep\nsun,joy,1\nwolf,fear,0"))


def test_too_many_columns(write):
    with pytest.raises(ValueError, match="limit of 50,000"):
        ds.read(write("a.csv", "text," + ",".join(f"c{n}" for n in range(50_000)) + "\nowl"))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ('<row r="9999999999"><c r="A9999999999"><v>1</v></c></row>', "far outside"),
        ("".join(f'<row r="{n}"><c r="XFD{n}" s="0"/></row>' for n in range(3, 2000)), "far outside"),
        (" " * 30_000_000, "200 times its size"),
        ("<row>", "damaged"),
    ],
    ids=range(4),
)
def test_a_small_workbook_that_is_huge_inside(tmp_path, rows, message):
    pd.DataFrame({"text": ["owl"]}).to_excel(tmp_path / "plain.xlsx", index=False)
    with (
        zipfile.ZipFile(tmp_path / "plain.xlsx") as plain,
        zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as changed,
    ):
        for name in plain.namelist():
            changed.writestr(name, plain.read(name).replace(b"</sheetData>", rows.encode() + b"</sheetData>"))
    with pytest.raises(ValueError, match=message):
        ds.read(tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    "content",
    [
        "Ratings 2021\n\nword1,word2,score\nowl,crème,3.5\ntotal,elk,-1\nTotal,,2.5",
        "Pair,,Value\nword1,word2,score\n,,1 to 9\nowl,crème,3.5\ntotal,elk,-1",
        "```\nOur ratings\nowl\tcre\u0300me\t３．５\ntotal\telk\t−1\n```",
        "score;word2;word1\n3,5;crème;owl\n-1;elk;total",
    ],
    ids=range(4),
)
def test_ratings_as_people_save_them(write, tmp_path, content):
    expected = pd.DataFrame({"a": ["owl", "total"], "b": ["crème", "elk"], "human": [3.5, -1]})
    pd.testing.assert_frame_equal(read_pairs(write("a.csv", content), "utf-8")[1], expected)
    expected.to_excel(tmp_path / "a.xlsx", index=False, startrow=2)
    pd.testing.assert_frame_equal(read_pairs(tmp_path / "a.xlsx", "utf-8")[1], expected)


@pytest.mark.parametrize("content", ["A,B,C,D,note\nman,woman,king,queen,", "man,woman,king,queen"])
def test_analogies_in_a_table(write, content):
    assert read_questions(write("a.csv", content), "utf-8").loc[:, "a":"d"].values.tolist() == [
        ["man", "woman", "king", "queen"]
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "word,0,1\nnull,0.5,2\nelk,-1,0"),
        ("a.csv", '"";"word";"V1";"V2"\n"1";"null";0,5;2\n"2";"elk";-1;0'),
        ("a.csv", "null,0.5,2\nelk,-1,0"),
        ("a.tsv", "word\t0\t1\nnull\t0.5\t2\nelk\t-1\t0"),
        ("a.tsv", "2 2\nnull\t0.5\t2\nelk\t-1\t0"),
    ],
    ids=range(5),
)
def test_vectors_in_a_table(write, name, content):
    space = ds.read_vectors(write(name, content))
    assert list(space) == ["null", "elk"] and space.matrix.tolist() == [[0.5, 2], [-1, 0]]


def test_a_table_that_holds_no_vectors(write):
    for content, cause in [("v1,v2\n0.5,2", "no words"), ("word,context,score\nowl,elk,1", "row for each cell")]:
        with pytest.raises(ValueError, match=cause):
            ds.read_vectors(write("a.csv", content))


@pytest.mark.parametrize(
    ("header", "options", "name"),
    [
        ("", {}, "column_2"),
        ("Post\tMood\n", {}, "mood"),
        ("text\tmood\n", {}, "mood"),
        ("", {"columns": ["text", "mood"]}, "mood"),
    ],
)
def test_labels_in_a_text_file_are_no_words(write, header, options, name):
    texts = ['"Owls are wise', "Elk are slow", "Bats are quick"]
    path = write("a.txt", header + "".join(f"{text}\tPOS\n" for text in texts))
    assert table_of(ds.read(path, **options)) == {name: ["POS"] * 3, "text": texts}
    assert "pos" not in ds.count(ds.scan(path, **options)).words
    assert "pos" in ds.read(path, format="text").frequencies


def test_a_stray_tab_belongs_to_the_text(write):
    path = write("a.txt", "7\tOwls are wise\tPOS\n" * 50 + "8\tElk\tare slow\tNEG\nbats")
    corpus = ds.read(path)
    assert corpus.texts[-2:].tolist() == ["Elk\tare slow", "bats"] and corpus.documents.column_3[50] == "NEG"


@pytest.mark.parametrize("line", ["\tOwls are wise\n", "Owls are wise\tEulen sind klug\n"])
def test_other_tabs_make_no_table(write, line):
    assert list(ds.read(write("a.txt", line * 5)).documents) == ["file"]


def test_a_stream_that_starts_with_a_notice(write):
    with pytest.warns(UserWarning, match="left out 1 of the records"):
        assert ds.read(write("a.jsonl", '{"delete": {"id": 1}}\n{"text": "owl"}')).texts.tolist() == ["owl"]
