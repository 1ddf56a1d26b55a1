import bz2
import gzip
import json
import lzma
import subprocess
import sys
import textwrap
import unicodedata
from pathlib import Path, PureWindowsPath

import openpyxl
import pandas as pd
import pytest
from helpers import cells, zipf_documents

import distsim as ds
from distsim._reading import plain_text
from distsim._reading.paths import distinct_names
from distsim._storage.writing import FileKind, replacing

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

CLEAN = 'year,text\n1900,owl crème\n1950,"bat, yak"\n'
JSON = '{"year": 1900, "text": "owl\u2028crème"}\n\n{"Text": "bat, yak", "Year": 1950}\n{"text": null}'
PAIRS = {("owl", "crème"): 1, ("crème", "owl"): 1, ("bat", "yak"): 1, ("yak", "bat"): 1}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *[("a.txt", f"owl crème{end}bat yak") for end in ("\n", "\r\n", "\r", "\n \n\n")],
        ("A.TXT", "\ufeffowl\xa0cre\u0300me\nbat\x0cyak\n"),
        *[
            (f"a.txt.{e}", m.compress("owl crème\nbat yak".encode()))
            for e, m in [("GZ", gzip), ("bz2", bz2), ("xz", lzma)]
        ],
    ],
    ids=range(8),
)
def test_plain_text(write, name, content):
    corpus = ds.read(write(name, content))
    assert cells(ds.count(corpus)) == PAIRS and corpus.documents.to_dict("list") == {"file": [name, name]}


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.csv", CLEAN, {}),
        ("a.CSV", "\ufeff" + CLEAN.replace("\n", "\r\n"), {}),
        ("a.csv", unicodedata.normalize("NFD", CLEAN).replace("\n", "\r"), {}),
        ("a.csv", ";\n Year ;TEXT\xa0\n1900;owl crème\n;\n\n 1950 ;bat, yak", {}),
        ("a.csv", "sep=;\nyear;text\n1900;owl crème\n1950;bat, yak", {}),
        ("a.csv", 'year, text,,\n1900, "owl\ncrème",,\n1950, "bat, yak"\n1999,', {}),
        ("a.tsv", "year\ttext\n1900\towl crème\n1950\tbat, yak", {}),
        ("a.tsv", 'year\ttext\n1900\t"owl" crème\n1950\t"bat yak', {"quotes": False}),
        ("a.csv", "Made-up speeches\n\n" + CLEAN, {"skip_rows": 2}),
        ("a.csv", CLEAN.replace("text", "Speech"), {"text": "speech"}),
        ("a.csv", CLEAN.encode("utf-16"), {"encoding": "utf-16"}),
        ("a.csv.gz", gzip.compress(CLEAN.encode()), {}),
        ("a.jsonl", JSON, {}),
    ],
    ids=range(13),
)
def test_tables_as_people_save_them(write, name, content, options):
    corpus = ds.read(write(name, content), **options)
    assert cells(ds.count(corpus)) == PAIRS
    assert corpus.documents.to_dict("list") == {"file": [name, name], "year": [1900, 1950]}


def test_parquet_and_xlsx(tmp_path):
    frame = pd.DataFrame({"Year": [1900, 1950, 1], "text": ["owl crème", "bat yak", None]}, [5, 3, 9])
    frame.to_parquet(tmp_path / "a.parquet")
    frame.to_excel(tmp_path / "a.xlsx", index=False)
    with pd.ExcelWriter(tmp_path / "b.xlsx") as book:
        frame.head(1).to_excel(book, sheet_name="notes")
        frame.to_excel(book, sheet_name="data", index=False, startrow=2)
    with pytest.raises(ValueError, match="'notes', 'data' with sheet="):
        ds.read(tmp_path / "b.xlsx")
    for name, options in [("a.parquet", {}), ("a.xlsx", {}), ("b.xlsx", {"sheet": "data"})]:
        corpus = ds.read(tmp_path / name, **options)
        assert cells(ds.count(corpus)) == PAIRS
        assert corpus.documents.to_dict("list") == {"file": [name, name], "year": [1900, 1950]}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"one\ntwo\ncaf\xe9\n", "line 3.*encoding="),
        ("a.txt", b"one\n" * 9000 + b"\xe9\n", "line 9001.*encoding="),
        ("a.txt", "owl".encode("utf-16-le"), "encoding="),
        ("a.txt", " \n", "empty"),
        ("a.txt", "?!", "no words"),
        ("a.txt.gz", gzip.compress(b"owl " * 99)[:-9], "damaged"),
        ("a.csv", 'text\n"open\ntwo\nthree', "line 2.*quote.*quotes=False"),
        ("a.csv", "year,text\n1900,owl, elk", "line 2: 3 fields"),
        ("a.csv", "year,text\n1900,owl\nelk", "line 3: 1 field"),
        ("a.csv", "Speeches\nyear;speech\n1900;owl", "'year', 'speech' with text="),
        ("a.csv", "year,speech\n1900,owl", "'year', 'speech' with text="),
        ("a.csv", "text,Text\nowl,elk", "several columns"),
        ("a.jsonl", '{"text": "owl"}\n{"text": ', "line 2: not JSON"),
        ("a.jsonl", '{"text": ["owl"]}', "list"),
        ("a.jsonl", '{"year": 1950}\n{"year": 1960, "body": "owl"}', "only 'year'.*text="),
        ("a.parquet", "owl", "damaged"),
        ("a.xlsx", "owl", "damaged"),
        ("a.pdf", "%PDF", "damaged"),
        ("a.docx", "owl", "damaged"),
        ("a.xml", "<a>\n<b></a>", "not well-formed.*line 2"),
        ("a.html", "<script>owl</script>", "no running text"),
        ("a.html", b"<p>caf\xe9", "encoding="),
        ("a.rtf", "{\\rtf1 owl}", "save it as .docx"),
        ("a.json", "[]", "no words"),
        ("a.txt.zst", zstd.compress(b"owl " * 99)[:-3], "damaged"),
        ("a.txt.zst", "owl elk bat", "damaged"),
        ("a.jsonl", '{"data": {"body": "owl"}}', "data.text"),
        ("a.jsonl", '{"text": "owl", "a": ' + "[" * 100_000, "(100 levels|not JSON)"),
    ],
    ids=range(28),
)
def test_errors_name_the_file_and_the_cause(write, name, content, message):
    with pytest.raises((ValueError, OSError), match=f"{name}.*{message}"):
        ds.read(write(name, content))


def test_words_do_not_become_missing(write, tmp_path):
    ds.save(ds.read(write("a.csv", "text\nnull\nnan\nNA\nNone\n007\ntrue")), tmp_path / "saved")
    assert list(ds.load(tmp_path / "saved").frequencies.index) == ["007", "na", "nan", "none", "null", "true"]


def test_long_cells_and_lines(write):
    assert ds.read(write("a.csv", "text\n" + "owl " * 50_000)).frequencies["owl"] == 50_000
    counts = ds.count(ds.read(write("a.txt", "cormorant pelicans " * 5_300_000)), window=1)
    assert counts.total == 2 * (10_600_000 - 1)


def test_metadata_types(write):
    rows = "text,n,id,zip,x,ok,land\na,1,1234567890123456789,02139,1.5,TRUE,NA\nb,NA,,10001,2,false,FR"
    assert ds.read(write("a.csv", rows)).documents.iloc[0].tolist() == [
        "a.csv",
        1,
        1234567890123456789,
        "02139",
        1.5,
        True,
        "NA",
    ]
    quoted = write("a.jsonl", '{"text": "a", "year": "1950", "zip": "02139"}\n{"text": "b", "year": 1960, "zip": "1"}')
    assert ds.read(quoted).documents[["year", "zip"]].to_dict("list") == {"year": [1950, 1960], "zip": ["02139", "1"]}
    assert ds.read(write("b.csv", "file,text\nmine,owl")).documents.file.tolist() == ["mine"]


def test_folders_and_globs(write, tmp_path):
    for name in ("b/x.txt", "a/x.txt", "a/.hidden.txt", ".git/y.txt", "a/[1].txt"):
        write(name, "owl")
    assert list(ds.read(tmp_path).documents.file) == ["a/[1].txt", "a/x.txt", "b/x.txt"]
    assert list(ds.read(tmp_path / "**" / "x.txt", tmp_path / "a/x.txt").documents.file) == ["a/x.txt", "b/x.txt"]
    assert list(ds.read([tmp_path / "b", tmp_path / "a/x.txt"]).documents.file) == ["b/x.txt", "a/x.txt"]
    assert len(ds.read(tmp_path / "a/[1].txt")) == 1
    write("b/cover.png", "x"), write("b/empty.txt", "")
    with pytest.warns(UserWarning, match="cover.png"), pytest.warns(UserWarning, match="empty.txt"):
        ds.read(tmp_path)
    with pytest.raises(FileNotFoundError, match="nothing"):
        ds.read(tmp_path / "nothing*")


def test_metadata_join(write, tmp_path):
    write("a.txt", "owl"), write("cre\u0300me.txt", "elk")
    table = write("about.csv", "File;Year\ncrème.txt;1950\na.txt;1900\nspare.txt;1")
    assert ds.read(tmp_path, metadata=table).documents.year.tolist() == [1900, 1950]
    for names, message in [(["a.txt"], "no row.*crème.txt"), (["a.txt", "a.txt"], "repeats.*a.txt")]:
        with pytest.raises(ValueError, match=message):
            ds.read(tmp_path / "*.txt", metadata=pd.DataFrame({"file": names}))


def test_wrapped_books(write):
    paragraphs = [textwrap.fill(" ".join(sum(zipf_documents(seed, 20), [])), 70) for seed in range(3)]
    path = write("book.txt", "\n\n".join(paragraphs))
    assert [len(ds.read(path, split=split)) for split in ("auto", "paragraph", "file")] == [3, 3, 1]


def test_forum_dumps(write):
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 10})
    packed = packer.compress(JSON.replace("ext", "itle").encode()) + packer.flush()
    packed = packed[:5] + bytes([(31 - 10) << 3]) + packed[6:]  # the frame header now declares a 2 GB window
    with pytest.raises(zstd.ZstdError, match="memory"):
        zstd.decompress(packed)
    for name in ("a.jsonl.zst", "RC_2020-01.zst"):
        for verb in (ds.read, ds.scan):
            assert cells(ds.count(verb(write(name, packed), text="title"))) == PAIRS
    with pytest.raises(ValueError, match="format='jsonl'"):
        ds.read(write("RC_2020-01.zst", packed))


@pytest.mark.parametrize(("suffix", "module"), [("xz", lzma), ("bz2", bz2), ("gz", gzip), ("zst", zstd)])
def test_several_streams(write, suffix, module):
    first, second = module.compress(b"owl elk\n" * 30_000), module.compress(b"bat yak\n")
    paddings = [b""] if suffix == "zst" else [b"", bytes(4), bytes(70_000)]
    for padding in paddings:
        corpus = ds.read(write(f"a.txt.{suffix}", first + padding + second + padding))
        assert corpus.frequencies.to_dict() == {"elk": 30_000, "owl": 30_000, "bat": 1, "yak": 1}
    for damaged in (b"?" + second[1:], second[:3], second[:-3]):
        with pytest.raises(OSError, match=f"a.txt.{suffix} is damaged"):
            ds.read(write(f"a.txt.{suffix}", first + damaged))


def test_nested_fields(write):
    records = [{"Data": {"text": "owl elk", "id": 1}}, {"data": None}, {"data.text": "bat", "data": {"text": "yak"}}]
    corpus = ds.read(write("a.jsonl", "\n".join(map(json.dumps, records))), text="data.text")
    assert corpus.texts.tolist() == ["owl elk", "bat"] and corpus.documents.id[0] == 1
    pd.DataFrame({"a": [{"b": {"c": "owl"}}, None]}).to_parquet(path := write("a.parquet", ""))
    corpus = ds.read(path, text="a.b.c")
    assert corpus.texts.tolist() == ["owl"] and list(corpus.documents) == ["file"]


def test_workbook_escapes_errors_and_notes(write):
    book = openpyxl.Workbook()
    book.active.append(["Read me: the text is on the next sheet"])
    data = book.create_sheet("Data")
    for row in [("n", "Speech"), (1, "owl_x000D_\nelk"), (2, "#N/A"), (3, "#NAME?"), ("#DIV/0!", "bat")]:
        data.append(row)
    book.save(path := write("a.xlsx", ""))
    corpus = ds.read(path, text="speech")
    assert corpus.texts.tolist() == ["owl\r\nelk", "bat"] and corpus.documents.n.tolist() == [1, pd.NA]
    assert ds.read(write("a.csv", "text\n#NAME?\nowl")).texts.tolist() == ["owl"]


def test_ragged_records_are_refused_and_wide_ones_are_not(write):
    path = write("a.jsonl", "\n".join(json.dumps({"text": "owl elk", f"k{i}": 1}) for i in range(1001)))
    with pytest.raises(ValueError, match="1,001 different fields.*ds.scan"):
        ds.read(path)
    assert ds.count(ds.scan(path)).total == 2002
    wide = json.dumps({"text": "owl"} | {f"k{i}": 1 for i in range(1001)})
    assert ds.read(write("b.jsonl", wide)).documents.shape == (1, 1002)


@pytest.mark.parametrize("nest", [lambda value: [value], lambda value: {"a": value}])
def test_deep_metadata(write, tmp_path, nest):
    values = [1]
    for _ in range(500):
        values.append(nest(values[-1]))
    ds.save(ds.tokenize(pd.DataFrame([{"text": "owl", "deep": values[100]}])), tmp_path / "saved")
    assert ds.load(tmp_path / "saved").documents.deep[0] == values[100]
    for record in ({"text": "owl", "deep": values[depth]} for depth in (101, 500)):
        with pytest.raises(ValueError, match="'deep'.*100 levels"):
            ds.tokenize(pd.DataFrame([record]))
        with pytest.raises(ValueError, match="'deep'.*100 levels"):
            ds.read(write("a.jsonl", json.dumps(record)))


def test_too_big_for_memory(write, monkeypatch):
    def exhausted(file, encoding):
        raise MemoryError

    monkeypatch.setattr(plain_text, "bare_lines_of", exhausted)
    with pytest.raises(MemoryError, match="a.txt.*ds.scan"):
        ds.read(write("a.txt", "owl"))


def test_a_save_clears_only_its_own_stale_drafts(tmp_path):
    killed = """if True:
        import os, sys
        from distsim._storage.writing import FileKind, replacing
        kind = FileKind("text", os.path.isfile)
        with replacing(sys.argv[1] + "/a", kind), replacing(sys.argv[1] + "/b", kind):
            os._exit(0)"""
    subprocess.run([sys.executable, "-c", killed, tmp_path], check=True)
    assert len(list(tmp_path.glob(".*.part"))) == 2
    kind = FileKind("text", Path.is_file)
    with replacing(tmp_path / "a", kind) as slow:
        with replacing(tmp_path / "a", kind) as quick:
            quick.write(b"quick")
        slow.write(b"slow")
    assert (tmp_path / "a").read_text() == "slow" and len(list(tmp_path.glob(".*.part"))) == 1


def test_names_and_order_are_the_same_on_every_system(write, tmp_path):
    assert distinct_names([PureWindowsPath(r"C:\x\a.txt"), PureWindowsPath(r"D:\a.txt")]) == ["C:/x/a.txt", "D:/a.txt"]
    assert distinct_names([PureWindowsPath(r"C:\x\y\a.txt"), PureWindowsPath(r"C:\x\a.txt")]) == ["y/a.txt", "a.txt"]
    for name in (names := ["Z.txt", "a/b.txt", "a-b.txt"]):
        write(name, "owl")
    assert list(ds.read(tmp_path).documents.file) == list(ds.read(tmp_path / "**/*.txt").documents.file) == names
