import io
import re
import sys
import unicodedata

import numpy as np
import pandas as pd
import pytest
from helpers import cells, zipf_documents
from hypothesis import given, settings
from hypothesis import strategies as st

import distsim as ds
from distsim._text.tokens import PRESETS, Spelling
from distsim._text.unspaced import word_breaker

TRICKY = [
    *"aZ09 .,'’‘-_#@:/\t\n\x00\x1c\x85\xa0\u202f\u00ad\u200c\u200d\u0301İΣς我👍🏽🇫ÿ",
    *'ﬁſʼـﻻﷺﹱＮｶﾞ𝐯．´иѝ\u0300\ufe0f\u064b"א״ı',
    "l'",
    "http://",
    "WWW.",
    "e\u0301",
]
texts = st.lists(st.lists(st.sampled_from(TRICKY) | st.characters(codec="utf-8"), max_size=30).map("".join), max_size=5)


def documents(corpus):
    return [part.tolist() for part in np.split(corpus.vocabulary.words[corpus.ids], corpus.offsets[1:-1])]


@pytest.mark.parametrize("preset", PRESETS)
@settings(max_examples=250)
@given(texts)
def test_fast_path_equals_the_plain_definition(preset, items):
    items = [*items, "owl"]
    corpus = ds.tokenize(items, tokenizer=preset, clean=())
    assert documents(corpus) == [corpus.spelling.rules.tokens(item) for item in items if item.strip()]


@pytest.mark.parametrize("preset", ["standard", "social"])
@pytest.mark.parametrize("language", ["fr", "it", "ca", "he", "tr"])
@settings(max_examples=30)
@given(
    st.lists(st.sampled_from([*"lLIİıaE1 _.'’ʼ\"״׳·ŀהצ\u0307", "l'", "Qu’", "l·l", 'צ"ה']), max_size=60).map("".join)
)
def test_fast_path_knows_the_languages(preset, language, text):
    corpus = ds.tokenize([f"{text} owl"], tokenizer=preset, language=language)
    assert documents(corpus) == [corpus.spelling.rules.tokens(f"{text} owl")]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("fr", "L'eau d’eau qu'il aujourd'hui jusqu'à quelqu'un", "l eau d eau qu il aujourd'hui jusqu à quelqu'un"),
        ("ita", "L'acqua dell’acqua un'Europa O'Brien", "l acqua dell acqua un europa o'brien"),
        ("ca", "l'aigua d'aigua porta'ls COL·LEGI coŀlegi a·b", "l aigua d aigua porta ls col·legi col·legi a b"),
        ("he", 'צה"ל צה״ל ג׳ירפה ג\'ירפה ה"שלום" "ים"', "צה\"ל צה\"ל ג'ירפה ג'ירפה ה שלום ים"),
        ("tr-TR", "ISPARTA ısparta İzmir I\u0307zmir MİLLÎ", "ısparta ısparta izmir izmir millî"),
        ("de", "Ich geht's d'eau", "ich geht's d eau"),
        ("yi", "אַ אָ", "אַ אָ"),
    ],
)
def test_languages(write, language, text, expected):
    corpus = ds.read(write("a.txt", text), language=language)
    assert documents(corpus) == [expected.split()] and corpus.spelling.of(text) == expected
    assert ds.count(ds.scan(write("a.txt", text), language=language)).frequencies.equals(corpus.frequencies)
    assert len(corpus.spelling.rules.pattern.findall(text)) == corpus.n_tokens


@pytest.mark.parametrize("preset", ["standard", "social"])
@pytest.mark.parametrize("language", ["de", "fr", "es", "it", "tr"])
@settings(max_examples=40)
@given(
    st.lists(st.sampled_from([*"eEsSa :*_/-.·@()'İI", "Ein", "Owl", "in", "INNEN", "rice"]), max_size=30).map("".join)
)
def test_fast_path_knows_inclusive_forms_and_capitals(preset, language, text):
    corpus = ds.tokenize([f"{text} owl"], tokenizer=preset, language=language, clean=())
    assert documents(corpus) == [corpus.spelling.rules.tokens(f"{text} owl")]
    assert corpus.using("word").tokens == [corpus.spelling.rules.pattern.findall(f"{text} owl")]


@pytest.mark.parametrize(
    ("language", "whole", "apart"),
    [
        (
            "de",
            "Lehrer:innen Schüler*innen Autor_in Bürger/-innen Bürger*innenrat LEHRER:INNEN ein:e jede*r",
            "Achtung:Innung Ziel:Indien 3:1 und/oder Ost-Innenstadt",
        ),
        (
            "fr",
            "étudiant·e·s acteur.rice.s ami-e-s citoyen.ne.s un.e étudiant(e)s élu(e)",
            "fin.Les dis-le i.e eux-mêmes",
        ),
        ("es", "tod@s amigos/as niño/a", "y/o ana@s.es km/h"),
        ("pt", "aluno(a)s alunos/as", "e/ou"),
        ("it", "ragazzi/e student*esse", "e/o"),
    ],
)
def test_inclusive_forms_are_one_word_each(language, whole, apart):
    corpus = ds.tokenize([f"({whole}),", apart], language=language, clean=())
    assert corpus.tokens == [whole.lower().split(), re.findall(r"\w+", apart.lower())]
    for word in whole.split():
        assert list(corpus.find(word).index) == [word.lower()] and word in set(ds.concordance(corpus, word).word)


def test_a_corpus_keeps_the_rules_that_it_was_made_under(tmp_path):
    corpus = ds.tokenize(["Lehrer innen am 3. Mai"], language="de")
    corpus.spelling = Spelling("standard", language="de", version=2)
    ds.save(corpus, tmp_path / "old")
    old = ds.load(tmp_path / "old")
    assert old.find("Lehrer:innen").to_dict() == {"lehrer innen": 1}
    assert ("3", "mai") not in cells(ds.count(old, within="sentence"))
    assert Spelling("annotated", version=2).of("Don’t") == "don’t"


def test_a_long_document_is_tokenized_in_pieces(monkeypatch):
    monkeypatch.setattr("distsim._text.token_ids._BLOCK_SIZE", 5)
    items = ["Well-read owls, 3.14 elks'\nand\tbats don't", "--", "unbroken,run", "yak"]
    assert documents(ds.tokenize(items)) == [PRESETS["standard"].tokens(item) for item in items]


@pytest.mark.parametrize("language", ["French", "xx", "xyz", "", "und", "x-mine", "f r", 1, ["fr"]])
def test_nonsense_is_no_language(language):
    with pytest.raises((ValueError, TypeError), match="ISO 639"):
        ds.tokenize("owl", language=language)


def test_options_that_cannot_apply_are_refused():
    with pytest.raises(ValueError, match="standard and social"):
        ds.tokenize("owl", language="fr", tokenizer=str.split)
    with pytest.raises(TypeError, match="clean="):
        ds.tokenize([["owl"]], clean="html")
    with pytest.raises(TypeError, match="corpus.merge"):
        ds.tokenize("sea owl", phrases={"bird": ["sea owl"]})


def test_old_and_annotated_spellings():
    assert Spelling("standard", version=1).of("Oﬃce كتـاب weʼre ʼa") == "oﬃce كتـاب weʼre ʼa"
    assert Spelling("annotated", language="tr").of("ILIK-su ـ") == "ılık-su ـ"


def test_pieces_and_threads_agree():
    lists = zipf_documents(0, 4000, 50_000, 600)
    items = [", ".join(tokens) for tokens in lists]
    assert sum(map(len, items)) > 5e6 and documents(ds.tokenize(items, threads=2)) == lists


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("किताब पानी", ["किताब", "पानी"]),
        ("我 爱 喝 茶", ["我", "爱", "喝", "茶"]),
        ("we’re we're ‘owl’", ["we're", "we're", "owl"]),
        ("crème " + unicodedata.normalize("NFD", "CRÈME"), ["crème", "crème"]),
        ("İzmir izmir I\u0307zmir", ["izmir"] * 3),
        ("owl\u202felk tea\u00adpot \ufeffbat", ["owl", "elk", "teapot", "bat"]),
        ("می\u200cروم Straße ΟΔΟΣ", ["می\u200cروم", "straße", "οδος"]),
        ("ﬁnd ſea Oﬃce x² ½", ["find", "sea", "office", "x²", "½"]),
        ("كتـــاب ـــ ﻛﺘﺎﺏ weʼre ʼowlʼ", ["كتاب", "كتاب", "we're", "owl"]),
        ("L'eau et l’air, qu'il dell'acqua n'y", ["l", "eau", "et", "l", "air", "qu", "il", "dell", "acqua", "n", "y"]),
        ("o'clock O'Brien didn't didn´t c'mon y'all", ["o'clock", "o'brien", "didn't", "didn't", "c'mon", "y'all"]),
        ('col·legi צה"ל "owl"elk', ["col·legi", 'צה"ל', "owl", "elk"]),
        ("IRMAK ırmak", ["ırmak", "ırmak"]),
        ("I met Yıldız", ["i", "met", "yıldız"]),
        ("شكراً شكرا شكرًا أَب שָׁלוֹם", ["شكرا", "شكرا", "شكرا", "أب", "שלום"]),
        ("за́мок мой ёж ѓ ѝ café हिंदी", ["замок", "мой", "ёж", "ѓ", "ѝ", "café", "हिंदी"]),
        (
            "ＮＨＫ 𝐯𝐨𝐭𝐞 ３．５ v̶o̶t̶e̶ and ｺﾛﾅ or ｶﾞｽ too",
            ["nhk", "vote", "3.5", "vote", "and", "コロナ", "or", "ガス", "too"],
        ),
        ("3.14, 1,000. a_b c-d e.f", ["3.14", "1,000", "a", "b", "c", "d", "e", "f"]),
    ],
)
def test_tokens(text, expected):
    assert documents(ds.tokenize(text)) == [expected]


def test_an_emoji_is_one_word_in_either_style():
    assert ds.tokenize("❤ ❤\ufe0f ＃owl", tokenizer="social").tokens == [["❤", "❤", "#owl"]]


@pytest.mark.parametrize("expected", ["我们 今天 学习 历史", "私 は 毎朝 お茶 を 飲む", "ฉัน ชอบ ดื่ม ชา ทุก เช้า"])
def test_unspaced_scripts_are_cut_into_words(write, expected):
    text = expected.replace(" ", "")
    words = expected.split()
    path = write("a.txt", "An English line.\n" * 50 + f"{text}。\n")
    corpus = ds.read(path)
    assert corpus.tokens[-1] == words == ds.tokenize([text]).tokens[0] and "ICU" in repr(corpus)
    assert cells(ds.count(ds.scan(path, shard_size=20))) == cells(ds.count(corpus))
    assert ds.concordance(corpus, words[1]).left.tolist() == [words[0]]
    assert corpus.find(words[0] + words[1]).to_dict() == {f"{words[0]} {words[1]}": 1}


def test_only_unspaced_text_needs_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "icu4py.breakers", None)
    word_breaker.cache_clear()
    with pytest.raises(ImportError, match="pip install icu4py"):
        ds.tokenize("我们今天在北京大学学习")
    assert ds.tokenize("我们 今天 在 北京大学 学习").n_tokens == 5
    assert ds.tokenize("The made-up owl flew to 北京大学 and back.").n_tokens == 9


def test_turkish_capitals_are_decided_once(write):
    path = write("a.txt", "Işık yandı\n" + "ırmak akıyor, kapı açık\n" * 20 + "IRMAK\n")
    corpus = ds.read(path)
    assert corpus.find("IRMAK").to_dict() == {"ırmak": 21} and "ışık" in corpus.frequencies
    assert ds.count(ds.scan(path, shard_size=5)).frequencies.equals(corpus.frequencies)
    assert "ırmak" not in ds.count(corpus, stop_words=["IRMAK"])

    mixed = ["It fell in IRMAK, and ırmak is its river"]
    assert ds.tokenize(mixed).tokens == [["it", "fell", "in", "ırmak", "and", "ırmak", "is", "its", "river"]]
    with pytest.raises(ValueError, match="mixes Turkish.*language='en'"):
        ds.tokenize(mixed * 3000)
    assert ds.tokenize(mixed * 3000, language="en").frequencies["it"] == 3000


def test_queries_and_lists_are_spelled_as_the_text_is():
    corpus = ds.tokenize(["L'eau شكراً ＮＨＫ owl", "eau شكرا NHK elk"])
    assert [corpus.find(term).sum() for term in ("شكرًا", "ｎｈｋ", "l’eau")] == [2, 2, 1]
    assert corpus.merge({"all": ["شكرًا", "Ｎ*"]}).frequencies["all"] == 4
    assert set(ds.count(corpus, stop_words=["شكرًا", "ＮＨＫ", "l'"]).words) == {"eau", "owl", "elk"}


def test_every_container_gives_the_same_counts():
    lines, lists = ["owl elk", "bat yak"], [["owl", "elk"], ["bat", "yak"]]
    shapes = [
        "owl elk\r\nbat yak",
        iter(lists),
        map(str.split, lines),
        map(iter, lists),
        io.StringIO("owl elk\nbat yak"),
    ]
    shapes += [np.array(lines), np.array(lists), pd.Series([*lines, None]), pd.Series(lists)]
    shapes += [pd.DataFrame({"n": [1, 2, 3], "TEXT": [*lines, np.nan]}), pd.DataFrame({"speech": lines})]
    for shape in shapes:
        assert cells(ds.count(ds.tokenize(shape))) == {(a, b): 1 for x, y in lists for a, b in [(x, y), (y, x)]}


@pytest.mark.parametrize(
    "shape", [[{"text": "owl"}], {"text": "owl"}, b"owl", [b"owl"], [1], [[1]], None, ["a", ["b"]]]
)
def test_wrong_shapes(shape):
    with pytest.raises(TypeError):
        ds.tokenize(shape)


def test_mistakes_are_named(write):
    with pytest.raises(ValueError, match="'a', 'b'.*text="):
        ds.tokenize(pd.DataFrame({"a": ["x"], "b": ["y"]}))
    with pytest.raises(TypeError, match="list of strings"):
        ds.tokenize("owl", tokenizer=str.lower)
    with pytest.raises(ValueError, match="limit.*tokenizer="):
        ds.tokenize("a" * 100_001)
    with pytest.raises(ValueError, match="ds.read"):
        ds.tokenize(str(write("a.txt", "owl")))


def test_phrases_and_queries():
    corpus = ds.tokenize("New York City is in New York\nnew\nyork", phrases=["new york", "New York City"])
    assert documents(corpus) == [["new york city", "is", "in", "new york"], ["new"], ["york"]]
    assert "NEW  York" in ds.count(corpus)
    assert "#Owl" in ds.count(ds.tokenize("#owl elk", tokenizer="social"))
    as_given = ds.count(ds.tokenize([["Owl", "e-lk"]]))
    assert "Owl" in as_given and "e-lk" in as_given and "owl" not in as_given


def test_masks_and_duplicates():
    corpus = ds.tokenize(pd.DataFrame({"text": ["Owl elk", "owl, elk!", "bat"], "year": pd.array([1, 2, None])}))
    assert corpus[corpus.documents.year >= 2].frequencies.to_dict() == {"elk": 1, "owl": 1}
    assert corpus.n_duplicates == 1 and "drop_duplicates" in repr(corpus) and len(corpus.drop_duplicates()) == 2
    for mask in ([True], [0.5, 1.5, 2.5], "year", pd.Series([True, False, True], [2, 1, 0])):
        with pytest.raises((ValueError, TypeError), match="mask"):
            corpus[mask]
    with pytest.raises(ValueError, match="tokenizer"):
        corpus + ds.tokenize("owl", tokenizer="whitespace")


def test_markup_stays_text_in_displays():
    corpus = ds.tokenize(pd.DataFrame({"text": ["<b>owl <b> <b>elk"], "<b>": ["<b>"]}), tokenizer="whitespace")
    for thing in (corpus, ds.count(corpus, stop_words=["<b>"]), ds.ppmi(ds.count(corpus))):
        assert "&lt;b&gt;" in thing._repr_html_() and "<b>" not in thing._repr_html_()
