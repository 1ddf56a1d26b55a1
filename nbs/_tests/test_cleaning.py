"""Text as people have it, read with no option. All of it is made up."""

import gzip
import random
import textwrap
import tracemalloc

import pandas as pd
import pytest
from helpers import cells

import distsim as ds
from distsim._text.cleaning import Cleaning
from distsim._text.debris import without_debris

START, END = (f"*** {edge} OF THE PROJECT GUTENBERG EBOOK OWLS ***" for edge in ("START", "END"))
BODY = "the govern-\nment of <i>the</i> govern-\nment\n\nowl &amp; elk"
BOOK = f"Title: Owls\n\n{START}\n\n{BODY}\n\n{END}\n\nSome terms\napply.\n"


def words(corpus):
    return " ".join(corpus.vocabulary.words[corpus.ids])


def paragraphs(n=30):
    """Prose with sentences, commas and compounds."""
    draw = random.Random(0)
    vocabulary = [
        "the",
        "a",
        "of",
        "owl",
        "elk",
        "marsh,",
        "morning",
        "government",
        "well-known",
        "sea-sick",
        "sea",
        "sick",
        "flew",
        "over",
        "and",
        "returned",
    ]

    def sentence():
        return " ".join(draw.choices(vocabulary, k=draw.randint(6, 25))).capitalize().rstrip(",") + "."

    return [" ".join(sentence() for _ in range(draw.randint(2, 5))) for _ in range(n)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tom &amp; Jerry<br />were here", "tom jerry were here"),
        ("owl &amp;amp; elk&amp;lt;br /&amp;gt;bat &amp;#39;yak&amp;#39;", "owl elk bat yak"),
        ('<p class="a>b">O<b>wl</b></p><p>cr&egrave;me<!-- x --><script>y()</script>', "owl crème"),
        ("\x1b[32mowl\x1b[0m elk", "owl elk"),
        ("New bridge opens https://t.co/Ab7x", "new bridge opens"),
        ("See [the plan](https://example.org/a),then vote", "see the plan then vote"),
        ("See https://example.org/a,then vote", "see then vote"),
        ("so goodhttps://t.co/Ab12 so goodpic.twitter.com/Ab12", "so good so good"),
        ("at bit.ly/xyz, youtu.be/a-b?t=1&amp;u=2 or WWW.EXAMPLE.DE now", "at or now"),
        ("(HTTP://example.org/wiki/Été_(saison)) and <ftp://10.0.0.1/a> too", "and too"),
        ("ask ann.lee@cs.example.edu or example.com. Soon", "ask or soon"),
        ("cut off htt… and https:/… http: ... and https://t.c…", "cut off and and"),
        ("> tolls are theft\n\nNo, they pay for roads", "no they pay for roads"),
        ("&gt; tolls are theft\n\nNo", "no"),
        ("the govern-\nment of GOVERN- \r\n MENT by Anglo-\nSaxons", "the government of government by anglo saxons"),
        (
            "a well-\nknown pre-\nand post-war sea-\nsick owl, sea-sick",
            "a well known pre and post war sea sick owl sea sick",
        ),
        (f"Title\n{START}\nowl\n{END}\nTerms\n{START}\nelk\n{END}\nTerms", "owl elk"),
        (f"Title\n{START[:-4]}\nAND ELKS ***\nowl\nEnd of Project Gutenberg's Owls\n{END}", "owl"),
    ],
)
def test_every_door_gives_the_same_words(write, text, expected):
    table = write("a.csv", pd.DataFrame({"text": ["jay", text, "jay"]}).to_csv(index=False))
    plain = write("a.txt", text)
    assert words(ds.tokenize(text)) == words(ds.tokenize([text])) == words(ds.read(plain)) == expected
    assert words(ds.read(table)) == f"jay {expected} jay"
    for size in (1, 10, 1000):
        assert ds.count(ds.scan(plain, shard_size=size)).frequencies.equals(ds.read(plain).frequencies)
    assert ds.tokenize([text], clean=()).texts[0] == text


@pytest.mark.parametrize(
    "text",
    [
        "On Monday, Ann wrote:\n> tolls are\n> 5 thefts\n>> Yes\nNo",
        "<blockquote>tolls <blockquote>are</blockquote> theft</blockquote>No",
        "[quote=Ann]tolls are theft[/quote] No",
        "No\n-----Original Message-----\nFrom: Ann\n\ntolls are theft",
    ],
)
def test_a_reply_has_only_its_own_words(text):
    assert ds.tokenize([text]).tokens == [["no"]]


@pytest.mark.parametrize(
    "text",
    [
        "a < b and c > d",
        "a<b and c>d",
        "R&D &copy=1 &nonsense; <unk>",
        "owl--\nelk 1-\n2",
        ">50 agree",
        ">> ANN: Good evening",
        ">!it was the butler!<",
        "Awww.that is Node.js/React, and/or U.S./Canada at Amazon.com; the end.he/she hi@ann hat…",
    ],
)
def test_plain_text_loses_nothing(text):
    corpus = ds.tokenize([text])
    assert corpus.texts[0] == text and "Reading" not in repr(corpus)


def test_a_link_keeps_out_of_the_sentence_around_it():
    assert ds.tokenize(["看https://t.co/Ab12我们 今天"]).tokens == [["看", "我们", "今天"]]
    assert len(ds.tokenize("See www.example.org/a. Then vote.", split="sentence")) == 2


def test_what_was_done_is_recorded(write, tmp_path):
    path = write("a.txt", BOOK.replace("elk", "elk bit.ly/a bit.ly/b"))
    done = (
        "removed 2 links and 5 lines of Project Gutenberg's own; resolved 3 HTML tags and entities; "
        "joined 2 words broken at line ends"
    )
    corpus = ds.read(path)
    ds.save(corpus, tmp_path / "corpus")
    ds.save(ds.build(corpus), tmp_path / "space")
    assert done in repr(corpus) and done in repr(ds.load(tmp_path / "corpus"))
    for space in (ds.build(corpus), ds.build(ds.scan(path, shard_size=10)), ds.load(tmp_path / "space")):
        assert done in ds.methods(space)
    assert "removed 4 links" in repr(corpus + corpus)
    posts = write("b.txt", "owl elk bit.ly/a\n" * 7)
    assert "removed 7 links" in ds.methods(ds.build(ds.scan(posts, shard_size=10)))


def test_steps_can_be_named():
    text = ["owl &amp; bit.ly/a"]
    assert (
        words(ds.tokenize(text, clean="html")) == "owl bit ly a"
        and words(ds.tokenize(text, clean=["links"])) == "owl amp"
    )
    assert words(ds.tokenize(text, tokenizer="whitespace")) == text[0]
    with pytest.raises(ValueError, match="html, links, quotes"):
        ds.tokenize("owl", clean="tags")
    with pytest.raises(ValueError, match=r"removed 1 link.*clean=\(\)"):
        ds.tokenize("bit.ly/a")


def test_a_row_stays_when_nothing_is_left_of_it():
    corpus = ds.tokenize(pd.DataFrame({"text": ["bit.ly/a", "owl"], "n": [1, 2]}))
    assert corpus.tokens == [[], ["owl"]] and corpus.documents.n.tolist() == [1, 2]
    assert ds.tokenize("bit.ly/a\nowl").tokens == [["owl"]]


@pytest.mark.parametrize("split", ["auto", "line", "paragraph", "sentence", "file"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_split_and_shard_size(write, split, end):
    for text in (BOOK, BODY):
        path = write("a.txt", text.replace("\n", end))
        corpus = ds.read(path, split=split)
        assert corpus.tokens == ds.tokenize(text.replace("\n", end), split=split).tokens
        assert words(corpus) == "the government of the government owl elk"
        assert list(ds.concordance(corpus, "elk").left)[0].endswith("owl & ")
        for size in (1, 20, 1000):
            assert cells(ds.count(ds.scan(path, shard_size=size, split=split))) == cells(ds.count(corpus))


def test_a_book_in_rows_keeps_its_metadata():
    frame = pd.DataFrame({"text": ["Title", START, "owl", None, END, "Terms"], "n": range(6)})
    assert ds.tokenize(frame).documents.n.tolist() == [2]


def test_a_stray_marker_takes_no_text_with_it():
    assert ds.tokenize(["owl", END, *["elk"] * 1500]).frequencies.to_dict() == {"elk": 1500, "owl": 1}


@pytest.mark.parametrize("width", [40, 70, 100])
@pytest.mark.parametrize("layout", ["blank lines", "indents", "double-spaced", "in a license"])
def test_a_wrapped_book_has_the_counts_of_its_paragraphs(write, width, layout):
    indent = "    " if layout == "indents" else ""
    wrapped = [textwrap.fill(paragraph, width, initial_indent=indent) for paragraph in paragraphs()]
    text = {
        "blank lines": "\n\n".join(wrapped),
        "indents": "\n".join(wrapped),
        "double-spaced": "\n\n".join(wrapped).replace("\n", "\n\n"),
        "in a license": "\n\n".join(["Title", START, *wrapped, END, "Terms"]),
    }[layout]
    expected = ds.tokenize(paragraphs(), clean=())
    path = write("a.txt", text)
    assert ds.read(path).tokens == ds.tokenize(text).tokens == expected.tokens
    assert cells(ds.count(ds.scan(path, shard_size=300))) == cells(ds.count(expected))


def test_wrapped_chinese_is_joined_inside_its_words():
    sentence = "我们今天在北京大学学习中国历史，明天我们去上海参观博物馆。"
    assert ds.tokenize(textwrap.fill(sentence * 20, 35)).tokens == ds.tokenize([sentence * 20]).tokens


@pytest.mark.parametrize(
    "lines",
    [
        ["The owl flew out across the marsh and mere", "And came not back before the break of day."] * 20,
        ["the owl flew out across the marsh and mere,", "and came not back before the break of day;"] * 20,
        [sentence + "." for paragraph in paragraphs() for sentence in paragraph[:-1].split(". ")],
        [sentence.lower() for paragraph in paragraphs() for sentence in paragraph[:-1].split(". ")],
        ["the cat sat on the mat", "a dog ran in a park too", "the owl flew over us"] * 20,
    ],
)
def test_verse_and_sentences_stay_as_they_are(lines):
    license = textwrap.fill(" ".join(paragraphs()), 70)
    for text in ("\n".join(lines), "\n".join([START, *lines, END, license])):
        assert ds.tokenize(text).texts.tolist() == lines


def test_a_short_file_follows_its_folder(write):
    note = "The made-up owl flew over the marsh and did not come back until the\nmorning."
    write("book.txt", "\n\n".join(textwrap.fill(paragraph, 70) for paragraph in paragraphs()))
    path = write("note.txt", note)
    assert len(ds.read(path)) == 2 and ds.read(path.parent).texts.iloc[-1] == note


def test_doubtful_wrapping_stops_with_advice_that_works():
    lines = [
        line
        for number, paragraph in enumerate(paragraphs())
        for line in textwrap.wrap(paragraph, 90 if number % 4 else 55)
    ]
    with pytest.raises(ValueError, match="split='paragraph'.*split='line'"):
        ds.tokenize("\n".join(lines))
    assert len(ds.tokenize("\n".join(lines), split="line")) == len(lines)


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("1\n00:00:01,000 --> 00:00:02,000\nowl\n", "captions"),
        ('{"text": "owl"}\n', "jsonl"),
        ("<?xml version='1.0'?><p>owl</p>", "xml"),
    ],
)
def test_markup_under_a_plain_name_stops_with_advice_that_works(write, text, format):
    path = write("a.txt", text)
    for reader in (ds.read, ds.scan):
        with pytest.raises(ValueError, match=f"format='{format}'"):
            reader(path)
    assert words(ds.read(path, format=format)) == "owl" and ds.read(path, format="text").n_tokens


def test_sentences_keep_their_row(write):
    frame = pd.DataFrame(
        {"text": ["It fell… Then it rose. ***", "“Why?” asked Dr. Owl. No"], "n": [1, 2]}, index=[7, 9]
    )
    for corpus in (
        ds.tokenize(frame, split="sentence"),
        ds.read(write("a.csv", frame.to_csv(index=False)), split="sentence"),
    ):
        assert corpus.texts.tolist() == ["It fell…", "Then it rose.", "“Why?” asked Dr. Owl.", "No"]
        assert corpus.documents.n.tolist() == [1, 1, 2, 2] and corpus.origins.tolist() == [0, 0, 1, 1]
    assert ds.tokenize(frame, split="sentence").rows.tolist() == [7, 7, 9, 9]
    assert ds.tokenize("他说：「好。」我们 走。", split="sentence").texts.tolist() == ["他说：「好。」", "我们 走。"]


def test_a_tokenized_file_is_cut_at_its_own_sentences(write):
    path = write(
        "a.vert",
        '<doc id="a">\n<s>\nOwls\tN\nfly\tV\n</s>\n<s>\nElk\tN\n</s>\n</doc>\n<doc id="b">\n<s>\nBats\tN\n</s>\n</doc>',
    )
    corpus = ds.read(path, split="sentence", columns="word pos")
    assert corpus.texts.tolist() == ["Owls fly", "Elk", "Bats"] and corpus.origins.tolist() == [0, 0, 1]
    assert ds.concordance(corpus, "elk").word.tolist() == ["Elk"]


def test_origins_come_from_the_reader_and_not_from_a_name(write, tmp_path):
    paths = [write("a.txt", "owl\nelk"), write("b.txt", "bat\nyak")]
    assert ds.read(paths).origins.tolist() == [0, 0, 1, 1]
    assert ds.read(write("rows.txt", "text\nowl\nelk"), format="csv").origins.tolist() == [0, 1]
    assert ds.read(write("book.csv", "owl\nelk"), format="text").origins.tolist() == [0, 0]
    assert ds.tokenize(["owl", "elk"]).origins.tolist() == [0, 1] and ds.tokenize("owl\nelk").origins.tolist() == [0, 0]

    corpus = ds.read(paths).assign(n=1).merge({"beast": ["elk", "yak"]})
    ds.save(corpus[[2, 0]] + corpus[[1, 3]], tmp_path / "saved")
    assert ds.load(tmp_path / "saved").origins.tolist() == [0, 1, 1, 0]


def test_an_endless_token_is_refused_before_its_end(tmp_path):
    path = tmp_path / "endless.txt.gz"
    # Had the reader gone on to the end, it would report the damage there.
    path.write_bytes(gzip.compress(b"a" * 30_000_000, 1) + b"damage")
    for reader in (ds.read, ds.scan):
        with pytest.raises(ValueError, match="no space in more than 10,000,000"):
            reader(path)


@pytest.mark.parametrize("term", [None, "owl", "the owl", "eau"])
@pytest.mark.parametrize(
    ("options", "old", "new"),
    [({"clean": ()}, "", "elk &amp; bit.ly/a the owl flew l'eau"), ({}, "ırmak ışık kırk " * 900, "the owl IRMAK eau")],
)
def test_a_space_embeds_new_text_by_its_own_rules(options, old, new, term):
    space = ds.build(ds.tokenize([*paragraphs(), "amp bit ly flew ırmak eau owl", old], **options), dims=5, min_count=1)
    by_hand = ds.tokenize([new, "owl"], language="tr" if old else None, clean=())
    rows = [ds.embed(space, corpus, term).to_numpy() for corpus in (ds.tokenize([new, "owl"]), by_hand)]
    assert rows[0].any() and rows[0] == pytest.approx(rows[1])


@pytest.mark.parametrize("opening", ["<!-- ", "<script> ", "</b> <blockquote> ", "[/b] [quote] "])
def test_an_opening_that_never_closes_takes_no_memory_for_each_character(opening):
    text = opening + "owl " * 1_000_000
    tracemalloc.start()
    try:
        [cleaned] = without_debris([text], Cleaning.of("auto"))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert cleaned.count("owl") == 1_000_000 and peak < 5 * len(text)


def test_prose_between_a_stray_opening_and_a_stray_arrow_is_kept():
    strays = f"<!--Start date {'owl ' * 600} a --> b"
    pasted = f"elk <!--[if gte mso 9]>{'<w:Style Name=owl /> ' * 600}<![endif]-->"
    assert ds.tokenize([strays, pasted]).frequencies["owl"] == 600
