"""Terms, concepts, phrases and stop lists. All the small texts are made up."""

import fnmatch
import re
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from helpers import assert_same_space, cells, zipf_documents
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import distsim as ds
from distsim._text.terms.resolver import matches

FARMS = ds.tokenize("farm farms Farmer firm\nHealth  care costs\ngood health\ncare more: COVID-19, C++ and C")


@pytest.mark.parametrize(
    ("term", "found"),
    [
        ("farm*", {"farm": 1, "farmer": 1, "farms": 1}),
        ("F?rm", {"farm": 1, "firm": 1}),
        ("*s", {"costs": 1, "farms": 1}),
        ("health care", {"health care": 1}),
        ("heal* *", {"health care": 1}),
        ("covid-19", {"covid 19": 1}),
        (re.compile("f.rm|cost"), {"farm": 1, "firm": 1}),
        (["health", "health care", ["firm", "yak"]], {"firm": 1, "health": 1, "health care": 1}),
    ],
)
def test_terms(term, found):
    assert FARMS.find(term).to_dict() == found and len(ds.concordance(FARMS, term)) == sum(found.values())


def test_a_term_that_matches_nothing():
    for term in ("yak*", "costs good", re.compile("arm"), [], "[f]*x"):
        assert FARMS.find(term).empty
        with pytest.raises(KeyError):
            ds.concordance(FARMS, term)
    with pytest.raises(TypeError, match="a term is"):
        FARMS.find(3)


@given(st.sets(st.text("abü", min_size=1, max_size=6), min_size=1), st.text("abü*?", min_size=1, max_size=7))
def test_a_pattern_finds_what_fnmatch_does(words, pattern):
    assert set(ds.tokenize([sorted(words)]).find(pattern).index) == set(fnmatch.filter(words, pattern))


def test_an_inner_part_at_each_place_in_a_word():
    corpus = ds.tokenize("zoo ooze kazoo oz oops zo zoom")  # in sorted order, "oz" and "zo" stand side by side
    assert set(corpus.find("*zoo*").index) == {"zoo", "kazoo", "zoom"}
    assert set(corpus.find("*oz").index) == {"oz"}
    assert corpus.find("*zz*").empty


def test_a_word_of_the_vocabulary_is_no_pattern():
    corpus = ds.tokenize("a* ab why? whys", tokenizer="whitespace")
    assert list(corpus.find("a*").index) == ["a*"] and list(corpus.find("w*").index) == ["why?", "whys"]
    joined = ds.tokenize("new york city", phrases=["new york"])
    assert joined.find("New Y* city").to_dict() == {"new york city": 1}


def test_a_phrase_is_one_word_of_its_line():
    lines = ds.concordance(FARMS, "health care", near="cost*", window=1)
    assert lines[["left", "word", "right", "offset"]].values.tolist() == [["", "Health  care", " costs", 1]]
    assert list(ds.concordance(FARMS, "costs", near="health care", window=1).offset) == [-1]


@pytest.mark.parametrize("term", ["farm*", "farm?", "C++", "health care"])
def test_a_space_never_answers_for_another_word(term):
    counts = ds.count(FARMS)
    imported = ds.Space.from_matrix(np.eye(3), ["farm", "c", "health"])
    for ask in (lambda: ds.neighbors(counts, term), lambda: counts[term], lambda: ds.collocates(counts, term)):
        with pytest.raises(KeyError, match="corpus.merge"):
            ask()
    with pytest.raises(KeyError):
        ds.neighbors(imported, term)
    assert term not in counts and "it" in ds.count(FARMS.merge({"it": term}))


def plain_merge(tokens, phrases):
    """The rule in words: the longest match wins, then the leftmost."""
    slots = [[token] for token in tokens]
    free = [True] * len(tokens)
    for size in (3, 2, 1):
        for i in range(len(tokens) - size + 1):
            if (phrase := " ".join(tokens[i : i + size])) in phrases and all(free[i : i + size]):
                slots[i : i + size], free[i : i + size] = [[phrase.upper()]] + [[]] * (size - 1), [False] * size
    return sum(slots, [])


words = st.sampled_from("abc")


@pytest.mark.filterwarnings("ignore:nothing in the text matches")
@given(
    st.lists(st.lists(words, min_size=1, max_size=9), min_size=1, max_size=4),
    st.sets(st.lists(words, min_size=1, max_size=3).map(" ".join), max_size=5),
)
def test_merge_equals_the_plain_rule(texts, phrases):
    merged = ds.tokenize(texts).merge({phrase.upper(): phrase for phrase in phrases})
    assert merged.tokens == [plain_merge(tokens, phrases) for tokens in texts]
    for name in set(merged.frequencies.index) - set("abc"):
        assert set(ds.concordance(merged, name).word) == {name.lower()}


def test_merge_takes_a_table_or_phrases():
    table = pd.DataFrame({"Term": ["farms", "farmer", "health care"], "concept": ["farm", "farm", "Care_1"]})
    merged = FARMS.merge(table)
    assert merged.tokens[:2] == [["farm", "farm", "farm", "firm"], ["Care_1", "costs"]]
    assert cells(ds.count(merged, window=1, targets=["Care_1"])) == {("Care_1", "costs"): 1}
    assert FARMS.merge(["Health Care"]).tokens == ds.tokenize(FARMS.texts, phrases=["Health Care"]).tokens
    again = merged.merge({"bill": "Care_1 costs"})[[1, 0]]
    assert list(ds.concordance(again + again, "bill").word) == ["Health  care costs"] * 2


def test_merge_names_its_mistakes():
    for concepts, message in [
        ({"a": "farm*", "b": "farms"}, "'farms' is claimed by both 'a' and 'b'"),
        ({"a": "health c*", "b": "* care"}, "'health care' is claimed by both"),
        (pd.DataFrame({"word": ["farm"], "lemma": ["farm"]}), "term and concept"),
        (pd.DataFrame({"term": ["farm"], "concept": [None]}), "needs a name"),
    ]:
        with pytest.raises(ValueError, match=message):
            FARMS.merge(concepts)
    with pytest.warns(UserWarning, match="matches 'yak', 'good care';"):
        FARMS.merge({"a": ["farm", "yak", "good care"]})
    with pytest.raises(ValueError, match="add them first"):
        FARMS + FARMS.merge(["health care"])


def test_a_concept_goes_through_every_verb(sotu, tmp_path):
    ds.save(sotu.merge({"immigration": ["immigra*", "illegal aliens"]}), tmp_path / "corpus")
    corpus = ds.load(tmp_path / "corpus")
    written = re.findall(r"\b(?:immigra[\w']*|illegal\W+aliens\b)", "|x|".join(sotu.texts), re.I)
    assert corpus.frequencies["immigration"] == len(written) > 100
    assert [word.split() for word in ds.concordance(corpus, "immigration").word] == [word.split() for word in written]
    modern = corpus[corpus.documents.year >= 1981]
    space = ds.build(modern)
    best = ds.neighbors(space, "immigration").iloc[0]
    assert ds.explain(space, "immigration", best.neighbor).contribution.sum() == approx(best.score)
    row = ds.compare(modern, "party", words=["immigration"], unit="president", resamples=3).iloc[0]
    by_party = ds.trend(
        modern, "immigration", "border", by="party", equal_size=False, resamples=0
    ).frequency_word.tolist()
    assert [row.frequency_a, row.frequency_b] == by_party and sum(by_party) == modern.frequencies["immigration"]


def test_phrase_scores_are_gensims(sotu):
    phrases = pytest.importorskip("gensim.models.phrases")
    # With no sentence end left in the text, both tools count the same pairs.
    corpus = ds.tokenize([" ".join(tokens) for tokens in sotu[:3000].tokens])
    theirs = phrases.Phrases(corpus.tokens, min_count=5, threshold=0.5, scoring="npmi", delimiter=" ").export_phrases()
    ours = ds.find_phrases(corpus)
    assert dict(zip(ours.phrase, ours.score)) == approx(theirs) and ours.score.is_monotonic_decreasing
    assert (
        corpus.merge(ours.head(20)).frequencies["united states"] == ours.set_index("phrase")["count"]["united states"]
    )
    assert ds.find_phrases(FARMS, min_count=9).empty


def test_documents_by_position_and_the_way_back(tmp_path):
    corpus = ds.tokenize(pd.DataFrame({"text": ["owl", None, "elk bat", "yak"], "n": [1, 2, 3, 4]}, list("pqrs")))
    ds.save(corpus[[2, 1, 1]] + corpus[np.array([-3])], tmp_path / "saved")
    picked = ds.load(tmp_path / "saved")
    assert list(picked.tokens) == list(picked.tokens) == [["yak"], ["elk", "bat"], ["elk", "bat"], ["owl"]]
    assert list(picked.rows) == list("srrp") and picked.documents.n.to_dict() == {0: 4, 1: 3, 2: 3, 3: 1}
    with pytest.raises(IndexError, match="position 3"):
        corpus[[3]]
    with pytest.raises(TypeError, match="mask"):
        corpus[pd.Series([1, 0, 1])]


def test_stop_lists(write):
    corpus = ds.tokenize([*zipf_documents(0), ["the", "a", "note", "article"]])
    expected = ds.count(corpus, stop_words=["the", "w0", "w1"])
    path = write("plain.txt", "\ufeff# a note\r\n | a note\r\nthe   | article\r\n\r\nw0 # common\r\nw1")
    for given_as in (path, str(path), path.read_text("utf-8-sig").splitlines(), write("row.txt", "the, w0, w1")):
        assert_same_space(ds.count(corpus, stop_words=given_as), expected)
    with pytest.raises(ValueError, match="missing.txt.*UTF-8 file or a list"):
        ds.count(corpus, stop_words="missing.txt")
    for idle in (["the a"], "english"):
        with pytest.raises(ValueError, match="stop_words"):
            ds.build(corpus, stop_words=idle)


PIECES = ["sea", "Sea", "owl", "OWL", "Élan", "élan", "it’s", "3.14", "Dr", "_", "😀", "海", "http://t.co/sea", "&amp;"]
GAPS = [" ", " ", " ", ". ", ".", "?” ", "! ", ", ", "-", "\n", "\n\n", "。", "… ", "\xad"]
MIXED = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(GAPS)).map("".join), max_size=9).map("".join)


@pytest.mark.filterwarnings("ignore:this text has")
@given(st.lists(MIXED, min_size=1, max_size=4), st.sampled_from([None, "whitespace", str.split]), st.booleans())
def test_the_quick_walk_finds_the_phrases_that_sentences_allow(texts, tokenizer, is_merged):
    def found(limit):
        corpus = ds.tokenize([f"sea owl {text}" for text in texts], tokenizer=tokenizer)
        corpus = corpus.merge({"bird": "sea owl"}) if is_merged else corpus
        with mock.patch("distsim._text.sentences._WORTH_A_WALK", limit):
            return [np.transpose(matches(phrase, corpus)).tolist() for phrase in ("* *", "* * *", "* sea")]

    assert found(limit=-1) == found(limit=np.inf)
