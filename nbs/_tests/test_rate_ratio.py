"""rate_ratio: against statsmodels and CR2 written out, and where a group never says the term. The text is made up."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from pytest import approx
from scipy import optimize, stats

import distsim as ds


def corpus_of(table):
    """Each document has `tax` uses of the word among `length` tokens, and is no copy of another."""
    rows = enumerate(zip(table.tax, table.length))
    texts = [" ".join(["tax"] * count + [f"n{number}"] * (length - count)) for number, (count, length) in rows]
    return ds.tokenize(table.drop(columns=["tax", "length"]).assign(text=texts))


def made_up():
    """Eighteen speakers with 3 to 20 documents, and a habit each."""
    rng = np.random.default_rng(0)
    speaker = np.repeat(np.arange(18), 3 + np.arange(18))
    table = pd.DataFrame({"speaker": speaker, "party": np.array(list("DRW"))[speaker % 3]})
    table["year"] = 1950 + 2 * speaker + rng.integers(6, size=len(table))
    table["mood"] = rng.choice(["glad", "sad"], len(table))
    table["length"] = rng.integers(40, 200, len(table))
    rates = rng.gamma(3, 0.01, 18)[speaker] * np.where(table.mood == "sad", 1.5, 1)
    return table.assign(tax=rng.binomial(table.length, rates))


TABLE = made_up()
CORPUS = corpus_of(TABLE)


def poisson_fit(formula, table=TABLE):
    return smf.glm(f"tax ~ {formula}", table, family=sm.families.Poisson(), exposure=table.length).fit(tol=1e-12)


@pytest.mark.parametrize(
    "formula", ["party", "party + year", "party * mood", "party + bs(year, df=3)", "mood + year + C(speaker)"]
)
def test_the_ratios_are_statsmodels(formula):
    found = ds.rate_ratio(CORPUS, "tax", formula, unit="speaker")
    expected = poisson_fit(formula).params.filter(regex=r"^(?!Intercept|C\(speaker)")
    assert list(found) == ["term", "covariate", "ratio", "low", "high", "p", "q", "units"]
    assert_allclose(np.sort(found.ratio), np.sort(np.exp(expected)), rtol=1e-6)
    assert_allclose(found.q, stats.false_discovery_control(found.p))


def written_out(table, formula, column):
    """A coefficient, its CR2, quasi-Poisson and Poisson variances, and the lesser of two degrees of freedom."""
    fit = poisson_fit(formula, table)
    in_unit = pd.get_dummies(table.speaker).to_numpy(float)

    def parts(means):
        design = fit.model.exog * np.sqrt(means)[:, None]
        left = np.eye(len(table)) - design @ np.linalg.pinv(design)
        values, vectors = np.linalg.eigh(left * (in_unit @ in_unit.T))
        weights = np.linalg.pinv(design)[column]
        enlarged = (vectors @ np.diag(values**-0.5) @ vectors.T @ weights)[:, None] * in_unit
        covariance = enlarged.T @ left @ enlarged
        return enlarged, np.trace(covariance) ** 2 / (covariance**2).sum()

    enlarged, degrees = parts(fit.mu)
    squares = (fit.resid_pearson.to_numpy() @ enlarged) ** 2
    by_poisson = fit.bse.iloc[column] ** 2
    variances = [squares.sum(), np.mean(squares / (enlarged**2).sum(axis=0)) * by_poisson, by_poisson]
    return fit.params.iloc[column], variances, min(degrees, parts(table.length.to_numpy())[1])


def in_two_groups(counts, n_first):
    table = pd.DataFrame({"tax": counts, "length": 100, "speaker": range(len(counts))})
    return table.assign(party=np.where(table.speaker < n_first, "D", "R"))


@pytest.mark.parametrize(
    ("table", "formula", "largest"),
    [
        (TABLE[TABLE.party != "W"], "party + year", None),
        (in_two_groups([1, 9, 30, 2, 10, 11, 9, 10, 12, 10], 4), "party", 0),
        (in_two_groups([2, 2, 2, 2, 0, 40, 1, 30, 2, 25], 4), "party", 1),
        (in_two_groups([2, 2, 2, 2, 6, 6, 6, 6, 6, 7], 4), "party", 2),
    ],
    ids=["with a control", "CR2", "bursts in the other group", "more even than chance"],
)
def test_the_error_is_the_largest_of_three(table, formula, largest):
    estimate, variances, degrees = written_out(table, formula, 1)
    assert largest in (None, np.argmax(variances))
    error = np.sqrt(max(variances))
    found = ds.rate_ratio(corpus_of(table), "tax", formula, unit="speaker").iloc[0]
    assert_allclose(np.log([found.low, found.high]), stats.t.interval(0.95, degrees, estimate, error), atol=1e-6)
    assert found.p == approx(2 * stats.t.sf(abs(estimate) / error, degrees), rel=1e-5)


def test_a_group_that_never_says_the_term():
    found = ds.rate_ratio(corpus_of(in_two_groups([5, 5, 5, 5, 0, 0, 0, 0], 4)), "tax", "party").iloc[0]
    # At a ratio r, the deviance of 20 uses against 0 is 2 × 20 log(1 + r). They came in bursts of 5.
    high = optimize.brentq(lambda r: 40 * np.log(1 + r) / 5 - stats.t.ppf(0.975, 6) ** 2, 0, 9)
    assert [found.ratio, found.low, found.high] == approx([0, 0, high], rel=1e-4)
    assert found.p == approx(2 * stats.t.sf(np.sqrt(8 * np.log(2)), 6), rel=1e-4)

    turned = ds.rate_ratio(corpus_of(in_two_groups([0, 0, 0, 0, 5, 5, 5, 5], 4)), "tax", "party")
    assert turned.loc[0, ["ratio", "low", "high"]].tolist() == approx([np.inf, 1 / high, np.inf], rel=1e-4)
    assert "deviance" in ds.methods(turned)


def test_a_silent_level_leaves_the_others_their_ratios():
    table = TABLE.assign(tax=TABLE.tax.where(TABLE.party != "W", 0))
    found = ds.rate_ratio(corpus_of(table), "tax", "party + year", unit="speaker")
    expected = np.exp(poisson_fit("party + year", table[table.party != "W"]).params)
    assert_allclose(found.ratio, [expected.iloc[1], 0, expected.iloc[2]], rtol=1e-6)


def test_the_unit_comes_from_the_data_and_missing_values_are_left_out():
    table = TABLE[["speaker", "party", "tax", "length"]]
    found = ds.rate_ratio(corpus_of(table), "tax", "party")
    assert found.attrs["unit"] == "speaker" and set(found.units) == {18}

    with pytest.warns(UserWarning, match="dropped 3 of"):
        found = ds.rate_ratio(corpus_of(table.assign(party=table.party.mask(table.index < 3))), "tax", "party")
    pd.testing.assert_frame_equal(found, ds.rate_ratio(corpus_of(table[3:]), "tax", "party"))


def test_each_term_of_a_list_has_rows_and_one_that_is_absent_has_no_ratio():
    with pytest.warns(UserWarning, match="nix"):
        found = ds.rate_ratio(CORPUS, ["ta*", "nix", "tax"], "mood", unit="speaker").set_index("term")
    assert found.ratio["ta*"] == found.ratio["tax"] and found.loc["nix", "ratio":"q"].isna().all()
    with pytest.raises(KeyError):
        ds.rate_ratio(CORPUS, "nix", "mood")
    with pytest.raises(ValueError, match="intercept"):
        ds.rate_ratio(CORPUS, "tax", "0 + mood")
