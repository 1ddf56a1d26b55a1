"""regress and contrast: against clubSandwich, against the chapter's plain versions, and on designs that should fail."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import sparse, stats

import distsim as ds
from distsim._inference import wild_bootstrap
from distsim._inference.cluster_robust import ClusteredDesign
from distsim._inference.wild_bootstrap import size
from distsim._uses.encoder import UseEncoder


class GivenRows(UseEncoder):
    """An encoder whose rows are known: each document has one, which its uses share."""

    is_slow = needs_text = False

    def __init__(self, rows):
        self.rows = rows

    def encode(self, uses):
        return self.rows[uses.documents]

    def encode_documents(self, corpus):
        return self.rows

    def word_vectors(self, words, corpus):
        return 3 * np.eye(self.rows.shape[1])[["xyz".index(word) for word in words]]

    def words_along(self, direction, uses, k):
        return ["xyz"[np.argmax(direction[:3])]]

    def described(self, of_documents=False):
        return "The rows were given."


def corpus_of(table):
    """Each document has the word owl, and a word of its own, so that it is no copy."""
    return ds.tokenize(table.assign(text=[f"owl n{number}" for number in range(len(table))]))


def with_scores(scores):
    """Rows, not of length 1, whose cosines with x are these scores."""
    return GivenRows(np.column_stack([scores, np.sqrt(1 - scores**2)]) * np.arange(1, len(scores) + 1)[:, None])


def made_up():
    """Twelve speakers with 3 to 25 uses. Party is the speaker's, and mood and year vary within one."""
    speaker = np.repeat(np.arange(12), 3 + 2 * np.arange(12))
    n = np.arange(len(speaker))
    table = pd.DataFrame({"speaker": speaker, "party": np.array(list("DRW"))[speaker % 3]})
    table["year"] = 1950 + 3 * speaker + n % 5
    table["mood"] = np.where(np.sin(n**2) > 0.2, "glad", "sad")
    table["y"] = (np.sin(n**3) + np.cos(speaker**2) + (table.party == "R") / 2 + (table.mood == "sad") / 3) / 4
    return table


TABLE = made_up()
CORPUS = corpus_of(TABLE)
ENCODER = with_scores(TABLE.y.to_numpy())

# From clubSandwich 0.5.8, with `fit <- lm(y ~ FORMULA, TABLE)`: conf_int(fit, "CR2", cluster = TABLE$speaker), and
# coef_test likewise. Each row has the estimate, degrees of freedom, low, high and p.
CLUBSANDWICH = {
    "party + year": {
        "party[T.R]": [0.12695341, 4.1190811, -0.18889524, 0.44280207, 0.33011857],
        "party[T.W]": [-0.097525413, 3.9486625, -0.45272416, 0.25767334, 0.48677201],
        "year": [0.0043235956, 6.3675755, -0.011238484, 0.019885676, 0.52614528],
    },
    "party * mood": {
        "party[T.R]": [0.1594408, 3.4774063, -0.11206164, 0.43094324, 0.16901304],
        "party[T.W]": [-0.07521398, 4.1041127, -0.35794278, 0.20751482, 0.50417225],
        "mood[T.sad]": [0.081566109, 2.0972443, 0.011924732, 0.15120749, 0.036772624],
        "party[T.R]:mood[T.sad]": [-0.042001839, 4.1652906, -0.33263096, 0.24862728, 0.71220556],
        "party[T.W]:mood[T.sad]": [-0.0081915704, 4.3585365, -0.23644459, 0.22006144, 0.9274072],
    },
    "mood + year + C(speaker)": {
        "mood[T.sad]": [0.087567829, 8.1652894, 0.0096987588, 0.1654369, 0.031872498],
        "year": [-0.0011349661, 8.3391149, -0.017489815, 0.015219883, 0.87752696],
    },
}


@pytest.mark.parametrize("formula", CLUBSANDWICH)
@pytest.mark.parametrize("term", ["owl", None])
def test_contrast_equals_clubsandwich(formula, term):
    found = ds.contrast(ENCODER, CORPUS, term, "x", formula, unit="speaker").set_index("covariate")
    found["degrees"] = pd.Series(found.attrs["degrees_of_freedom"])
    assert list(found.index) == list(CLUBSANDWICH[formula])
    assert_allclose(found[["estimate", "degrees", "low", "high", "p"]], list(CLUBSANDWICH[formula].values()), 1e-6)
    assert_allclose(found.q, stats.false_discovery_control(found.p))
    assert set(found.units) == {12}


def test_order_of_documents_does_not_matter():
    order = np.random.default_rng(0).permutation(len(TABLE))
    shuffled = ds.contrast(GivenRows(ENCODER.rows[order]), CORPUS[order], "owl", "x", "party + year", unit="speaker")
    pd.testing.assert_frame_equal(shuffled, ds.contrast(ENCODER, CORPUS, "owl", "x", "party + year", unit="speaker"))


def test_each_kind_of_feature_by_hand():
    table = pd.DataFrame({"party": list("DDDRRR")})
    rows = GivenRows(np.array([[5.0, 0, 0]] * 3 + [[0, 3, 4]] * 3))  # so R less D is (-1, 0.6, 0.8)
    features = {
        "word": "y",
        "mean": ["y", "z"],
        "weighted": {"y": 3, "z": 4},
        "axis": (["x"], ["y", "z"]),
        "axis as a list": [["x"], ["y", "z"]],
        "axis of two words": ("x", "y"),
    }
    found = ds.contrast(rows, corpus_of(table), "owl", features, "party")
    assert list(found) == [
        "feature",
        "covariate",
        "estimate",
        "low",
        "high",
        "p",
        "q",
        "units",
        "typical",
        "p_specific",
    ]
    assert list(found.feature) == list(features)
    assert_allclose(found.estimate, [0.6, 1.4 / 2**0.5, 1, 1.7 / 1.5**0.5, 1.7 / 1.5**0.5, 1.6 / 2**0.5])
    assert_allclose(ds.contrast(rows, corpus_of(table), "owl", ["y", "z"], "party").estimate, [0.6, 0.8])
    for bad, message in [({"a": ("x", ["x", "y"])}, "both sides"), ([], "at least one"), ({"a": []}, "at least one")]:
        with pytest.raises(ValueError, match=message):
            ds.contrast(rows, corpus_of(table), "owl", bad, "party")


def plain_p(design, rows, units, columns):
    """The wild bootstrap with every matrix written out, and a new fit for each of all the flips."""
    others = np.delete(design, columns, axis=1)
    without = others @ np.linalg.pinv(others)
    hat = design @ np.linalg.pinv(design)
    same_unit = units[:, None] == units
    values, vectors = np.linalg.eigh(np.eye(len(units)) - hat * same_unit)
    enlarge = vectors @ np.diag(values**-0.5) @ vectors.T
    ratios = []
    for flip in range(2 ** units.max()):
        flipped = without @ rows + np.where(flip >> units & 1, -1, 1)[:, None] * (rows - without @ rows)
        residuals = enlarge @ (flipped - hat @ flipped)
        noise = ((hat - without) * same_unit * (residuals @ residuals.T)).sum()
        ratios.append((((hat - without) @ flipped) ** 2).sum() / noise)
    return np.mean(np.array(ratios) >= ratios[0] * (1 - 1e-9))


@pytest.mark.parametrize("stored", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("block_cells", [50, 10**6])  # fewer flips in a block than units, and more
def test_regress_equals_refitting_for_every_flip(stored, block_cells, monkeypatch):
    monkeypatch.setattr(wild_bootstrap, "BLOCK_CELLS", block_cells)
    table = TABLE[TABLE.speaker < 9]
    rows = np.random.default_rng(0).normal(size=(len(table), 4)) + table.y.to_numpy()[:, None]
    found = ds.regress(GivenRows(stored(rows)), corpus_of(table), "owl", "party + mood", unit="speaker")

    design = np.column_stack([np.ones(len(table)), table.party == "R", table.party == "W", table.mood == "sad"])
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    assert list(found.p) == [plain_p(design, rows, table.speaker.to_numpy(), columns) for columns in ([1, 2], [3])]
    assert list(found) == ["covariate", "size", "p", "toward", "away", "uses", "units", "typical", "p_specific"]
    assert found.toward[0] == found.away[0] == ""
    assert "all 255 distinct resamples" in found.attrs["method"]


@pytest.mark.parametrize("stored", [np.asarray, sparse.csr_array])
def test_size_is_the_square_less_clubsandwichs_variance(stored):
    estimate, degrees, _, high, _ = CLUBSANDWICH["party + year"]["party[T.R]"]
    error = (high - estimate) / stats.t.ppf(0.975, degrees)
    design = np.column_stack([np.ones(len(TABLE)), TABLE.party == "R", TABLE.party == "W", TABLE.year])
    rows = stored(np.column_stack([TABLE.y, 2 * TABLE.y + 1]))
    assert size(ClusteredDesign(design, TABLE.speaker.to_numpy()), 1, rows) == approx(
        5 * (estimate**2 - error**2), 1e-5
    )


def test_p_does_not_depend_on_the_reference_level():
    formulas = ["party + year", "C(party, Treatment('W')) + center(year)"]
    first, second = (ds.regress(ENCODER, CORPUS, "owl", formula, unit="speaker") for formula in formulas)
    assert list(first.p) == list(second.p)


def test_fixed_effects_remove_what_a_unit_shares():
    habits = np.random.default_rng(0).uniform(0, 6, 12)
    angles = habits[TABLE.speaker] + np.random.default_rng(1).normal(0, 0.01, len(TABLE))
    rows = GivenRows(np.column_stack([np.cos(angles), np.sin(angles), (TABLE.mood == "sad") / 50]))
    pooled = ds.regress(rows, CORPUS, "owl", "mood", unit="speaker")
    paired = ds.regress(rows, CORPUS, "owl", "mood + C(speaker)", unit="speaker")
    assert pooled.p[0] > 0.05
    assert paired.p[0] < 0.005 and paired.toward[0] == "z"
    assert paired["size"][0] == approx(1 / 50**2, rel=0.05)
    assert paired.loc[1, ["size", "p"]].isna().all()
    assert "fixed effects" in paired.attrs["method"]


@pytest.mark.parametrize("blank", [None, np.nan, "", " "])
def test_missing_covariates_and_empty_rows_are_dropped_and_counted(blank):
    table = TABLE.assign(mood=TABLE.mood.astype(object).mask(TABLE.index < 3, blank))
    rows = ENCODER.rows.copy()
    rows[[1, 50, 51]] = 0
    with pytest.warns(UserWarning, match="dropped 3 of 168 uses.*'mood'"):
        found = ds.regress(GivenRows(rows), corpus_of(table), "owl", "mood", unit="speaker")
    assert (found.uses[0], found.units[0], found.attrs["dropped"]) == (163, 11, {"missing": 3, "empty": 2})

    kept = ~TABLE.index.isin([0, 1, 2, 50, 51])
    clean = ds.regress(GivenRows(rows[kept]), CORPUS[kept], "owl", "mood", unit="speaker")
    pd.testing.assert_frame_equal(found, clean)


@pytest.mark.parametrize(
    ("column", "formula"),
    [
        (TABLE.year.astype("Int64"), "when"),
        (TABLE.year.astype(object), "center(When)"),
        (pd.to_datetime(TABLE.year.astype(str)), "when"),
        (pd.to_datetime(TABLE.year.astype(str)).dt.date, "Q('when')"),
    ],
)
def test_years_in_any_type(column, formula):
    found = ds.contrast(ENCODER, CORPUS.assign(when=column), "owl", "x", f"party + {formula}", unit="speaker")
    assert found.estimate[2] == approx(CLUBSANDWICH["party + year"]["year"][0], rel=1e-3)


def test_categories_keep_their_order_and_lose_unused_levels():
    corpus = CORPUS.assign(**{"the party": pd.Categorical(TABLE.party, ["Z", "R", "D", "W"])})
    found = ds.contrast(ENCODER, corpus, "owl", "x", "`the party` + year", unit="speaker")
    assert found.covariate[0] == "the party[T.D]"
    assert found.estimate[0] == approx(-CLUBSANDWICH["party + year"]["party[T.R]"][0])


@pytest.mark.parametrize("verb", [ds.regress, lambda *a, unit: ds.contrast(*a[:3], "x", a[3], unit=unit)])
@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("prty", "'prty', which is not a metadata column.*'party'"),
        ("party + cr(yaer, df=3)", "'yaer', which is not"),
        ("party + TABLE", "'TABLE', which is not"),
        ("scale", "'scale', which is not"),
        ("y ~ party", "only covariates"),
        ("party +", "cannot read"),
        ("1", "no covariate"),
        ("nonsense(year)", "'nonsense' is not allowed"),
        ("C(party, levels=['D', 'R'])", "cannot evaluate"),
        ("np.log(year - 1950)", "infinite"),
        ("party + place", "'place' has only one value"),
        ("party + I(year * 0 + 1)", "only one value"),
        ("year + I(2 * year - 7)", "determined by 'year'"),
        ("party + I(party == 'R')", "determined by 'party'"),
        ("party + C(speaker)", "determined by 'C\\(speaker\\)'"),
        ("party * I(speaker < 2)", "no text has the combination"),
        ("bs(speaker, df=12)", "more columns than its values"),
        ("I(party + 1)", "'party' holds labels"),
        ("I(party > 'D')", "'party' holds labels"),
        ("C(party, Treatment('Q'))", "cannot evaluate"),
        ("np.log(year, y)", "takes 1 argument"),
        ("I(9 ** 9 ** 9 * year)", "infinite"),
        ("I('a' * 10 ** 12)", "a number is needed"),
        ("year > 1960", r"inside I\(\.\.\.\)"),
        ("2:year", "a number cannot"),
        ("C(speaker)", "too few units"),
        ("year + I(speaker == 5)", "too few units.*single 'speaker'"),
    ],
)
def test_a_bad_formula_says_why(verb, formula, message):
    with pytest.raises(ValueError, match=message):
        verb(ENCODER, CORPUS.assign(place="Bonn"), "owl", formula, unit="speaker")


def test_no_intercept_gives_means_and_no_test_of_vectors():
    means = ds.contrast(ENCODER, CORPUS, "owl", "x", "0 + party", unit="speaker")
    assert_allclose(means.estimate, TABLE.groupby("party").y.mean())
    with pytest.raises(ValueError, match="intercept"):
        ds.regress(ENCODER, CORPUS, "owl", "0 + party", unit="speaker")


def test_few_units_are_refused_or_warned_of():
    with pytest.raises(ValueError, match="too few units: 3 of 'party'"):
        ds.regress(ENCODER, CORPUS, "owl", "year", unit="party")
    with pytest.warns(UserWarning, match="cannot fall below 1/16"):
        ds.regress(ENCODER, CORPUS, "owl", "mood", unit=TABLE.index.to_numpy() % 5)
    with pytest.warns(UserWarning, match="rests on few units"):
        ds.contrast(ENCODER, CORPUS, "owl", "x", "I(speaker.isin([0, 11]))", unit="speaker")

    corpus = CORPUS.assign(party=TABLE.party.mask(TABLE.speaker == 0, "X"))
    with pytest.warns(UserWarning, match=r"party\[T.X\]' rests on a single"):
        found = ds.contrast(ENCODER, corpus, "owl", "x", "party", unit="speaker")
    assert list(found.p.isna()) == list(found.low.isna()) == [False, False, True]


@pytest.mark.parametrize("formula", ["party", "age"])
def test_the_unit_comes_from_the_data(formula):
    table = TABLE[["speaker", "party"]].assign(age=TABLE.speaker**2 // 2)
    found = ds.regress(ENCODER, corpus_of(table), "owl", formula)
    pd.testing.assert_frame_equal(found, ds.regress(ENCODER, corpus_of(table), "owl", formula, unit="speaker"))
    assert found.attrs["unit"] == "speaker" and "'speaker'" in found.attrs["method"]


def test_a_level_in_one_unit_leaves_the_others_their_test():
    corpus = CORPUS.assign(party=TABLE.party.mask(TABLE.speaker == 0, "X"))
    with pytest.warns(UserWarning, match="rests on a single"):
        found = ds.regress(ENCODER, corpus, "owl", "party", unit="speaker")
    kept = (TABLE.speaker > 0).to_numpy()
    without = ds.regress(GivenRows(ENCODER.rows[kept]), CORPUS[kept], "owl", "party", unit="speaker")
    assert found["size"][0] == approx(without["size"][0]) and found.p[0] == approx(without.p[0], abs=0.05)


def test_bundles_of_units_keep_the_level_and_the_power(monkeypatch):
    monkeypatch.setattr(wild_bootstrap, "MOST_BUNDLES", 16)
    rng = np.random.default_rng(0)
    units = np.repeat(np.arange(60), 3)
    design = ClusteredDesign(np.column_stack([np.ones(180), units < 20]), units)
    draws = [(rng.normal(size=(60, 5))[units] + rng.normal(size=(180, 5))) / 3 for _ in range(300)]
    p = [wild_bootstrap.flip_test(design, [1], rows, 99, seed) for seed, rows in enumerate(draws)]
    assert 0.02 < np.mean(np.array(p) <= 0.05) < 0.08
    assert wild_bootstrap.flip_test(design, [1], draws[0] + (units < 20)[:, None] / 3, 999, 0) < 0.005


def test_identical_uses_find_nothing():
    same = GivenRows(np.tile([0.1, 0.7, 0.3], (len(TABLE), 1)))
    assert list(ds.regress(same, CORPUS, "owl", "party + year", unit="speaker").p) == [1, 1]
    found = ds.contrast(same, CORPUS, "owl", "x", "party + year", unit="speaker")
    assert found.p.isna().all() and not found.estimate.any()


def test_false_alarms_with_lopsided_units_that_have_habits():
    rng = np.random.default_rng(0)
    units = np.repeat(np.arange(14), [2, 3, 5, 8] + [20, 30] * 5)
    design = ClusteredDesign(np.column_stack([np.ones(len(units)), units < 4]), units)
    p = []
    for seed in range(400):
        rows = rng.normal(size=(14, 30))[units] + 2 * rng.normal(size=(len(units), 30))
        p.append(wild_bootstrap.flip_test(design, [1], rows / 12, 99, seed))
    assert np.mean(np.array(p) <= 0.05) < 0.075


@pytest.mark.parametrize("n_units", [8, 20_000])
def test_no_matrix_has_a_row_and_a_column_for_each_use(n_units):
    units = np.arange(20_000) % n_units
    corpus = corpus_of(pd.DataFrame({"group": units % 2}))
    rows = GivenRows(np.random.default_rng(0).normal(size=(20_000, 3)))
    tracemalloc.start()
    ds.regress(rows, corpus, "owl", "group", unit=units, resamples=19)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 30e6  # one unit's block of the hat matrix would take 50 MB


@pytest.mark.parametrize("dims", [None, 30])
def test_a_real_change_is_found_and_named(sotu, dims):
    corpus = sotu[sotu.documents.year.between(1961, 2020)][::3]
    corpus = corpus.assign(side=np.where(pd.factorize(corpus.documents.file)[0] % 2, "odd", "even"))
    space = ds.build(corpus, dims=dims)
    # Odd years' uses of the concept are about schools, and even years' about weapons.
    said = corpus.texts.str.contains("weapons") & (corpus.documents.side == "even")
    said |= corpus.texts.str.contains("schools") & (corpus.documents.side == "odd")
    arguments = (space, corpus[said], ds.query('[word="schools|weapons"]'))

    [term] = ds.regress(*arguments, "side", unit="file").itertuples()
    assert term.p < 0.01 and term.size > 0
    assert {"school", "schools", "teachers", "students"} & set(term.toward.split(", "))
    assert {"nuclear", "weapons"} & set(term.away.split(", "))
    effects = ds.contrast(*arguments, ["teachers", "nuclear"], "side", unit="file")
    assert effects.low[0] > 0 > effects.high[1]
    assert "CR2" in ds.methods(effects)
