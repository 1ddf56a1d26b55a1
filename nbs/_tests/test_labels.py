"""`classify` and `shares`. The texts are made up: *bat* is an animal or belongs to a sport."""

import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from pytest import approx
from scipy import stats
from sklearn.linear_model import Ridge

import distsim as ds
from distsim._inference.classifier import ridge
from distsim._inference.corrected_shares import Labelled, share_interval, wilson


def made_up(n=400, n_authors=20):
    """Each post has four words, which mostly fit its sense. Odd authors write more of sport."""
    rng = np.random.default_rng(0)
    author = np.arange(n) * n_authors // n
    is_sport = rng.random(n) < 0.1 + 0.3 * (author % 2)
    fits = rng.random((n, 4)) < 0.85
    words = np.char.add(np.where(fits == is_sport[:, None], "game", "cave"), rng.integers(9, size=(n, 4)).astype(str))
    texts = [f"{a} {b} bat {c} {d} n{number}" for number, (a, b, c, d) in enumerate(words)]
    return pd.DataFrame({"text": texts, "author": author, "side": np.where(author % 2, "b", "a")}), is_sport


POSTS, IS_SPORT = made_up()
TRUTH = np.where(IS_SPORT, "sport", "animal")
CORPUS = ds.tokenize(POSTS)
SPACE = ds.build(CORPUS, dims=4, min_count=5, score="ppmi", subsample=None)
LINES = ds.concordance(CORPUS, "bat").assign(label=TRUTH)
SAMPLE = LINES.sample(60, random_state=1)
CLEAN = ds.classify(SPACE, CORPUS, SAMPLE, "bat")


def classified(labels, term="bat", **options):
    return ds.classify(SPACE, CORPUS, labels, term, **options)


def test_ridge_is_scikit_learns():
    rng = np.random.default_rng(0)
    for shape in [(5, 9), (30, 4)]:
        x, y = rng.normal(size=shape), rng.normal(size=(shape[0], 2))
        weights, intercepts = ridge(x, y)
        theirs = Ridge(alpha=1).fit(x, y)
        assert_allclose(np.append(weights, intercepts), np.append(theirs.coef_.T, theirs.intercept_))


def test_labels_spread_and_given_ones_are_kept():
    assert CLEAN.use.tolist() == LINES.use.tolist()
    assert (CLEAN.label == TRUTH).mean() > 0.85
    wrong = SAMPLE.index[SAMPLE.label == "animal"][0]
    table = classified(SAMPLE.assign(label=SAMPLE.label.mask(SAMPLE.index == wrong, "sport")))
    assert table.loc[wrong, ["label", "probability", "given"]].tolist() == ["sport", 1, True]
    assert table.held_out_sport[wrong] < 0.5
    assert set(table.index[table.given]) == set(SAMPLE.index)
    is_right = (table.held_out_sport > 0.5) == (table.label == "sport")
    assert table.attrs["accuracy"] == approx(is_right[table.given].mean())


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_labels_as_people_type_them_come_back_from_a_spreadsheet(tmp_path, suffix):
    typed = SAMPLE.label.copy()
    typed.iloc[:12] = [f" {label.title()} " for label in typed[:12]]
    unlabelled = LINES.drop(SAMPLE.index).head(3).assign(label=["", " ", None])
    sheet = pd.concat([SAMPLE.assign(label=typed), unlabelled, SAMPLE.tail(1)]).sort_values("right")
    ds.export(sheet.rename(columns={"label": "Label"}), tmp_path / f"a.{suffix}")
    assert_frame_equal(classified(tmp_path / f"a.{suffix}", term=None), CLEAN)
    ds.export(CLEAN.sort_values("right"), tmp_path / f"b.{suffix}")
    assert_frame_equal(ds.shares(tmp_path / f"b.{suffix}", by="side"), ds.shares(CLEAN, by="side"))


def test_numbers_stay_numbers(tmp_path):
    ds.export(SAMPLE.assign(label=np.where(SAMPLE.label == "sport", "-1", "1.0")), tmp_path / "a.csv")
    table = classified(tmp_path / "a.csv")
    assert table.label.tolist() == np.where(CLEAN.label == "sport", -1, 1).tolist()
    assert ds.shares(table).label.tolist() == [-1, 1]


def test_every_way_to_name_documents_agrees(tmp_path):
    sample = POSTS.assign(label=TRUTH).sample(60, random_state=1)
    ds.export(sample, tmp_path / "a.csv")
    by_text = ds.classify(SPACE, CORPUS, tmp_path / "a.csv")
    assert (by_text.label == TRUTH).mean() > 0.85
    assert by_text.text.tolist() == POSTS.text.tolist()
    by_use = by_text.loc[sample.index, ["use", "label"]].reset_index(drop=True)
    for labels in (sample.reset_index(drop=True), sample.drop(columns="text"), sample.label, by_use):
        assert_frame_equal(ds.classify(SPACE, CORPUS, labels), by_text)
    in_column = ds.classify(SPACE, CORPUS.assign(code=sample.label.reindex(POSTS.index)), "code")
    assert in_column.label.tolist() == by_text.label.tolist()
    with pytest.raises(ValueError, match="cannot tell which documents"):
        ds.classify(SPACE, CORPUS, sample.drop(columns="text").reset_index(drop=True))
    sparse = ds.classify(ds.build(CORPUS), CORPUS, sample)
    assert sparse.given.tolist() == by_text.given.tolist()


def test_bad_labels_are_named_by_row():
    first = SAMPLE.head(1)
    for labels, term, message in [
        (pd.concat([SAMPLE, first.assign(label="other").set_axis([999])]), "bat", f"rows {first.index[0]} and 999"),
        (SAMPLE.assign(label="yes"), "bat", "nothing to tell apart"),
        (SAMPLE.assign(label=" "), "bat", "is empty"),
        (SAMPLE.drop(columns="label"), "bat", "column 'label'"),
        (SAMPLE.drop(columns="use"), "bat", "column 'use'"),
        (SAMPLE, "game1", "no uses of game1"),
        (CLEAN, "bat", "most of its labels are guesses"),
    ]:
        with pytest.raises(ValueError, match=message):
            classified(labels, term)
    with pytest.warns(UserWarning, match=f"only one example of 'spotr'.*{first.index[0]}"):
        table = classified(pd.concat([first.assign(label="spotr"), SAMPLE[1:]]))
    assert table.label[first.index[0]] == "spotr"


def test_a_unit_never_stands_on_both_sides_of_a_fold():
    """Each author has words and a label of their own, so one author says nothing of another."""
    rng = np.random.default_rng(0)
    author = np.arange(400) // 10
    texts = [" ".join(f"a{own}w{word}" for word in rng.integers(4, size=8)) for own in author]
    corpus = ds.tokenize(pd.DataFrame({"text": texts, "c1": author}))
    space = ds.Space.from_matrix(rng.normal(size=(160, 60)), corpus.frequencies.index)
    labels = pd.Series(author % 2)[::2]
    with warnings.catch_warnings(action="ignore"):
        by_author = ds.classify(space, corpus, labels).attrs
        assert ds.classify(space, corpus, labels, unit="document").attrs["accuracy"] > 0.9
    assert by_author["unit"] == "c1"
    assert by_author["accuracy"] < 0.7


def test_one_word_can_decide_a_label_though_its_opposite_has_the_same_vector():
    corpus = ds.tokenize([f"we {'raise' if n % 2 else 'cut'} rate{n % 7}" for n in range(140)])
    labels = pd.Series(np.arange(140) % 2)
    assert ds.classify(ds.build(corpus), corpus, labels[::3]).label.tolist() == labels.tolist()


def test_batches_change_no_documents_label(monkeypatch):
    labels = pd.Series(TRUTH)[SAMPLE.index]
    whole = ds.classify(SPACE, CORPUS, labels)
    monkeypatch.setattr("distsim._evidence.classify._ROWS_ENCODED_AT_ONCE", 150)
    assert (ds.classify(SPACE, CORPUS, labels, threads=2).label == whole.label).mean() > 0.95


def test_the_correction_by_hand():
    """The guess is yes for 100 of 200 lines. Among 40 labelled, 20 are guessed yes, and 5 of those are wrong."""
    guessed_yes = np.arange(200) < 100
    is_given = np.arange(200) % 5 == 0
    is_yes = guessed_yes & (np.arange(200) >= 25)
    sample = Labelled(np.eye(2)[guessed_yes * 1], np.eye(2)[is_yes * 1], is_given, np.arange(40))
    lines = np.arange(200)
    assert sample.share(lines) == approx([0.625, 0.375])
    # The errors are 0.25 fifteen times, -0.75 five times, and 0.
    # Ten labels' worth of the spread has one error more.
    spread = (3.75 + 10 * 4.75 / 39) / 49
    margin = stats.t.ppf(0.975, 39) * np.sqrt(spread / 40 * (1 - 40 / 200))
    assert np.array(share_interval(sample, lines, None))[:, 1] == approx([0.375 - margin, 0.375 + margin])

    # For other units, that margin and the one between units add in squares, at each end.
    units = lines % 25
    between = np.array(wilson(np.array([0.625, 0.375]), sample.variance_between(lines, units), np.full(25, 8)))[:, 1]
    reaches = np.array(share_interval(sample, lines, units))[:, 1] - 0.375
    assert reaches**2 == approx(margin**2 + (between - 0.375) ** 2)


def test_each_group_is_corrected_by_its_own_errors():
    guesses = np.full((200, 2), 0.5)
    is_yes = np.arange(200) < 100
    sample = Labelled(guesses, np.eye(2)[is_yes * 1], np.arange(200) % 5 == 0, np.arange(40))
    # 20 are known, and the other 80 get the mean of 0.5 and 20/22 of their group's error of 0.5.
    assert sample.share(np.arange(100))[1] == approx(0.2 + 0.8 * (0.5 + 0.5 * 20 / 22))


def test_shares_by_group_take_the_unit_from_the_data():
    table = ds.shares(CLEAN, by="side")
    assert list(table) == ["group", "label", "share", "low", "high", "uses", "labelled"]
    assert (table.attrs["unit"], table.attrs["corrected"]) == ("author", True)
    sport = table[table.label == "sport"].set_index("group")
    truth = pd.Series(IS_SPORT).groupby(POSTS.side).mean()
    assert ((sport.low < truth) & (truth < sport.high)).all()
    assert sport.labelled.to_dict() == SAMPLE.side.value_counts().to_dict()
    in_this_text = ds.shares(CLEAN, by="side", generalize=False)
    assert (in_this_text.high - in_this_text.low < table.high - table.low).all()
    assert "prediction-powered" in ds.methods(table)


@pytest.mark.parametrize(
    "chosen",
    [
        LINES.head(60),
        LINES[170:230],
        LINES.sort_values("right").head(120).tail(100).sample(60, random_state=0),
        LINES.groupby("label").sample(30, random_state=0),
        LINES[LINES.side == "b"].sample(60, random_state=0),
    ],
    ids=["the first", "a run", "sorted", "as many of each", "one side"],
)
@pytest.mark.filterwarnings("ignore:only one example")
def test_no_correction_is_claimed_for_a_chosen_sample(chosen):
    labelled = classified(chosen)
    with pytest.warns(UserWarning, match="no random sample"):
        table = ds.shares(labelled)
    assert table.share.tolist() == approx(labelled.label.value_counts(normalize=True).sort_index().tolist())
    assert table.low.isna().all()
    assert "prediction-powered" not in ds.methods(table).lower()
    assert ds.shares(labelled, random=True).low.notna().all()


def test_a_sample_of_each_group_or_of_whole_units_is_random():
    lopsided = pd.concat([LINES[LINES.side == side].sample(n, random_state=0) for side, n in [("a", 15), ("b", 80)]])
    assert ds.shares(classified(lopsided), by="side").low.notna().all()
    whole_authors = classified(LINES[LINES.author.isin([0, 3, 5, 6, 9, 12, 14, 17, 18])], unit="author")
    assert ds.shares(whole_authors).low.notna().all()


def test_a_group_without_labels_is_only_counted():
    with pytest.warns(UserWarning, match="no row of 'a' was labelled"):
        table = ds.shares(classified(LINES[LINES.side == "b"].sample(60, random_state=0)), by="side")
    assert table.low.isna().tolist() == [True, True, False, False]


def test_the_shares_of_senses_have_wilsons_interval():
    senses = ds.senses(SPACE, CORPUS, "bat", n=2, resamples=0)
    row = ds.shares(senses).iloc[1]
    n_rarer = int(senses.sense.sum())
    assert (row.share, row.labelled) == (approx(n_rarer / 400), 0)
    assert [row.low, row.high] == approx(list(stats.binomtest(n_rarer, 400).proportion_ci(method="wilson")), abs=0.001)
    all_alike = senses.assign(sense=senses.author % 2)
    by_author = ds.shares(all_alike, unit="author").iloc[0]
    assert by_author.high - by_author.low > 0.35  # ten of twenty, and not 200 of 400
    with pytest.raises(ValueError, match="senses have none"):
        ds.shares(senses, random=True)


def test_the_commands_give_what_the_verbs_do(run):
    POSTS.to_csv("posts.csv", index=False)
    corpus = ds.read("posts.csv")
    ds.export(ds.concordance(corpus, "bat").assign(label=TRUTH).loc[SAMPLE.index], "labels.csv")
    assert run("classify posts.csv labels.csv bat --dims 4 -o lines.csv") == (0, "", [])
    assert run("shares lines.csv --by side -o shares.csv") == (0, "", [])
    assert "cross-validated accuracy" in run("classify posts.csv labels.csv --dims 4")[1]
    assert "also a source" in run("shares lines.csv -o lines.csv")[2][0]
    expected = ds.shares(ds.classify(ds.build(corpus, dims=4), corpus, "labels.csv"), by="side")
    assert_frame_equal(pd.read_csv("shares.csv"), expected, check_dtype=False)


def test_the_plot_has_a_point_for_each_share():
    table = ds.shares(CLEAN, by="side")
    ax = ds.plot.shares(table)
    assert [list(bars.lines[0].get_ydata()) for bars in ax.containers] == table.groupby("label").share.agg(
        list
    ).tolist()


def test_groups_of_another_length_name_the_table():
    with pytest.raises(ValueError, match="the table's own columns"):
        ds.shares(CLEAN, by=np.arange(len(CLEAN) + 1) % 2)
