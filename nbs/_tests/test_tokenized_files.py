"""Vertical files and the CoNLL family. All text is made up."""

import gzip

import pytest
from helpers import cells

import distsim as ds
from distsim._reading.annotated import vertical

VERTICAL = """<?xml version="1.0"?>
<doc year="1950" title='Owls &amp; elk'>
<s id="1">
Owls|NNS|owl
fly|VBP|fly
<g/>
.|SENT|.
</s>
<s id="2">
Elk|NN|<unknown>
&lt;|SYM|&lt;
ran|VBD|run
</s>
</doc>
<doc year="1990">
<s>
Bats|NNS|bat
slept|VBD
</s>
</doc>
""".replace("|", "\t")


def words(corpus, layer):
    return [" ".join(tokens) for tokens in corpus.using(layer).tokens]


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.vert", VERTICAL, {}),
        ("A.VRT", "\ufeff" + VERTICAL.replace("\n", " \r\n\r\n").strip(), {}),
        ("a.vrt.gz", gzip.compress(VERTICAL.encode()), {}),
        ("a.vrt", VERTICAL.encode("utf-16"), {"encoding": "utf-16"}),
        ("a.vrt", VERTICAL.replace("</doc>\n", "").replace("</s>\n", ""), {}),
        ("a.txt", VERTICAL, {"format": "vertical", "columns": "Word, pos, lemma"}),
    ],
    ids=range(6),
)
def test_vertical(write, name, content, options):
    corpus = ds.read(write(name, content), **options)
    assert corpus.texts.tolist() == ["Owls fly. Elk < ran", "Bats slept"]
    assert words(corpus, "form") == ["owls fly elk < ran", "bats slept"]
    assert words(corpus, "lemma") == ["owl fly elk < run", "bat slept"]
    assert words(corpus, "pos") == ["NNS VBP NN SYM VBD", "NNS VBD"]
    assert corpus.documents.year.tolist() == [1950, 1990] and corpus.documents.title[0] == "Owls & elk"
    pairs = cells(ds.count(corpus, window=1, within="sentence"))
    assert ("owls", "fly") in pairs and ("fly", "elk") not in pairs


def test_scan_counts_a_vertical_file_in_batches(write, monkeypatch):
    path = write("a.vrt", VERTICAL * 3)
    monkeypatch.setattr(vertical, "_BATCH_WORDS", 2)
    [shard] = ds.scan(path, shard_size=1).parts
    assert [corpus.n_tokens for corpus in shard.corpora(None)] == [5, 2] * 3
    for source in (ds.read(path), ds.scan(path, shard_size=1)):
        counts = ds.count(source, window=1, within="sentence")
        assert counts.total == 3 * 2 * 4 and counts["owls"]["fly"] == 3


def test_rows_that_look_like_tags_or_are_short_in_a_whole_batch(write, monkeypatch):
    monkeypatch.setattr(vertical, "_BATCH_WORDS", 1)
    path = write("a.vrt", "<doc>\n<a href>\tX\t<unknown>\n<!x\tX\t<unknown>\n</doc>\n<doc>\nowl\tNN\n</doc>")
    assert ds.read(path, columns="word pos lemma").tokens == [["<a href>", "<!x"], ["owl"]]


def test_columns_of_a_vertical_file(write):
    path = write("a.vrt", "<s>\nowls\towl\tNOUN\t2\nfly\tfly\tVERB\t0\n</s>")
    declared = write("b.vrt", "<!-- #vrt positional-attributes: word lemma pos head -->\n" + path.read_text())
    for corpus in (ds.read(path), ds.read(path, columns=["word", "lemma", "upos", "_"]), ds.read(declared)):
        assert corpus.using("lemma", "upos").tokens == [["owl/NOUN", "fly/VERB"]]
    for columns, message in [("word lemma", "has 4 fields"), ("a b c d", '"word" or "form"')]:
        with pytest.raises(ValueError, match=message):
            ds.read(path, columns=columns)
    with pytest.raises(ValueError, match="columns= names the fields"):
        ds.read(write("a.txt", "owl"), columns="word")
    with pytest.raises(ValueError, match="spaces and no tabs"):
        ds.read(write("c.vrt", "Owls NNS owl"))


def test_a_document_is_where_the_attributes_stay_the_same(write):
    lines = '<sitting id="a">|<turn id="1" party="Green">|<p>|owl|</p>|<p>|elk|</p>|</turn>|<turn id="2">|bat|</turn>'
    path = write("a.vrt", lines.replace("|", "\n"))
    corpus = ds.read(path)
    assert corpus.texts.tolist() == ["owl\nelk", "bat"]
    assert corpus.documents.iloc[0].to_dict() == {"file": "a.vrt", "id": "a", "turn_id": 1, "party": "Green"}
    assert [len(ds.read(path, split=split)) for split in ("paragraph", "file")] == [3, 1]
    assert ds.read(write("b.vrt", "owl\nelk\n\nbat")).texts.tolist() == ["owl elk", "bat"]
    with pytest.warns(UserWarning, match="left out the attributes of 'name'"):
        named = ds.read(write("c.vrt", '<s>\nsee\n<name type="bird">\nowl\n</name>\nfly\n</s>'))
    assert named.texts.tolist() == ["see owl fly"]


def test_the_workbenchs_own_tags_in_a_folder_of_any_name(write, tmp_path):
    write("a.dump", "<text>\n<text_year 1950>\n<s checked>\nowl\n<3\n</s>\n</text_year>\n</text>")
    corpus = ds.read(tmp_path, format="vertical")
    assert corpus.texts.tolist() == ["owl <3"] and corpus.documents.text_year.tolist() == [1950]


STANDARD = "1|Owls|owl|NOUN|NNS|_|2|nsubj|_|_\n2|fly|fly|VERB|VBP|_|0|root|_|_\n".replace("|", "\t")
PLUS = "# global.columns = ID LEMMA FORM PARSEME:MWE\n1\towl\tOwls\t*\n2\tfly\tfly\t1:VID\n"


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.conll", STANDARD, {}),
        ("a.conll", STANDARD.replace("\t", "  "), {}),
        ("a.cupt", STANDARD.replace("\n", "\t*\n"), {}),
        ("a.conllup", PLUS, {}),
        ("a.cupt", PLUS, {}),
        ("a.tsv", STANDARD, {"format": "conll"}),
        ("a.conll", "-DOCSTART- -X-\n\nOwls owl\n\nfly fly\n# #\n", {"columns": ["word", "lemma"]}),
    ],
    ids=range(7),
)
def test_conll_by_any_name(write, name, content, options):
    path = write(name, content)
    corpus = ds.read(path, **options)
    assert words(corpus, "form") == ["owls fly"] and words(corpus, "lemma") == ["owl fly"]
    assert cells(ds.count(ds.scan(path, **options))) == {("owls", "fly"): 1, ("fly", "owls"): 1}


def test_other_fields_of_conll_become_layers(write):
    assert words(ds.read(write("a.conllup", PLUS)), "parseme_mwe") == ["* 1:VID"]
    named = ds.read(write("a.conllu", STANDARD), columns="id form lemma upos xpos _ head deprel _ misc")
    assert words(named, "xpos") == ["NNS VBP"]
    with pytest.raises(ValueError, match="a.conll, line 1: 4 fields.*columns="):
        ds.read(write("a.conll", "Owls NNS B-NP O\n"))


def test_comments_become_columns(write):
    first = f"# newdoc id = 1\n# year = 1950\n# sent_id = a\n# text = Owls fly\n{STANDARD}\n# year = 1950\n{STANDARD}\n"
    second = f"# newdoc id = 2\n# meta::year = 1990\n# mood = calm\n{STANDARD}\n"
    documents = ds.read(write("a.conllu", first + second)).documents
    assert documents.iloc[1].to_dict() == {"file": "a.conllu", "id": "2", "year": 1990, "mood": "calm"}
    assert documents.year.tolist() == [1950, 1990]
    with pytest.warns(UserWarning, match="left out the comments 'mood'"):
        documents = ds.read(write("b.conllu", f"{second}# mood = wild\n{STANDARD}")).documents
    assert list(documents) == ["file", "id", "year"]


@pytest.mark.parametrize(("note", "text"), [("CorrectSpaceAfter=No", "Owls fly"), ("A=b|SpaceAfter=No", "Owlsfly")])
def test_only_space_after_closes_a_gap(write, note, text):
    assert ds.read(write("a.conllu", STANDARD.replace("_\n", f"{note}\n", 1))).texts[0] == text


@pytest.mark.parametrize("reader", [ds.read, ds.scan])
def test_no_file_is_skipped_in_silence(write, tmp_path, reader):
    write("a.txt", "elk bat"), write("a.conllu", STANDARD), write("b.vrt", VERTICAL)
    with pytest.warns(UserWarning, match="skipped 'a.conllu', 'b.vrt'"):
        assert list(ds.count(reader(tmp_path)).words) == ["bat", "elk"]
    with pytest.warns(UserWarning, match="skipped 'c.conllu': no text"):
        assert ds.count(reader(tmp_path / "*.conllu", write("c.conllu", ""))).total == 2


@pytest.mark.parametrize("reader", [ds.read, ds.scan])
def test_another_extension_gets_a_message(write, reader):
    for content, name in [(VERTICAL, "vertical"), (STANDARD, "conll"), ("<TEI><p>owl</p></TEI>", "xml")]:
        with pytest.raises(ValueError, match=f"pass format='{name}'"):
            reader(write("a.txt", content))
        assert "nns" not in ds.count(reader(write("a.txt", content.replace("owl<", "owl elk<")), format=name)).words
    for content in (VERTICAL, "<text><s>\nOwls\tNNS\nfly\tVBP\n</s></text>"):
        with pytest.raises(ValueError, match='format="vertical"'):
            reader(write("a.xml", content))
