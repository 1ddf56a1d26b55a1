"""What particular corpora, scanners and captioners write. All text is made up."""

import gzip
import json

import pytest

import distsim as ds


def words(corpus):
    return [" ".join(tokens) for tokens in corpus.tokens]


def vertical(write, lines):
    return write("a.vrt", lines.replace("|", "\n").replace("/ ", "\t"))


@pytest.mark.filterwarnings("ignore:.*left out the attributes")
@pytest.mark.parametrize("around", ["{}", '<text year="1950">|<paragraph>|{}|</paragraph>|</text>'])
def test_korp_has_names_inside_sentences(write, around):
    sentence = '<sentence id="1">|geese|<ne type="LOC">|Oulu|</ne>|cross|</sentence>'
    assert words(ds.read(vertical(write, around.format(sentence)))) == ["geese oulu cross"]


@pytest.mark.filterwarnings("ignore:.*left out the attributes")
def test_parlamint_has_paragraphs_inside_speeches(write):
    first = '<p id="1" lang="en">|<s>|Geese/ geese/ goose/ NOUN|flew/ flew/ fly/ VERB|</s>|</p>'
    second = '<p id="2" lang="en">|<s>|off/ off/ off/ ADP|</s>|</p>'
    path = vertical(write, f'Agenda/ agenda/ agenda/ NOUN|<speech who="a">|{first}|{second}|</speech>')
    corpus = ds.read(path, split="speech")
    assert corpus.using("lemma", "pos").tokens == [["goose/NOUN", "fly/VERB", "off/ADP"]]
    assert corpus.documents.who.tolist() == ["a"]
    with pytest.raises(ValueError, match="no speeches"):
        ds.read(vertical(write, first), split="speech")


@pytest.mark.parametrize("order", ["wpl", "wlp", "wnlp", "wclp", "wplc"])
def test_the_lemma_is_found_in_any_field(write, order):
    rows = [("In", "IN", "in"), ("fields", "NNS", "field"), ("Geese", "NNS", "goose"), ("go", "VBP", "go")]
    fields = [{"w": word, "p": tag, "l": lemma, "c": word.lower(), "n": "1"} for word, tag, lemma in rows]
    path = write("a.vrt", "\n".join("\t".join(row[name] for name in order) for row in fields))
    assert ds.read(path).using("lemma", "pos").tokens == [["in/IN", "field/NNS", "goose/NNS", "go/VBP"]]


@pytest.mark.parametrize(
    "word",
    [
        "<token>{}</token>",
        "\n  <unit>{}</unit>",
        '<t word="{}"/>',
        "<token><word>{}</word><lemma>owl</lemma><POS>NN</POS></token>",
    ],
)
def test_a_word_an_element(write, word):
    sentences = [f"<sentence>{''.join(map(word.format, text.split()))}</sentence>" for text in ("geese cross", "no")]
    assert words(ds.read(write("a.xml", f"<a>{''.join(sentences)}</a>"))) == ["geese cross", "no"]


def test_short_posts_are_no_words_of_one_sentence(write):
    assert words(ds.read(write("a.xml", "<a><post>owl</post><post>elk</post></a>"))) == ["owl", "elk"]


def alto_block(name, *lines, more=""):
    strings = [[part if "<" in part else f'<String CONTENT="{part}"/>' for part in line.split()] for line in lines]
    text_lines = "".join(f"<TextLine>{''.join(line)}</TextLine>" for line in strings)
    return f'<TextBlock ID="{name}" {more}>{text_lines}</TextBlock>'


@pytest.mark.parametrize(
    "layout",
    [
        alto_block("a", "The govern -", "ment fell"),
        alto_block("a", "The govern ¬", "ment fell"),
        alto_block("a", "The govern <HYP/>") + alto_block("b", "ment fell"),
        alto_block("a", "The govern-") + alto_block("b", "ment fell"),
        alto_block("a", "T") + alto_block("b", "he government fell"),
        f"<TopMargin>{alto_block('a', 'News 12')}</TopMargin>" + alto_block("b", "The government fell"),
        '<Tags><OtherTag ID="t" LABEL="RunningTitleZone"/></Tags>'
        + alto_block("a", "News", more='TAGREFS="t"')
        + alto_block("b", "The government fell"),
        '<ReadingOrder><OrderedGroup><ElementRef REF="b"/><ElementRef REF="a"/></OrderedGroup></ReadingOrder>'
        + alto_block("a", "ment fell")
        + alto_block("b", "The govern <HYP/>"),
    ],
    ids=range(8),
)
def test_alto_gives_whole_words_in_order(write, layout):
    assert words(ds.read(write("a.xml", f"<alto>{layout}</alto>"), clean="hyphens")) == ["the government fell"]


def region(text, attributes="", corner=None):
    outline = f'<Coords points="{corner} 900,900"/>' if corner else ""
    line = f"<TextLine><TextEquiv><Unicode>{text}</Unicode></TextEquiv></TextLine>"
    return f"<TextRegion {attributes}>{outline}{line}</TextRegion>"


CAPITAL = 'type="drop-capital"'


@pytest.mark.parametrize(
    ("regions", "expected"),
    [
        (region("T", CAPITAL) + region("HE mill"), ["the mill"]),
        (region("I", CAPITAL) + region("was where it was"), ["i was where it was"]),
        (
            region("Owls", "", "0,0") + region("he mill", "", "9,50") + region("T", CAPITAL, "0,50"),
            ["owls", "the mill"],
        ),
        (region("News", 'custom="readingOrder {index:0;} structure {type:header;}"') + region("mill"), ["mill"]),
        (region("mu\uf502 lu\ueec4 mi\ue000l"), ["much luck mi\ua78fl"]),
    ],
    ids=range(5),
)
def test_page_gives_whole_words_and_no_header(write, regions, expected):
    assert words(ds.read(write("a.xml", f"<PcGts><Page>{regions}</Page></PcGts>"))) == expected


def test_two_voices_may_say_the_same(write):
    cues = [f"00:0{n}.000 --> 00:0{n + 1}.000\n<v {name}>Yes." for n, name in enumerate(["Ann", "Bob", "Bob"])]
    assert words(ds.read(write("a.vtt", "\n\n".join(["WEBVTT", *cues])))) == ["yes", "yes"]


@pytest.mark.parametrize("name", ["a.srt", "a.vtt"])
@pytest.mark.parametrize(
    "text", ["a < b and c > d", "a <b and c> d", '<font color="red">a b</font><br>< i >and</i> c d']
)
def test_angle_brackets_in_captions(write, name, text):
    assert words(ds.read(write(name, f"1\n00:00:01,000 --> 00:00:02,000\n{text}\n"), clean=())) == ["a b and c d"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.vrt", "".join(f'<part{n} a="1">\n' for n in range(101)) + "owl", "100 open structures"),
        ("a.vrt", "owl\nelk" + "\tx" * 1000, "line 2: .*100 fields"),
        ("a.vrt", "<doc " + " ".join(f'a{n}="1"' for n in range(501)) + ">\nowl", "500 attributes"),
        ("a.html", "<div>owl " * 5_001, "5,000 unclosed elements, most of them <div>"),
        ("a.html", "<span><address>owl</span>" * 5_001, "5,000 unclosed"),
        ("a.html", "".join(f"<p><font size={n}>owl" for n in range(101)), "100 different unclosed"),
        ("a.html", "<p " + " ".join(f"a{n}" for n in range(1_001)) + ">owl", "1,000 attributes"),
        ("a.jsonl", json.dumps({f"a{n}": 1 for n in range(201)} | {"data": [{"text": "owl"}]}), "limit of 200"),
    ],
    ids=range(8),
)
def test_past_a_limit(write, name, content, message):
    with pytest.raises(ValueError, match=message):
        ds.read(write(name, content))


@pytest.mark.parametrize(
    "piece", ["<p><span>owl", "<div><b>owl</div>", "<table><tr><td><div>owl</table>", "<li>owl<br>"]
)
def test_a_long_untidy_page_is_within_the_limits(write, piece):
    assert ds.read(write("a.html", piece * 5_100)).n_tokens == 5_100


@pytest.mark.parametrize("word", ["{} ", '<w c5="NN1" hw="{0}">{0} </w>'])
def test_a_written_text_of_the_british_national_corpus(write, word):
    header = """<titleStmt><title>Tides. Sample containing about 2 words from a book</title></titleStmt>
    <creation date="1991">1991</creation><classCode scheme="DLEE">W fict prose</classCode>"""
    body = "".join(f"<p><s>{word.format(text)}</s></p>" for text in ("owl", "elk"))
    corpus = ds.read(
        write("a.xml", f'<bncDoc><teiHeader>{header}</teiHeader><wtext type="FICTION">{body}</wtext></bncDoc>')
    )
    assert corpus.documents[["title", "genre", "year"]].values.tolist() == [["Tides", "W fict prose", 1991]] * 2


@pytest.mark.parametrize("name", ["a.xml.gz", "a.rds", "a.dta.gz", "a.vec.gz"])
def test_a_small_file_that_is_huge_inside(write, name):
    read = ds.read_vectors if "vec" in name else ds.read
    with pytest.raises(ValueError, match="limit of"):
        read(write(name, gzip.compress(b"a" * 1_000_000) * 25))
