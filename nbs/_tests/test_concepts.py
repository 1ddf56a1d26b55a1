"""Dictionaries in `merge`, what a term warns of, and `assign`. All the texts are made up."""

import fnmatch
import itertools

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import distsim as ds
from distsim._text.mismatch import how_words_differ
from distsim._uses.uses import as_tokens, uses_by_name

AID = ds.tokenize("shelters for the wounded")


def test_merge_takes_a_dictionary_file(write):
    path = write("a.dic", "%\n1\tcare\n2\tharm\n%\nshelter*\t1\nwound*\t2\n")
    for given_as in (path, str(path)):
        assert AID.merge(given_as).tokens == [["care", "for", "the", "harm"]]
    with pytest.raises(OSError, match="missing.dic"):
        AID.merge("missing.dic")
    assert ds.tokenize("use node.js").merge("node.js").tokens == [["use", "node js"]]


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("wound*", "wounded", "shelters for the {}"),
        ("the wounded", "t* w*", "shelters for {}"),
        (ds.query('[word="wounded"]'), "wound*", "shelters for the {}"),
        (ds.query('[word="the"] []'), "the wounded", "shelters for {}"),
        (ds.query('[word="for"]'), ds.query('[word="f.*"]'), "shelters {} the wounded"),
    ],
)
def test_what_two_concepts_share(one, other, expected):
    for concepts in ({"a": one, "b": other}, {"b": other, "a": one}):
        first, second = concepts
        with pytest.raises(ValueError, match=f"claimed by both '{first}' and '{second}'.*shared="):
            AID.merge(concepts)
        assert AID.merge(concepts, shared="first").tokens == [expected.format(first).split()]
    with pytest.raises(ValueError, match="error, first"):
        AID.merge({"a": one}, shared="both")


@pytest.mark.parametrize("twin", ["FARMING", "farming.", " Farming "])
def test_a_concept_typed_twice(write, twin):
    table = pd.DataFrame({"term": ["shelter*", "for"], "concept": [twin, "farming"]})
    for concepts in (table, write("a.csv", table.to_csv(index=False))):
        with pytest.raises(ValueError, match="differ only in case or punctuation"):
            AID.merge(concepts)
    assert AID.merge(dict(zip(table.concept, table.term))).tokens[0][:2] == [twin.strip(), "farming"]


def test_nested_concepts_are_those_of_a_file(write):
    path = write("a.yml", "aid:\n  place: [shelter*]\n  people:\n    - hurt: wound*\nsmall: [for]")
    nested = {"aid": {"place": ["shelter*"], "people": [{"hurt": "wound*"}]}, "small": ["for"]}
    assert AID.merge(nested).tokens == AID.merge(path).tokens == [["aid.place", "small", "the", "aid.people.hurt"]]
    nested["again"] = nested
    with pytest.raises(ValueError, match="nested past the limit"):
        AID.merge(nested)


@pytest.mark.parametrize("nothing", [None, float("nan"), "", " "])
def test_an_empty_column_is_named(nothing):
    with pytest.raises(ValueError, match="'Term' is empty"):
        AID.merge(pd.DataFrame({"Term": [nothing] * 2, "concept": ["a", "b"]}))


@pytest.mark.parametrize(
    ("text", "term", "expected"),
    [
        ("Give us time. The US agreed.", "US", ["US"]),
        ("Give us time. The US agreed.", "us", ["us", "US"]),
        ("Who came? Ask who. The WHO came.", "WHO", ["WHO"]),
        ("Who came? Ask the WHO.", "WHO", ["WHO"]),
        ("Freedom, oh FREEDOM, and freedom", "FREEDOM", ["Freedom", "FREEDOM", "freedom"]),
        ("Give us time.", "TIME", ["time"]),
        ("It ended. THE WAR. The war was long. WAR\n\nThe end", "WAR", ["WAR", "war", "WAR"]),
        ("Both NATO and Nato agreed", "NATO", ["NATO", "Nato"]),
        ("the us agreed", "US", ["us"]),
        ("Send us troops. The US troops left.", "US troop*", ["US troops"]),
        ("Ask who said so. The WHO said so.", "WHO-said", ["WHO said"]),
        ("Give us time. The US agreed.", "GIVE US TIME", ["Give us time"]),
        ("C, C++ and C# or c ++", "C++", ["C++"]),
        ("Vote! #vote @vote ＃Vote", "#vote", ["vote", "Vote"]),
        ("Up 5% on 5 days, or $5", "5%", ["5"]),
        ("R&D, and R. D. Owl, r d", "r&d", ["R&D"]),
    ],
)
def test_capitals_and_symbols_are_meant(text, term, expected):
    corpus = ds.tokenize([text])
    found = list(ds.concordance(corpus, term).word)
    assert [word.strip("#＃%+") for word in found] == [word.strip("+") for word in expected]
    assert corpus.merge({"x": term}).frequencies["x"] == corpus.find(term).sum() == len(expected)


def test_an_acronym_that_the_text_lacks_is_not_its_word():
    with pytest.raises(KeyError, match="never writes it just so; 'us' finds it"):
        ds.concordance(ds.tokenize("Give us time."), "US")


def test_a_dictionary_in_capitals_has_no_acronyms_but_the_shortest():
    corpus = ds.tokenize("A LOSS for us, a loss for the US")
    others = [f"DECLINE{letter}" for letter in "ABCDEFGH"]
    assert corpus.find(["LOSS", "US", *others]).to_dict() == {"loss": 2, "us": 1}
    assert corpus.find(["LOSS", "US"]).to_dict() == {"loss": 1, "us": 1}


def test_many_wildcards_beside_joined_phrases_end():
    """Trying each way to group the 50 parts would take some 10^13 steps."""
    corpus = ds.tokenize("a b c " * 40 + "d", phrases=["a b", "a b c"]).merge(["a b c d"])
    assert corpus.find("* " * 49 + "z").empty and corpus.find("* " * 48 + "d").sum() == 1


@given(
    st.lists(st.sampled_from(["a", "b", "ab", "a b", "b a b"]), min_size=1, max_size=10),
    st.lists(st.sampled_from(["a", "b", "*", "a*", "?"]), min_size=2, max_size=5),
)
def test_phrases_beside_joined_words_equal_the_plain_rule(tokens, parts):
    runs = []
    for start, end in itertools.combinations(range(len(tokens) + 1), 2):
        words = " ".join(tokens[start:end]).split()
        if len(words) == len(parts) and all(map(fnmatch.fnmatchcase, words, parts)):
            runs.append(set(range(start, end)))
    winners = []
    for run in sorted(runs, key=lambda run: (-len(run), min(run))):
        if not any(run & other for other in winners):
            winners.append(run)
    expected = sorted(" ".join(tokens[min(run) : max(run) + 1]) for run in winners)
    found = ds.tokenize([tokens]).find(" ".join(parts))
    assert sorted(found.index.repeat(found)) == expected


def test_phrases_are_taken_from_the_left_and_merged_longest_first():
    phrases = ["a b", "b c d"]
    assert ds.tokenize("a b c d", phrases=phrases).tokens == [["a b", "c", "d"]]
    assert ds.tokenize("a b c d").merge(phrases).tokens == [["a", "b c d"]]


def test_terms_can_be_made_words():
    corpus = ds.tokenize("shelters for the wounded, and the dead")
    named = uses_by_name(corpus, {"the": "The Wounded", "For": "for", "rest": ["shelter*", "dead"]})
    joined, words = as_tokens(corpus, named)
    assert joined.tokens == [[words["rest"], "for", words["the"], "and", "the", words["rest"]]]
    assert words["For"] == "for" and words["the"] != "the"
    assert as_tokens(corpus, uses_by_name(corpus, ["For", "for", "shelter*"]))[0] is corpus
    with pytest.raises(ValueError, match="share some of their uses"):
        as_tokens(corpus, uses_by_name(corpus, ["the", "the dead"]))
    with pytest.raises(KeyError, match="wounded the"):
        uses_by_name(corpus, ["for", "wounded the"], needed="all")


def test_other_phrases_make_other_words():
    joined = ds.tokenize(AID.texts, phrases=["the wounded", "not here"])
    assert "'the wounded'" in how_words_differ(joined.vocabulary, joined.spelling, AID)
    assert "'the wounded'" in how_words_differ(AID.vocabulary, AID.spelling, joined)
    assert how_words_differ(joined.vocabulary, joined.spelling, AID.merge(["the wounded"])) is None
    with pytest.raises(ValueError, match="phrases=.*make the same on both"):
        ds.concordance(AID, "the", near="for", space=ds.count(joined))


def test_assign():
    corpus = ds.tokenize(pd.DataFrame({"text": ["owl", "sea elk", "bat"], "year": [1951, 1969, 1970]})).merge("sea elk")
    more = corpus.assign(
        decade=lambda table: table.year // 10 * 10,
        late=lambda table: table.decade > 1960,
        kind="toy",
        year=[1, 2, 3],
        rank=pd.Series(["c", "a", "b"], [2, 0, 1]),
    )
    expected = {"year": [1, 2, 3], "decade": [1950, 1960, 1970], "late": [False, False, True], "kind": ["toy"] * 3}
    assert more.documents.to_dict("list") == expected | {"rank": ["a", "b", "c"]}
    assert list(corpus.documents) == ["year"] and more.tokens == corpus.tokens
    assert list(ds.concordance(more, "sea elk").decade) == [1960]
    with pytest.raises(ValueError, match="x has 2 values for 3 documents"):
        corpus.assign(x=[1, 2])


def test_assign_lines_up_with_a_shuffled_table():
    table = pd.DataFrame({"text": ["owl", "elk", "bat"], "n": [1, 2, 3]}).iloc[[2, 0, 1]]
    corpus = ds.tokenize(table)
    more = corpus.assign(from_table=table.n, from_documents=corpus.documents.n)
    assert more.documents.to_numpy().tolist() == [[3] * 3, [1] * 3, [2] * 3] and list(more.rows) == [2, 0, 1]
    with pytest.raises(ValueError, match="another order"):
        corpus.assign(x=corpus.documents.n.sort_values())
    with pytest.raises(ValueError, match="map"):
        corpus.assign(x={"owl": 1, "elk": 2, "bat": 3})
