"""The unit comes from the data, and copies count once. The text is made up, but for the addresses."""

import re

import numpy as np
import pandas as pd
import pytest

import distsim as ds
from distsim._evidence.copies import texts_of
from distsim._evidence.default_unit import share_fixed
from distsim._evidence.design import design_of

WORDS = [f"w{number}" for number in range(40)]
SPEAKER, SPEECH = np.divmod(np.arange(480), 24)
PARTY = np.where(SPEAKER % 2, "Owl", "Elk")
YEAR = 1900 + np.random.default_rng(1).integers(100, size=480)
LETTER = (
    "please protect the wetlands of our valley from the planned highway and keep its herons safe for all our children"
)


def random(values, seed=2):
    return np.random.default_rng(seed).choice(values, 480)


def texts(n, length=15):
    return [" ".join(words) for words in np.random.default_rng(0).choice(WORDS, (n, length))]


def debates(**columns):
    """480 speeches, in two parties."""
    return ds.tokenize(pd.DataFrame({"text": texts(480), "party": PARTY} | columns))


def unit_of(corpus, by="party", **options):
    design = design_of(corpus, by, **options)
    assert design.shortfall() is None
    return design.units.name


def unit_for(corpus, *covariates):
    return unit_of(corpus, None, covariates=corpus.documents[list(covariates)])


DECOYS = {
    "a topic": random(list("abcdefghij")),
    "a topic that leans to a party": random(range(10)) * 2 + (SPEAKER + (random(range(9), seed=3) == 0)) % 2,
    "a recoding": np.where(PARTY == "Owl", "left", "right"),
    "a recoding with gaps": np.where(SPEECH % 3, PARTY, None),
    "a language of one party": np.where(PARTY == "Owl", "de", random(["en", "fr"])),
    "a flag": (PARTY == "Owl") & (SPEECH % 2 == 0),
    "a date": pd.Timestamp("2020") + pd.to_timedelta(random(range(60)), "D"),
    "an id": np.arange(480),
    "a measurement": SPEAKER % 2 + 0.25 * random(range(4)),
    "a rare note": np.where((SPEAKER == 3) & (SPEECH < 9), "late", None),
    "whom a post answers": np.where(SPEECH < 6, (SPEAKER % 2 + SPEECH * 2).astype(str), None),
    "a count of likes": np.where(PARTY == "Owl", random([0, 0, 0, 1, 2, 3, 400]), random([5, 9, 14, 30, 90])),
    "lists": [[number % 3] for number in range(480)],
    "a name that promises": pd.Series(SPEECH % 12).map("{}.txt".format),
}


@pytest.mark.parametrize("decoy", DECOYS)
def test_a_column_that_only_looks_like_a_unit_is_none(decoy):
    assert unit_of(debates(y=DECOYS[decoy])) == "document"
    assert unit_of(debates(y=DECOYS[decoy], x=SPEAKER)) == "x"


def test_the_coarsest_is_taken_in_any_order():
    corpus = debates(a=np.arange(480) // 3, b=SPEAKER, c=np.arange(480) // 12)
    assert unit_of(corpus) == unit_of(corpus[np.random.default_rng(0).permutation(480)]) == "b"


def test_a_speakers_trait_that_fixes_nothing_is_no_unit():
    assert unit_of(debates(state=SPEAKER // 2, x=SPEAKER)) == "x"


@pytest.mark.parametrize("n_switching", [1, 6])
def test_speakers_who_change_party_are_still_the_unit(n_switching):
    party = np.where((n_switching > SPEAKER) & (SPEECH < 12), np.where(PARTY == "Owl", "Elk", "Owl"), PARTY)
    assert unit_of(debates(party=party, x=SPEAKER, speech=np.arange(480) // 4)) == "x"


def test_one_prolific_author_among_many_is_found():
    assert unit_of(debates(party=np.where(SPEAKER < 10, "Owl", "Elk"), x=np.maximum(np.arange(480), 80))) == "x"


def test_documents_without_a_speaker_stand_alone():
    design = design_of(debates(x=np.where(SPEAKER < 2, None, SPEAKER.astype(str))), "party")
    assert (design.units.name, design.units.total) == ("x", 18 + 48)


def test_speakers_count_beside_a_larger_corpus_that_names_none():
    corpus = debates(party=np.where(SPEAKER < 6, "Owl", "Elk"), x=np.where(SPEAKER < 6, SPEAKER.astype(str), None))
    assert design_of(corpus, "party").units_by_group == [14 * 24, 6]


def test_bins_of_a_number_are_no_units():
    bins = {
        "decade": YEAR // 10,
        "label": [f"{year // 10}0s" for year in YEAR],
        "era": np.digitize(YEAR, [1918, 1945, 1968, 1989]),
    }
    corpus = debates(year=YEAR, spelled=[f"AD {year}" for year in YEAR], **bins)
    assert unit_for(corpus, "year") == unit_for(corpus, "party", "year") == "document"
    assert unit_of(corpus, "year", every=20) == unit_of(corpus, YEAR >= 1950) == "document"
    assert unit_of(debates(age=YEAR - 1880), "age", every=20) == "document"


@pytest.mark.parametrize(
    "bins",
    [
        pd.qcut(YEAR, 11),
        pd.qcut(YEAR, 11).astype(str),
        pd.cut(YEAR, range(1890, 2001, 10), labels=list("abcdefghijk")),
        [f"{year}–{year + 6}" for year in YEAR // 7 * 7],
    ],
)
def test_many_bins_are_no_units_either(bins):
    assert unit_for(debates(year=YEAR, y=bins), "year") == "document"


def test_speakers_fix_a_number():
    assert unit_for(debates(year=1900 + 4 * SPEAKER + SPEECH // 6, x=SPEAKER), "year") == "x"
    assert unit_for(debates(age=(SPEAKER * 7) % 20 + 30, x=[f"s{n}" for n in SPEAKER]), "age") == "x"
    few = debates(party=SPEAKER // 4 % 2, year=1900 + SPEAKER, x=np.array(list("abcde"))[SPEAKER // 4])
    assert unit_for(few, "party", "year") == "x"


def test_groups_that_were_made_from_a_column_do_not_take_it():
    corpus = debates(stars=random(range(1, 6)), kind=np.array(list("abcde"))[SPEECH % 5])
    assert unit_of(corpus, (corpus.documents.stars >= 4).to_numpy()) == "document"
    assert unit_of(corpus, corpus.documents.kind == "a") == "document"


def test_groups_that_are_ranges_of_a_measure_do_not_take_it():
    likes = (np.random.default_rng(0).pareto(1, 480) * 3).astype(int)
    corpus = debates(likes=likes, age=random(range(20, 60)))
    assert unit_of(corpus, likes > 0) == unit_of(corpus, likes > 5) == "document"
    assert unit_of(corpus, corpus.documents.age >= 40) == "document"


@pytest.mark.parametrize("first_of_owls", [10, 200])
def test_speakers_who_are_numbered_by_party_are_the_unit_in_any_order(first_of_owls):
    number = SPEAKER // 2 + first_of_owls * (PARTY == "Owl")
    assert unit_of(debates(x=number)[np.random.default_rng(0).permutation(480)]) == "x"


def test_a_date_that_names_a_speech_is_a_unit():
    assert unit_of(debates(x=pd.Timestamp("2020") + pd.to_timedelta(SPEAKER, "D"))) == "x"


def test_candidates_that_cross_stop_a_test_and_the_advice_works():
    corpus = debates(x=SPEAKER, y=SPEECH % 8 * 2 + SPEAKER % 2)
    with pytest.raises(ValueError, match="cross") as caught:
        ds.keywords(corpus, "party")
    choices = re.findall(r"unit='(\w+)'", str(caught.value))
    assert sorted(choices) == ["x", "y"]
    for unit in choices:
        assert ds.keywords(corpus, "party", unit=unit).p.notna().all()
    with pytest.warns(UserWarning, match="no interval.*cross"):
        rates = ds.frequency(corpus, "w1", by="party")
    assert rates.low.isna().all() and rates["count"].sum() == corpus.frequencies["w1"]


def test_a_column_that_holds_two_that_cross_settles_it():
    assert unit_of(debates(x=np.arange(480) // 6, y=SPEAKER * 6 + SPEECH % 6, z=SPEAKER)) == "z"


def novels(folder, n):
    for number in range(n):
        (folder / f"{number}.txt").write_text("\n".join(texts(30 * n)[number::n]))
    return ds.read(folder)


def test_two_novels_are_too_few(tmp_path):
    corpus = novels(tmp_path, 2)
    with pytest.raises(ValueError, match="too few units.*'file'.*pass unit='document'"):
        ds.keywords(corpus, "file")
    with pytest.raises(ValueError, match="too few units.*pass unit='document'"):
        ds.stability(corpus, "w1")
    with pytest.warns(UserWarning, match="no interval"):
        assert ds.frequency(corpus, "w1", by="file").high.isna().all()
    assert ds.keywords(corpus, "file", unit="document").p.notna().all()
    assert unit_of(corpus[:30], None) == "document"
    with pytest.raises(ValueError, match="pass unit='chapter' or unit='document'"):
        ds.keywords(corpus.assign(chapter=np.arange(60) // 5), "file")


def test_plays_are_paired_by_file(tmp_path):
    corpus = novels(tmp_path, 6)
    role = np.arange(180) // 30 * 4 + np.arange(180) % 4
    corpus = corpus.assign(role=np.where(role % 4 == 3, -1, role), sex=role % 2)[5:]  # each play has its messenger
    design = design_of(corpus, "sex")
    assert (design.units.name, design.n_pairs, design.is_paired, design.doubt) == ("file", 6, True, None)


def test_a_few_units_in_both_groups_can_be_cut_back():
    design = design_of(debates(party=np.where(np.arange(480) < 5, "Owl", PARTY), x=SPEAKER), "party")
    assert (design.n_pairs, design.is_paired) == (1, False)
    assert design.unpaired().documents.tolist() == list(range(5, 480))


def test_the_addresses():
    sotu = ds.datasets.sotu()
    documents = sotu.documents
    made_up = documents.president.isin(np.random.default_rng(0).permutation(documents.president.unique())[::2])
    corpus = sotu.assign(made_up=made_up, decade=documents.year // 10 * 10, era=documents.year // 60)
    assert unit_of(corpus, "made_up") == unit_for(corpus, "year") == unit_for(corpus, "made_up", "year") == "president"
    assert unit_of(corpus, None) == unit_of(corpus, "year", every=10) == "file"
    table = ds.keywords(corpus, "made_up", min_count=100)
    assert (table.p < 0.05).mean() < 0.12
    pd.testing.assert_frame_equal(table, ds.keywords(corpus, "made_up", min_count=100, unit="president"))
    assert "'president' (43 in all" in ds.methods(table)


def test_the_share_that_a_column_fixes():
    # The mean square within clusters is (1/2 + 0) / 2 for each level, and that over all is (3/4) / 3.
    assert share_fixed(np.array([0, 1, 1, 1]), np.array([0, 0, 1, 1])) == pytest.approx(0)


def test_values_that_occur_once_are_no_sign_of_clusters():
    """Four of the five documents of a small group have a serial of their own, as chance often has it."""
    serial = np.where(np.arange(480) < 4, -1 - np.arange(480), np.arange(480) // 2)
    assert unit_of(debates(serial=serial), np.arange(480) < 5) == "document"


def test_a_blank_unit_is_refused():
    with pytest.raises(ValueError, match="unit is missing for 48 documents"):
        ds.keywords(debates(x=np.where(SPEAKER < 2, " ", SPEAKER.astype(str))), "party", unit="x")


def test_an_id_makes_no_spaces():
    with pytest.raises(ValueError, match="480 values for 480 documents, as an id would"):
        design_of(debates(), np.arange(480)).check_spaces()
    design_of(debates(), SPEAKER).check_spaces()


def mail(copies):
    """The speeches, and these texts from more members of one party."""
    return ds.tokenize(
        pd.DataFrame(
            {
                "text": texts(480) + copies,
                "party": [*PARTY, *["Elk"] * len(copies)],
                "x": [*SPEAKER, *range(100, 100 + len(copies))],
            }
        )
    )


COPIES = {
    "exact": [LETTER, LETTER.upper() + "!"] * 40,
    "signed": [f"Dear {'Mr ' * (n % 3)}Mayor{n}, {LETTER}. Yours {'truly ' * (n % 2)}Ann{n}" for n in range(80)],
    "retweets": [f"RT @user_{n}: Save herons!" for n in range(79)] + ["Save herons!"],
    "retweets that are cut": [f"RT @{'u' * (1 + n % 15)}: {LETTER} {LETTER}"[:139] + "…" for n in range(80)],
}


@pytest.mark.parametrize("kind", COPIES)
@pytest.mark.parametrize("unit", [None, "x"])
def test_copies_are_one_piece_of_evidence(kind, unit):
    row = ds.keywords(mail(COPIES[kind]), "party", unit=unit).set_index("word").loc["herons"]
    assert row.count_a == 80 and row.p > 0.05


def test_the_document_is_obeyed():
    table = ds.keywords(mail(COPIES["exact"]), "party", unit="document")
    assert table.set_index("word").q["herons"] < 1e-6 and "Copies" not in ds.methods(table)


def test_copies_hide_no_real_keyword_and_make_none():
    plain = [f"{text} tolls tolls" if party == "Elk" else text for text, party in zip(texts(480), PARTY)]
    corpus = ds.tokenize(pd.DataFrame({"text": plain + [LETTER] * 400, "party": [*PARTY, *["Elk"] * 400]}))
    table = ds.keywords(corpus, "party")
    assert table.word[table.q < 0.01].tolist() == ["tolls"]
    assert "399 of the 880 documents" in ds.methods(table)


def test_a_difference_that_copies_reverse_has_no_evidence():
    plain = [f"{text} tolls" + " tolls" * (party == "Elk") for text, party in zip(texts(480), PARTY)]
    corpus = ds.tokenize(pd.DataFrame({"text": plain + [LETTER] * 900, "party": [*PARTY, *["Elk"] * 900]}))
    row = ds.keywords(corpus, "party").set_index("word").loc["tolls"]
    assert row.log_ratio < 0 and row.p == 1


def test_a_form_letter_gives_no_stable_neighbors():
    corpus = mail(COPIES["exact"])
    options = {"k": 2, "resamples": 30, "settings": {"score": "count"}}
    assert ds.stability(corpus, "herons", **options).stability.max() < 0.6
    assert ds.stability(corpus, "herons", unit="document", **options).stability.min() == 1


@pytest.mark.parametrize("line", ["Thank you.", "Thank you very much indeed, Madam President."])
def test_common_lines_chain_nothing(line):
    corpus = debates(text=np.where(SPEECH % 6 == 0, line, texts(480)), x=SPEAKER)
    design = design_of(corpus, "party")
    assert design.units_by_group == [10, 10] and design.n_pairs == 0


def test_other_texts_are_no_copies():
    words = LETTER.split()
    reordered = " ".join([words[0], words[2], words[1], *words[3:]][:12])
    others = [" ".join(words[:12]), reordered, "no " * 40, "no " * 40, "RT @a: Yes", "RT @a: No"]
    assert texts_of(ds.tokenize(others)).of_document.tolist() == list(range(6))
