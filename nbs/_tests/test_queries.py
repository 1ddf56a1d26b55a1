"""Queries in CQL. All the texts are made up."""

import itertools
import pickle
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import distsim as ds
from distsim._base.arrays import objects, offsets_of
from distsim._text.layers import Layer
from distsim._text.parsed import Parsed, parsed_corpus
from distsim._text.terms.resolver import matches
from distsim._text.tokens import Spelling
from distsim._text.vocabulary import numbered


def tagged(documents, names=("form", "lemma", "upos")):
    """A corpus from documents, which are lists of sentences, which are lists of words with a label for each name."""
    sentences = [sentence for document in documents for sentence in document]
    words = [word for sentence in sentences for word in sentence]
    forms = [[word[0] for sentence in document for word in sentence] for document in documents]
    texts = [" ".join(of_document) for of_document in forms]
    parsed = Parsed(
        labels={name: Layer(*numbered(column)) for name, column in zip(names, zip(*words))},
        heads=None,
        sentences=np.repeat(np.arange(len(sentences)), [len(sentence) for sentence in sentences]),
        spans=np.array([word.span() for text in texts for word in re.finditer(r"\S+", text)]),
        offsets=offsets_of([len(of_document) for of_document in forms]),
    )
    return parsed_corpus(parsed, objects(texts), pd.DataFrame(index=range(len(texts))), Spelling("annotated"))


def sentence(text):
    return [word.split("/") for word in text.split()]


TAXES = tagged(
    [
        [sentence("High/high/ADJ taxes/tax/NOUN hurt/hurt/VERB London/London/PROPN ,/,/PUNCT new/new/ADJ")],
        [sentence("They/they/PRON tax/tax/VERB the/the/DET poor/poor/ADJ"), sentence("Tax/tax/NOUN falls/fall/VERB")],
    ]
)
PLAIN = ds.tokenize(["Give us time. Let us see. The US agreed.", "Für Us, “don’t” tell the White House"])
RAISE = ds.tokenize("raise taxes and raise taxes")
OVER = ds.tokenize("über ber b2 ٣ किताब")


def written(corpus, text):
    return list(ds.concordance(corpus, ds.query(text)).word)


@pytest.mark.parametrize(
    ("corpus", "text", "expected"),
    [
        (TAXES, '[upos="ADJ"] [lemma="tax"]', ["High taxes"]),
        (TAXES, '[lemma="tax" & upos!="VERB"]', ["taxes", "Tax"]),
        (TAXES, '[word="new" | lemma="tax" & upos="VERB"]', ["new", "tax"]),
        (TAXES, '[upos="VERB"] []{1,2} [upos="ADJ"]', ["hurt London , new", "tax the poor"]),
        (TAXES, '[upos="ADJ"]?[upos="N.*"]', ["High taxes", "Tax"]),
        (TAXES, '[lemma="London"]', ["London"]),
        (TAXES, '[upos="adj"%c]{1}', ["High", "new", "poor"]),
        (TAXES.using("lemma", "upos"), '[word="Tax"]', ["Tax"]),
        (PLAIN, '[word="US"]', ["US"]),
        (RAISE, '[word="raise"] []{0,3} [word="taxes"]', ["raise taxes", "raise taxes"]),
        (RAISE, '[word="and"]? [word="raise"] []?', ["raise", "and raise"]),
        (TAXES, '[lemma="[Tt]ax|[A-Za-z]{6}"]', ["taxes", "London", "tax", "Tax"]),
        (OVER, r'[word="[^\W\d]+"]', ["über", "ber", "किताब"]),
        (OVER, r'[word="\büber\b"]', ["über"]),
        (OVER, r'[word=".*\bber"]', ["ber"]),
        (OVER, r'[word="\Qü\E\B.*"]', ["über"]),
        (OVER, r'[word=".*[^\D].*"]', ["b2", "٣"]),
        (OVER, '[word=".*[[:^alpha:]]"]', ["b2", "٣"]),
        (PLAIN, '[word="US"%c]', ["us", "us", "US", "Us"]),
        (PLAIN, '[ word = "U." ]\n[]', ["US agreed", "Us, “don’t"]),
        (PLAIN, '[word="F\\w+|[[:upper:]]{2}"]', ["US", "Für"]),
        (PLAIN, '[word="fu\u0308r"%c]', ["Für"]),
        (PLAIN, '[word="don\'t"]', ["don’t"]),
        (PLAIN, '[word="don’t"]', ["don’t"]),
        (ds.tokenize("ILIK ılık İlik ilik", language="tr"), '[word="ILI."%c]', ["ILIK", "ılık"]),
        (ds.tokenize("ILIK ılık İlik ilik", language="tr"), '[word="ilik"%c]', ["İlik", "ilik"]),
        (ds.tokenize([["US", "us", '"', "Sea Owl"]]), '[word="US|\\"|Sea Owl"]', ["US", '"', "Sea Owl"]),
        (ds.tokenize("The US told us", tokenizer=lambda text: text.lower().split()), '[word="US"]', ["US"]),
    ],
)
def test_queries_by_hand(corpus, text, expected):
    assert written(corpus, text) == expected


@pytest.mark.parametrize(
    "corpus", [PLAIN.merge(["white house"]), ds.tokenize(PLAIN.texts, phrases=["white house"]).merge(["the us"])]
)
def test_a_match_takes_all_of_a_joined_phrase_or_none(corpus):
    assert corpus.find(ds.query('[word="White"] [word="House"]')).to_dict() == {"white house": 1}
    assert written(corpus, '[word="tell"] []{1,2}') == ["tell the"]
    assert corpus.find(ds.query('[word="House"]')).empty


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("", ">>>"),
        ("tax", ">>>tax"),
        ('"tax"', '>>>"tax"'),
        ('[word="a"', '[word="a">>>'),
        ('[word="a]', '[word=>>>"a]'),
        ("[word=“a”]", "[word=>>>“a”]"),
        ('[word=="a"]', '[word=>>>="a"]'),
        ('[word="a" &]', '[word="a" &>>>]'),
        ('[word="a" lemma="b"]', '[word="a" >>>lemma="b"]'),
        ('[word="a"%d]', '[word="a">>>%d]'),
        ('[word="a"%cd]', '[word="a">>>%cd]'),
        ('[word="*a"]', '[word=">>>*a"]'),
        ('[word="(a)\\1"]', '[word=">>>(a)\\1"]'),
        ("[]* []", "[]>>>* []"),
        ("[]{2,}", "[]>>>{2,}"),
        ("[]{3,2}", "[]>>>{3,2}"),
        ("[] []{0,200}", "[] >>>[]{0,200}"),
        ("[] | []", "[] >>>| []"),
        ("[] within <s/>", "[] >>>within <s/>"),
        ('[] [lemma="a"]', '[] [>>>lemma="a"]'),
    ],
)
def test_an_error_shows_the_place(text, marked):
    with pytest.raises(ValueError, match=f"character {marked.index('>>>') + 1} of the query: {re.escape(marked)}$"):
        PLAIN.find(ds.query(text))


@pytest.mark.parametrize("value", ["[A-Z].*", r"\p{Lu}.*", "[[:upper:]].*", "[^A-Z]+", "[ÄÖÜ]l"])
def test_lemmas_have_no_capitals_to_ask_for(value):
    with pytest.raises(ValueError, match="each lemma is in lower case"):
        written(TAXES, f'[lemma="{value}"]')
    assert written(TAXES, '[lemma="london" & word="[A-Z].*"]') == ["London"]


def test_a_query_is_a_term():
    country = pickle.loads(pickle.dumps(ds.query('[word="US"]')))
    assert PLAIN.find([country, "time", ds.query('[word="Let"] []')]).to_dict() == {"let us": 1, "time": 1, "us": 1}
    merged = PLAIN.merge({"usa": country})
    assert merged.frequencies[["us", "usa"]].tolist() == [3, 1]
    assert len(merged + PLAIN.merge({"usa": ds.query('[word="US"]')})) == 4
    assert list(ds.concordance(PLAIN, "the", near=country, window=1).offset) == [1]
    with pytest.raises(KeyError, match="nothing matches it"):
        ds.concordance(PLAIN, ds.query('[word="uS"]'))
    assert PLAIN.find('[word="US"]').to_dict() == {"us": 1}


def test_hostile_queries_end():
    """A matcher that backtracks would need some 2^60 steps for each of these."""
    corpus = ds.tokenize(["a " * 2000 + "a" * 60])
    assert corpus.find(ds.query("[]? " * 60 + '[word="b"]')).empty
    assert corpus.find(ds.query('[word="(a|a?)+(a*)*b"]')).empty
    assert corpus.find(ds.query('[word="a"]{200}')).tolist() == [10]


def test_a_query_of_very_many_conditions_is_refused():
    names = [f"w{number}" for number in range(3000)]
    with pytest.raises(ValueError, match="limit of 200 conditions") as error:
        ds.query("[" + " | ".join(f'word="{name}"' for name in names) + "]")
    assert len(str(error.value)) < 400
    assert written(PLAIN, f'[word="{"|".join(names)}|time"]') == ["time"]


def test_layers_of_any_name(tmp_path):
    names = ("form", "pos", "parseme:mwe", "pos_labels")
    one = tagged([[sentence("Owls/NNS/1/x ,/,/_/x fly/VBP/2/y")]], names)
    ds.save(one + tagged([[sentence("Elk/NN/2/z")]], names), tmp_path / "corpus")
    corpus = ds.load(tmp_path / "corpus")
    assert corpus.using("form", "pos").tokens == [["owls/NNS", "fly/VBP"], ["elk/NN"]]
    assert written(corpus, '[parseme:mwe="2" & pos_labels!="y"]') == ["Elk"] and "'pos'" in repr(corpus)
    assert "Owls/NNS" in ds.count(corpus.using("form", "pos"))
    with pytest.raises(ValueError, match="cannot be called 'start'"):
        tagged([[sentence("owl/x")]], ("form", "start"))


def test_a_phrase_on_a_corpus_of_lemmas_and_tags():
    corpus = TAXES.using("lemma", "upos")
    for typed in ("High tax", "High/ADJ Tax/NOUN", "high t*", "*h tax/N*"):
        assert corpus.find(typed).to_dict() == {"high/ADJ tax/NOUN": 1}
    assert corpus.find("tax").to_dict() == {"tax/NOUN": 2, "tax/VERB": 1}
    assert corpus.merge(["High tax"]).tokens[0][0] == "high tax"
    assert "High/ADJ Tax/NOUN" in ds.count(corpus.merge(["high/ADJ tax/NOUN"]))


# The property test. A plain query is a list of (alternatives, least, most), as the grammar has it.
LAYERS = {"word": 0, "upos": 2}
conditions = st.tuples(
    st.sampled_from(list(LAYERS)),
    st.sampled_from(["=", "!="]),
    st.sampled_from(["a", "A", "a|b", "[ab]+", ".", "X", "x|Y"]),
    st.sampled_from(["", "%c"]),
)
elements = st.tuples(
    st.lists(st.lists(conditions, min_size=1, max_size=2), max_size=2),
    st.sampled_from([(1, 1), (1, 1), (0, 1), (0, 2), (2, 3), (1, 4)]),
)
words = st.tuples(st.sampled_from(["a", "A", "b", "ab"]), st.just("_"), st.sampled_from("XY"))
texts = st.lists(st.lists(st.lists(words, min_size=1, max_size=7), min_size=1, max_size=3), min_size=1, max_size=3)


def as_cql(query):
    repeats = {(1, 1): "", (0, 1): "?"}
    text = ""
    for alternatives, (least, most) in query:
        inside = " | ".join(" & ".join('{}{}"{}"{}'.format(*one) for one in every) for every in alternatives)
        text += f"[{inside}]" + repeats.get((least, most), f"{{{least},{most}}}")
    return text


def meets(word, layer, operator, pattern, flag):
    return bool(re.fullmatch(pattern, word[LAYERS[layer]], re.I if flag else 0)) == (operator == "=")


def fits(word, alternatives):
    return not alternatives or any(all(meets(word, *one) for one in every) for every in alternatives)


def plain_matches(query, documents):
    """Spell out every choice of repetitions and try it at every place. The shortest from each start is a match."""
    found = set()
    first = 0
    for words in itertools.chain.from_iterable(documents):
        for repeats in itertools.product(*(range(least, most + 1) for _, (least, most) in query)):
            tests = [alternatives for (alternatives, _), n in zip(query, repeats) for _ in range(n)]
            for start in range(len(words) - len(tests) + 1):
                if tests and all(map(fits, words[start:], tests)):
                    found.add((first + start, first + start + len(tests)))
        first += len(words)
    found = {(start, min(end for other, end in found if other == start)) for start, _ in found}
    winners = []
    for start, end in sorted(found, key=lambda match: (match[0] - match[1], match[0])):
        if all(end <= other_start or other_end <= start for other_start, other_end in winners):
            winners.append((start, end))
    return sorted(winners)


@settings(max_examples=200)
@given(st.lists(elements, min_size=1, max_size=3), texts)
def test_matches_equal_a_plain_matchers(query, documents):
    corpora = [tagged(documents)]
    if "upos" not in as_cql(query):
        corpora.append(ds.tokenize(["! ".join(" ".join(word[0] for word in s) for s in d) for d in documents]))
    for corpus in corpora:
        assert list(zip(*matches(ds.query(as_cql(query)), corpus))) == plain_matches(query, documents)
