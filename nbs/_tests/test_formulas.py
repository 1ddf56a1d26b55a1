"""Formulas: what they may compute, what they may not, and what the design makes of them. The text is made up."""

import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from pytest import approx
from test_regression import CORPUS, ENCODER, TABLE, corpus_of

import distsim as ds


def effects(formula, corpus=CORPUS, unit="speaker"):
    return ds.contrast(ENCODER, corpus, "owl", "x", formula, unit=unit, baseline=0).set_index("covariate")


@pytest.mark.parametrize(
    "formula",
    [
        "party + open('{path}', 'w')",
        "I(__import__('os').mkdir('{path}'))",
        "open('{path}', 'w').close() ~ party",
        "{{open('{path}', 'w')}}",
        "party %open('{path}', 'w').close() ~% year",
        "I(year.to_csv('{path}'))",
        "np.savetxt('{path}', year)",
        "I(np.lib.npyio.savetxt('{path}', year))",
        "C(party, levels=[open('{path}', 'w')])",
        "I([open('{path}', 'w') for _ in year])",
        "I((lambda: open('{path}', 'w'))())",
        'I(f\'{{open("{path}", "w")}}\')',
        "Q(open('{path}', 'w').name)",
        "I(year.__class__)",
        "I(year[0])",
        "I((x := year))",
        "bs(year, **year)",
        "bs(year, df=3, _state=year)",
        "I(" + "-" * 1900 + "year)",
    ],
)
def test_a_formula_runs_no_python(formula, tmp_path):
    with pytest.raises(ValueError, match="formula"):
        effects(formula.format(path=(tmp_path / "made").as_posix()))
    assert not list(tmp_path.iterdir())


# Each is spelled as patsy, which statsmodels uses, spells it too, unless a second spelling follows.
@pytest.mark.parametrize(
    "spellings",
    [
        ["np.log(year) + I(year > 1965)", "np.log(year) + I(1 * (year > 1965))"],
        ["log(year - 1940)", "np.log(year - 1940)"],
        ["I((year - year.mean()) ** 2 / 100)"],
        ["np.sqrt(np.abs(year - np.median(year)))"],
        ["np.clip(year, 1960, None) + np.round(y, 1)"],
        ["np.where(year < 1970, 'early', 'late')"],
        ["I(1960 <= year < 1975)", "I(1 * ((1960 <= year) & (year < 1975)))"],
        ["I(party in ['D', 'W'] and not mood == 'sad')", "I(1 * ((party != 'R') & (mood == 'glad')))"],
        ["{year % 5}", "I(year % 5)"],
        ["scale(year)", "I((year - year.mean()) / year.std())"],
        ["C(year // 20)"],
        ["C(party, Treatment('R'))"],
        ["C(party, Sum)"],
        ["C(party, contr.treatment('W'))", "C(party, Treatment('W'))"],
        ["C(party, levels=['W', 'R', 'D'])"],
        ["bs(year, df=4)"],
        ["bs(year, knots=[1970], degree=1)"],
        ["cr(year, df=3)", "cr(year, df=3, constraints='center')"],
        ["cc(year % 5, df=2)", "cc(year % 5, df=2, constraints='center')"],
        ["poly(y, 2, raw=True)", "y + I(y ** 2)"],
        ["~ (party + mood) ** 2", "party * mood"],
        ["party / mood"],
        ["party:y"],
    ],
    ids=lambda spellings: spellings[0],
)
def test_a_transform_equals_statsmodels(spellings):
    expected = smf.ols(f"y ~ {spellings[-1]}", TABLE).fit().params.iloc[1:]
    assert_allclose(np.sort(effects(spellings[0]).estimate), np.sort(expected), rtol=1e-6, atol=1e-9)


def test_odd_names_and_their_labels():
    corpus = CORPUS.assign(**{"class": TABLE.party, "it's a year": TABLE.year, "log": TABLE.mood})
    found = effects("C(`class`) + I(`it's a year` / 10) + log + C(year // 1970)", corpus)
    labels = ["C(`class`)[T.R]", "C(`class`)[T.W]", "I(`it's a year` / 10)", "log[T.sad]", "C(year // 1970)[T.1]"]
    assert list(found.index) == labels


NAMES = [f"c{number}" for number in range(30)]


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        (" * ".join(NAMES), "10,000 terms"),
        (f"({' + '.join(NAMES)}) ** 9", "10,000 terms"),
        ("c0 ** 1000000000000", "10,000 terms"),
        (":".join(NAMES), "6 factors"),
        (f"({' + '.join(NAMES[:20])}) ** 3", "limit of 1,000"),
        ("C(n):C(year):y", "limit of 1,000"),
        ("bs(year, df=100000000)", "from 1 to 100"),
        ("poly(year, 100000000)", "from 1 to 100"),
        ("bs(n, df=90):bs(y, df=90)", "limit of 1,000"),
        ("bs(bs(year, df=90), df=90)", "a number is needed"),
        ("year + " * 1000 + "party", "2,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_a_huge_formula_is_refused(formula, message):
    flags = dict(zip(NAMES, np.random.default_rng(0).choice(["a", "b"], (30, len(TABLE)))))
    with pytest.raises(ValueError, match=message):
        effects(formula, CORPUS.assign(n=np.arange(len(TABLE)) // 2, **flags), unit="document")


def test_a_fixed_effect_may_have_more_levels_than_the_limit():
    table = pd.DataFrame({"author": np.arange(3000) // 2, "late": np.arange(3000) % 2})
    rows = type(ENCODER)(np.column_stack([np.sin(table.author) + table.late, np.ones(3000)]))
    found = ds.contrast(rows, corpus_of(table), "owl", "x", "late + C(author)", unit="author", baseline=0)
    scores = rows.rows[:, 0] / np.linalg.norm(rows.rows, axis=1)
    assert found.estimate[0] == approx(np.mean(scores[1::2] - scores[::2]))


@pytest.mark.parametrize(
    "column",
    [
        [f"{year}-01-01" for year in TABLE.year],
        [datetime.date(year, 1, 1) for year in TABLE.year],
        pd.to_datetime(TABLE.year.astype(str)).dt.tz_localize("Asia/Tokyo"),
        [Decimal(year) for year in TABLE.year],
        pd.to_timedelta(TABLE.year, "D"),
        TABLE.year.astype(str),
    ],
    ids=["ISO text", "date", "zoned", "Decimal", "Timedelta", "digits"],
)
def test_what_is_a_number_gets_one_slope(column):
    assert_allclose(effects("when", CORPUS.assign(when=column)).estimate, [np.polyfit(TABLE.year, TABLE.y, 1)[0]])


def test_a_date_is_compared_with_a_date():
    corpus = CORPUS.assign(day=pd.to_datetime(TABLE.year.astype(str)))
    gap = TABLE.y[TABLE.year > 1970].mean() - TABLE.y[TABLE.year <= 1970].mean()
    assert_allclose(effects("I(day > '1970-03-01')", corpus).estimate, [gap])


def test_text_where_a_number_is_meant_is_named():
    corpus = CORPUS.assign(age=(TABLE.year % 5).astype(str).mask(TABLE.index == 7, "about 12"))
    for formula in ["age", "bs(age, df=3)", "I(age > 2)"]:
        with pytest.raises(ValueError, match="about 12"):
            effects(formula, corpus)


def test_ordered_levels_keep_their_order_and_reference():
    level = pd.Categorical(TABLE.party.map({"D": "low", "R": "mid", "W": "high"}), ["low", "mid", "high"], ordered=True)
    means = TABLE.groupby("party").y.mean()
    found = effects("level", CORPUS.assign(level=level))
    assert found.estimate.to_dict() == approx({"level[T.mid]": means.R - means.D, "level[T.high]": means.W - means.D})
    assert "reference level of level was low" in found.attrs["method"]
    above = effects("I(level >= 'mid')", CORPUS.assign(level=level))
    assert_allclose(above.estimate, [TABLE.y[TABLE.party != "D"].mean() - means.D])


@pytest.mark.filterwarnings("ignore:.*rests on few units")
def test_an_interaction_is_reported_at_the_mean_year():
    expected = smf.ols("y ~ party * center(year)", TABLE).fit().params.iloc[1:]
    found = effects("party * year")
    assert_allclose(found.estimate, expected)
    assert found.attrs["centered"] == approx({"year": TABLE.year.mean()}) and "centered year" in found.attrs["method"]
    # Centering would change a model that lacks the party's own term, and a number that reaches 0 needs none.
    assert (
        not effects("year + party:year").attrs["centered"] and not effects("party * I(year - 1960)").attrs["centered"]
    )


@pytest.mark.parametrize("unit", ["title", None, "document"])
def test_the_titles_absorb_the_genre_and_leave_its_interaction(unit):
    table = pd.DataFrame({"title": "play " + TABLE.speaker.astype(str), "sex": TABLE.mood, "y": TABLE.y})
    table["genre"] = np.where(TABLE.speaker % 2, "comedy", "tragedy")
    corpus = corpus_of(table.drop(columns="y"))
    found = effects("genre * sex + title", corpus, unit)
    expected = smf.ols("y ~ sex + I(1 * (sex == 'sad') * (genre == 'tragedy')) + title", table).fit().params
    assert_allclose(found.estimate[["sex[T.sad]", "genre[T.tragedy]:sex[T.sad]"]], expected.iloc[[1, -1]])
    assert np.isnan(found.estimate["genre"]) and found.attrs["absorbed"] == {"genre": "title"}
    assert "title absorb genre" in ds.methods(found)

    terms = ds.regress(ENCODER, corpus, "owl", "genre * sex + title", unit=unit, baseline=0).set_index("covariate")
    assert terms.p[["genre", "sex", "genre:sex"]].notna().tolist() == [False, True, True]


def test_a_copy_in_another_unit_leaves_the_fixed_effect_one():
    letter = "owl " + " ".join(f"w{number}" for number in range(30))
    corpus = ds.tokenize(TABLE.assign(text=CORPUS.texts.mask(TABLE.index.isin([100, 160]), letter)))
    assert list(effects("mood + C(speaker)", corpus).index) == ["mood[T.sad]"]
