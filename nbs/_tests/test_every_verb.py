"""Every kind of term and of `by`, through every verb. A new verb joins by a line in each table that fits it.

Each set of uses, and each grouping, is worked out here in plain Python and then named in all the ways that a user
can. A verb must give the same numbers for every name, and the right count where it gives one. The text is made up.
"""

import inspect
import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import distsim as ds

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # on so little text, most results are weak


def speeches():
    """Eight texts from each of 32 speakers. Each has some of the words in question, among others."""
    rng = np.random.default_rng(0)
    others = [f"{first}{last}" for first in ("ba", "ko", "mi", "su") for last in "dlmnr"]
    planted = ["tax", "Tax", "taxes", "health care", "health", "care", "US", "us"]
    rows = []
    for number in range(256):
        words = [*rng.choice(others, 14), *rng.choice(planted, 4, replace=False)]
        text = " ".join(f"{word} {rng.choice(others)}" for word in rng.permutation(words))
        speaker = number % 32
        party, year = ["left", "right"][speaker % 2], 1990 + speaker // 2 % 4 * 5
        rows.append((f"So {text}", f"s{speaker}", party, year, f"{year // 10 * 10}s"))
    return pd.DataFrame(rows, columns=["text", "speaker", "party", "year", "era"])


TABLE = speeches()
CORPUS = ds.tokenize(TABLE)
SPACE = ds.build(CORPUS, dims=6)
FEW = {"resamples": 10}


def classified(term):
    """The term's lines, of which every other one was labelled by whether *bad* is near."""
    lines = ds.concordance(CORPUS, term)[::2]
    return ds.classify(SPACE, CORPUS, lines.assign(label=lines.left.str.contains("bad")), term)


LABELLED = ds.classify(SPACE, CORPUS, TABLE.text.str.contains("health").sample(120, random_state=0))

# A verb that takes a term: its call, and how to read the number of uses from its result, if it tells.
TERM_VERBS = {
    "concordance": (lambda term: ds.concordance(CORPUS, term), len),
    "concordance near": (lambda term: ds.concordance(CORPUS, "bad", near=term, window=3), None),
    "find": (lambda term: CORPUS.find(term), sum),
    "merge": (lambda term: CORPUS.merge({"it": term}).frequencies, lambda counts: counts["it"]),
    "frequency": (lambda term: ds.frequency(CORPUS, {"it": term}), lambda table: table["count"].sum()),
    "embed": (lambda term: ds.embed(SPACE, CORPUS, term), len),
    "senses": (lambda term: ds.senses(SPACE, CORPUS, term, n=2, resamples=2), len),
    "classify": (classified, len),
    "contrast": (lambda term: ds.contrast(SPACE, CORPUS, term, ["bad"], "party", baseline=5), None),
    "regress": (lambda term: ds.regress(SPACE, CORPUS, term, "party", baseline=5, resamples=19), None),
    "rate_ratio": (lambda term: ds.rate_ratio(CORPUS, {"it": term}, "party"), None),
    "change": (lambda term: ds.change(SPACE, CORPUS, {"it": term}, "party"), None),
    "compare": (lambda term: ds.compare(CORPUS, "party", words={"it": term}, resamples=19), None),
    "trend": (lambda term: ds.trend(CORPUS, term, ["bad"], by="party", **FEW), None),
    "trend others": (lambda term: ds.trend(CORPUS, "bad", {"it": term}, by="party", **FEW), None),
    "stability": (lambda term: ds.stability(CORPUS, {"it": term}, k=3, **FEW), None),
}

# A verb that takes groups: its call, and how to read the groups from its result, if it has a row for each.
GROUP_VERBS = {
    "frequency": (lambda **by: ds.frequency(CORPUS, "tax", **by), lambda table: table.group),
    "keywords": (lambda **by: ds.keywords(CORPUS, **by), None),
    "embed": (lambda **by: ds.embed(SPACE, CORPUS, "tax", **by), lambda rows: rows.index),
    "shares": (lambda **by: ds.shares(LABELLED, **by), lambda table: table.group),
    "change": (lambda **by: ds.change(SPACE, CORPUS, "tax", **by), None),
    "compare": (lambda **by: ds.compare(CORPUS, words=["tax"], resamples=19, **by), None),
    "trend": (lambda **by: ds.trend(CORPUS, "tax", ["bad"], **FEW, **by), lambda table: table.group),
    "interval": (lambda **by: ds.interval(CORPUS, lambda s: ds.similarity(s, "tax", "bad"), **FEW, **by), None),
}

# A verb that has a space and no text.
SPACE_VERBS = {
    "lookup": lambda word: SPACE[word],
    "neighbors": lambda word: ds.neighbors(SPACE, word),
    "neighbors among": lambda word: ds.neighbors(SPACE, "bad", among=[word, "kod"]),
    "similarity": lambda word: ds.similarity(SPACE, word, "bad"),
    "pairwise": lambda word: ds.pairwise(SPACE, [word, "bad"]),
    "analogy": lambda word: ds.analogy(SPACE, word, "bad", "kod"),
    "collocates": lambda word: ds.collocates(ds.build(CORPUS), word),
    "sketch": lambda word: ds.sketch(ds.count(CORPUS, relation="position"), word),
    "explain": lambda word: ds.explain(SPACE, word, "bad"),
    "axis": lambda word: ds.axis(SPACE, [word], ["bad"]),
    "axis words": lambda word: ds.axis(SPACE, ["kod"], ["bad"], [word]),
    "expand": lambda word: ds.expand(SPACE, [word, "bad"], k=3),
    "weat": lambda word: ds.weat(SPACE, [word, "bal"], ["kod", "kol"], ["mid", "mil"], ["sud", "sul"]),
}


def numbers(result):
    """All the numbers in a result, in one row."""
    table = pd.DataFrame(result if np.ndim(result) else [result])
    found = table.select_dtypes(["number", "bool"]).to_numpy(float, na_value=np.nan).ravel()
    assert len(found)
    return found


def test_no_verb_is_left_out():
    for name in ds.__all__:
        verb = getattr(ds, name)
        if not inspect.isfunction(verb) or name in ("explore", "report"):  # which only show what the others give
            continue
        takes = set(inspect.signature(verb).parameters)
        if "corpus" in takes and takes & {"term", "terms", "word", "words"}:
            assert name in TERM_VERBS
        if "by" in takes:
            assert name in GROUP_VERBS


# Each set of uses, as a regular expression for the written text, and the terms that must find just those.
USES = {
    r"\b[Tt]ax\b": ["tax", "TAX", "ta?", re.compile("tax")],
    r"\b[Tt]ax(es)?\b": ["tax*", ["tax", "taxes"], re.compile("tax(es)?"), ds.query('[word="tax.*"%c]')],
    r"\bhealth care\b": ["health care", "Heal* c?re", '[word="health"] [word="care"]'],
    r"\bUS\b": ["US", ds.query('[word="US"]')],
}


@pytest.fixture(scope="module")
def terms(tmp_path_factory):
    """The terms for each set of uses, with its lines: filtered from more, and sorted in a spreadsheet."""
    more = ds.concordance(CORPUS, ["tax*", "health care", "us"])
    with_lines = {}
    for written, typed in USES.items():
        lines = more[[bool(re.fullmatch(written, word)) for word in more.word]]
        path = tmp_path_factory.mktemp("lines") / "lines.xlsx"
        ds.export(lines.sort_values("left"), path)
        with_lines[written] = [*typed, lines, pd.read_excel(path), path]
    return with_lines


@pytest.mark.parametrize("verb", TERM_VERBS)
def test_a_term_means_the_same_in_every_verb(verb, terms):
    call, n_uses = TERM_VERBS[verb]
    answers = set()
    for written, (first, *others) in terms.items():
        result = call(first)
        answers.add(numbers(result).tobytes())
        if n_uses:
            assert n_uses(result) == sum(len(re.findall(written, text)) for text in TABLE.text), written
        for term in others:
            assert_allclose(numbers(call(term)), numbers(result), atol=1e-6, err_msg=f"{written}: {term!r:.60}")
    assert len(answers) == len(terms), "one term was taken for another"


@pytest.mark.parametrize("verb", TERM_VERBS)
def test_every_verb_refuses_what_the_text_lacks(verb):
    call, _ = TERM_VERBS[verb]
    with pytest.raises(ValueError, match="another corpus"):
        call(ds.concordance(ds.tokenize("No tax on tea"), "tax"))
    if verb not in ("find", "merge", "frequency", "concordance near"):  # to which none is an answer
        with pytest.raises(KeyError, match="taxi"):
            call("taxi*")


@pytest.mark.parametrize("verb", SPACE_VERBS)
def test_a_space_never_answers_for_another_word(verb):
    call = SPACE_VERBS[verb]
    assert_allclose(numbers(call("Tax")), numbers(call("tax")))
    lines = ds.concordance(CORPUS, "tax")[:3]
    for term in (
        "tax*",
        "ta?",
        "#tax",
        "US",
        "health care",
        '[word="tax"]',
        ds.query('[word="tax"]'),
        re.compile("tax"),
        lines,
    ):
        with pytest.raises((KeyError, TypeError), match="merge"):
            call(term)


# Each grouping, as a label for each document, and the arguments that must mean the same.
PARTY = TABLE.party
GROUPINGS = {
    "a column": (PARTY, [{"by": by} for by in ("party", "Party", ["party"], PARTY.tolist(), PARTY.to_numpy())]),
    "two columns": (PARTY + TABLE.era, [{"by": by} for by in (["party", "era"], (PARTY, "era"))]),
    "periods": (TABLE.year // 10 * 10, [{"by": "year", "every": 10}, {"by": TABLE.year, "every": 10}]),
}


@pytest.mark.parametrize("grouping", GROUPINGS)
@pytest.mark.parametrize("verb", GROUP_VERBS)
def test_groups_mean_the_same_in_every_verb(verb, grouping):
    call, groups = GROUP_VERBS[verb]
    labels, arguments = GROUPINGS[grouping]
    try:
        expected = call(by=labels)
    except ValueError:  # the verb compares just two groups, and then it must count them alike
        assert labels.nunique() == 4
        for by in arguments:
            with pytest.raises(ValueError, match=r"\b4 (values|groups)"):
                call(**by)
        return
    for by in arguments:
        result = call(**by)
        assert_allclose(numbers(result), numbers(expected), atol=1e-6, err_msg=f"{by!r:.60}")
        if groups:
            assert len(set(groups(result))) == labels.nunique()
