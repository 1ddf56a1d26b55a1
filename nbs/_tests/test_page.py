"""What the report holds and what the explorer answers, against the public verbs. The text is made up."""

import base64
import gzip
import json
import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import distsim as ds
from distsim._uses.uses import find_uses
from distsim._views.page import report as reporting
from distsim._views.page.explore import LiveAnswers
from distsim._views.page.labelling import Labelling
from distsim._views.page.study import study_of


class Report:
    """A report's answers and text, unpacked as its script unpacks them."""

    def __init__(self, path):
        self.html = path.read_text("utf-8")
        packed = json.loads(re.search(r'id="ds-data">(.*?)</script>', self.html)[1])
        answers, texts = (
            [json.loads(gzip.decompress(base64.b64decode(part))) for part in packed[name]]
            for name in ("answers", "text")
        )
        self.answers = {subject: about for part in answers for subject, about in part.items()}
        self.text = "".join(text for text, _ in texts)
        self.everything = self.html + json.dumps([answers, texts], ensure_ascii=False)

    def lines(self, term, kind="all", which=""):
        total, *numbers = self.answers[term][f"lines {kind} {which}"]
        edges = np.reshape(numbers, (-1, 4)).cumsum(axis=1)
        return total, [tuple(self.text[a:b] for a, b in zip(line, line[1:])) for line in edges]


def lines_in(table):
    return list(zip(table["left"], table["word"], table["right"]))


@pytest.fixture(scope="module")
def corpus():
    rng = np.random.default_rng(0)
    words = np.array([f"w{number}" for number in range(60)] + ["tax", "taxes", "𝒳😀x"])
    rows = []
    for number in range(80):
        chances = 1 / np.arange(1, len(words) + 1) ** 0.5
        chances[-3] *= 1 + 3 * (number % 2)
        text = " ".join(rng.choice(words, 60, p=chances / chances.sum()))
        rows.append([f"“{text}.”", "ab"[number % 2], 1980 + number // 4, f"secret{number % 16}"])
    return ds.tokenize(pd.DataFrame(rows, columns=["text", "side", "year", "patient"]))


@pytest.fixture(scope="module")
def space(corpus):
    return ds.build(corpus)


@pytest.fixture(scope="module")
def written(space, corpus, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "a.html"
    tables = {"Lines": ds.concordance(corpus, "tax"), "Rates": ds.frequency(corpus, "tax", by="side")}
    ds.report(space, corpus, path, by=["side", "year"], every=10, tables=tables)
    return Report(path)


def live(space, corpus, by=None, every=None, labelling=None):
    return LiveAnswers(study_of(space, corpus, by, every, None, (), ()), "", labelling)


def test_a_report_has_the_numbers_of_the_verbs(written, space, corpus):
    tax = written.answers["tax"]
    neighbors = ds.neighbors(space, "tax")
    assert tax["word"]["neighbors"] == [[row.neighbor, round(row.score, 3)] for row in neighbors.itertuples()]
    assert tax["word"]["count"] == " ".join(corpus.texts).replace("“", " ").replace(".", " ").split().count("tax")

    rates = ds.frequency(corpus, "tax", by="year", every=10)
    assert_allclose(tax["time"]["rows"], rates[["count", "rate", "low", "high"]], atol=0.051)

    keywords = ds.keywords(corpus, "side")
    shown = written.answers["0"]["keywords"]
    assert (shown["a"], shown["b"], shown["unit"]) == ("a", "b", "patient")
    assert shown["columns"]["word"] == keywords["word"].tolist()
    assert_allclose(shown["columns"]["log_ratio"], keywords["log_ratio"], atol=0.0051)
    assert_allclose(shown["columns"]["q"], keywords["q"], atol=0.001)


@pytest.mark.parametrize(
    "options",
    [{}, {"dims": 10}, {"word_forms": True}, {"relation": "position"}, {"relation": "document"}, {"keep_gaps": True}],
)
def test_contexts_and_their_lines_are_those_of_explain_and_concordance(corpus, options, tmp_path):
    space = ds.build(corpus, **options)
    ds.report(space, corpus, tmp_path / "a.html", words=["Tax"])
    written = Report(tmp_path / "a.html")
    for neighbor, _ in written.answers["tax"]["word"]["neighbors"][:3]:
        explained = ds.explain(space, "tax", neighbor)
        shown = written.answers["tax"][f"contexts {neighbor}"]
        contexts, *numbers = zip(*shown["rows"])
        assert list(contexts) == explained["context"].head(5).tolist() and shown["total"] == len(explained)
        assert_allclose(np.transpose(numbers), explained[["contribution", "count_a", "count_b"]].head(5), atol=6e-5)
        for word in ("tax", neighbor):
            expected = lines_in(ds.concordance(corpus, word, near=contexts[0], space=space))
            total, lines = written.lines(word, "near", contexts[0])
            assert total == len(expected) and len(lines) == min(total, 3) and set(lines) <= set(expected)


def test_lines_are_those_of_their_side_or_period(written, corpus):
    table = ds.concordance(corpus, "tax")
    for kind, which, rows, most in [
        ("all", "", table, 20),
        ("side", "0b", table[table["side"] == "b"], 10),
        ("period", "1", table[table["year"] >= 1990], 3),
    ]:
        total, lines = written.lines("tax", kind, which)
        assert total == len(rows) and len(set(lines)) == most and set(lines) <= set(lines_in(rows))


def test_a_sample_of_lines_favors_no_part_of_the_text(sotu):
    answers = live(ds.count(sotu[:2]), sotu.assign(half=np.arange(len(sotu)) < len(sotu) / 2), by="half")
    words = sotu.frequencies.index[:60].tolist()
    drawn = Counter(line[3] for word in words for line in answers("lines", word, "all", "")["lines"])
    counts = ds.frequency(sotu, words, by=np.arange(len(sotu)) < len(sotu) / 2).pivot(
        index="term", columns="group", values="count"
    )
    expected = (counts[True] / counts.sum(axis=1)).mean()
    assert abs(drawn["True"] / drawn.total() - expected) < 3 * 0.5 / np.sqrt(drawn.total())


def test_a_report_holds_only_the_metadata_that_was_named(written):
    assert "secret" not in written.everything
    lines, rates = written.answers["tables"]["results"]["results"]
    assert {"side", "year"} <= set(lines["columns"]) and "patient" in lines["notes"][0]
    assert rates["plot"].startswith("data:image/png") and "Poisson" in rates["method"]


def test_a_report_holds_no_local_path(write, tmp_path):
    files = [write(f"private/{name}.txt", "the cat ran\nthe dog ran\n") for name in "ab"]
    corpus = ds.read(files).merge(write("private/pets.csv", "concept,term\npet,cat\npet,dog\n"))
    corpus = corpus.assign(origin=str(files[0]))
    ds.report(ds.count(corpus), corpus, tmp_path / "a.html", show=["file", "origin"])
    everything = Report(tmp_path / "a.html").everything
    assert "a.txt" in everything and "private" not in everything and tmp_path.name not in everything


def test_the_call_says_how_much_text_went_in(tmp_path, capsys):
    corpus = ds.tokenize([" ".join(["filler"] * 41 + ["owl"] + ["filler"] * 58)]).assign(kind="bird")
    ds.report(ds.count(corpus, targets=["owl"]), corpus, tmp_path / "a.html", words="owl", show="kind")
    assert "17% of the text, 17 of 100 tokens, with the metadata 'kind'" in capsys.readouterr().out


def test_a_report_that_is_too_large_keeps_fewer_lines(written, space, corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(reporting, "MOST_BYTES", 1)
    ds.report(space, corpus, tmp_path / "a.html")
    total, lines = written.lines("tax")
    assert Report(tmp_path / "a.html").lines("tax") == (total, lines[:1])


def test_a_report_replaces_only_a_report(space, corpus, write):
    own = write("own.html", "<p>My page")
    with pytest.raises(FileExistsError, match="not a report"):
        ds.report(space, corpus, own, words="tax")
    for word in ("tax", "taxes"):
        ds.report(space, corpus, own.with_name("a.html"), words=word)
    assert own.read_text() == "<p>My page" and "word" in Report(own.with_name("a.html")).answers["taxes"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"every": 10}, "needs the groups or the column of time"),
        ({"by": "side", "every": 10}, "column of numbers or dates"),
        ({"by": np.arange(80)}, "limit of 20 groups"),
        ({"show": "nonesuch"}, "not a metadata column"),
        ({"by": "side", "unit": "nonesuch"}, "nonesuch"),
    ],
)
def test_a_mistake_stops_the_call(space, corpus, tmp_path, options, message):
    with pytest.raises(ValueError, match=message):
        ds.report(space, corpus, tmp_path / "a.html", **options)
    assert not list(tmp_path.iterdir())


def test_groups_with_too_few_units_have_counts_and_no_test(space, corpus):
    answer = live(space, corpus, by=corpus.documents["patient"] == "secret0")("keywords", "0")
    assert answer["unit"] is None and set(answer["columns"]["q"]) == {None} and "no test" in answer["notes"][0]
    assert sum(answer["columns"]["count_a"]) == corpus[corpus.documents["patient"] == "secret0"].n_tokens


def test_the_box_takes_any_term_and_never_answers_for_another(space, corpus):
    answers = live(space, corpus, "year", 10)
    pattern = answers("word", "tax*", "0", "0")
    counts = corpus.frequencies[["tax", "taxes"]]
    assert dict(pattern["matches"]) == counts.to_dict() and pattern["count"] == counts.sum()
    assert not pattern["neighbors"] and "tax*" in pattern["error"]
    assert sum(row[0] for row in answers("time", "tax*")["rows"]) == counts.sum()
    for phrase in ("w0 w1", '[word="w0"] [word="w1"]'):
        shown = answers("lines", phrase, "all", "")
        assert shown["total"] == sum(len(re.findall(r"\bw0 w1\b", text)) for text in corpus.texts)
        assert {line[1] for line in shown["lines"]} == {"w0 w1"}
    assert "'tax'" in answers("word", "taxx", "0", "0")["error"]
    json.dumps(pattern, allow_nan=False)


def test_a_rare_word_comes_with_pythons_warning(corpus):
    with_rare = corpus + ds.tokenize(["w0 owl w1"] * 7)
    answers = live(ds.build(with_rare), with_rare)
    assert "too few uses" in answers("word", "owl", "0", "0")["notes"][0]
    assert "notes" not in answers("word", "tax", "0", "0")


def labelling(space, corpus, path, term="tax"):
    uses = term and find_uses(corpus, term)
    return Labelling(study_of(space, corpus, None, None, None, (), ()), str(term), uses, path, ["Yes", "=no"])


@pytest.mark.parametrize("term", ["tax", None])
def test_labels_outlive_a_restart_and_reach_classify(space, corpus, tmp_path, term):
    path = tmp_path / "labels.csv"
    given = {}
    for number in range(12):
        restarted = labelling(space, corpus, path, term)
        use = restarted.state()["use"]
        given[use] = ["Yes", "=no"][number % 2]
        assert restarted.label(use, given[use])["done"] == number + 1
    assert labelling(space, corpus, path, term).undo()["use"] == use
    del given[use]

    table = ds.classify(space, corpus, path, term)
    assert dict(zip(table["use"][table["given"]], table["label"][table["given"]])) == given
    assert ds.shares(table)["labelled"].max() > 0


def test_labelling_keeps_a_column_added_in_a_spreadsheet_and_refuses_other_files(space, corpus, tmp_path, write):
    path = tmp_path / "labels.csv"
    first = labelling(space, corpus, path)
    state = first.label(first.state()["use"], "Yes")
    pd.read_csv(path).assign(comment="unsure").to_csv(path, sep=";", index=False)
    first.label(state["use"], "yes ")
    assert pd.read_csv(path)["comment"].tolist()[0] == "unsure" and first.state()["choices"] == ["Yes", "=no"]

    with pytest.raises(ValueError, match="2 labels for other lines"):
        labelling(space, corpus, path, "taxes")
    with pytest.raises(FileExistsError):
        labelling(space, corpus, write("data.csv", "text,year\nowl,1990\n"))


def test_the_command_writes_a_report_with_an_exported_result(run, tmp_path):
    assert run("frequency my.txt cat -o rates.csv")[0] == 0
    status, out, _ = run("report my.txt -o a.html --min-count 1 --words dog,ca* --table rates.csv")
    written = Report(tmp_path / "a.html")
    assert status == 0 and out.startswith("Wrote a.html") and written.lines("dog") == (1, [("the ", "dog", " ran")])
    assert written.lines("ca*")[0] == 2
    assert "Rates are per" in written.answers["tables"]["results"]["results"][0]["method"]
