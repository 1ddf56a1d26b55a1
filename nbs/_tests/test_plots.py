import warnings

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from pytest import approx
from scipy.spatial.distance import pdist

import distsim as ds

WORDS = ["$a^$", "_b", "<b>", "d"]
CORPUS = ds.tokenize([[a, b] for a in WORDS for b in (*WORDS[:2], a)])
COUNTS = ds.count(CORPUS)
PLOTS = {
    "vectors": lambda: [{"$a^$": [4, 1], "_b": [-1, 4]}],
    "heatmap": lambda: [COUNTS],
    "similarities": lambda: [COUNTS, WORDS],
    "neighbors": lambda: [ds.stability(CORPUS, "d", resamples=4, settings={"score": "count"})],
    "contributions": lambda: [ds.explain(COUNTS, "d", "_b")],
    "word_map": lambda: [COUNTS, WORDS],
    "ratings": lambda: [COUNTS, pd.DataFrame([("d", word, i) for i, word in enumerate(WORDS)])],
    "trend": lambda: [
        ds.trend(CORPUS, "d", WORDS[:2], by=np.arange(12) % 2, min_frequency=1, equal_size=False, resamples=0)
    ],
    "sketch": lambda: [ds.sketch(ds.count(CORPUS, relation="position"), *WORDS[:2])],
    "senses": lambda: [ds.senses(COUNTS, CORPUS, "_b", n=2)],
}


@pytest.mark.parametrize("name", PLOTS)
def test_each_plot_draws_any_word_on_the_axes_given(name):
    ax = Figure().subplots()
    assert getattr(ds.plot, name)(*PLOTS[name](), ax=ax) is ax
    ax.figure.draw_without_rendering()
    assert ax.get_xlabel() and ax.get_ylabel()


def drawn(name, *arguments, **options):
    return getattr(ds.plot, name)(*arguments, **options, ax=Figure().subplots())


def labels(ticks):
    return [tick.get_text() for tick in ticks]


SPACE = ds.Space.from_matrix([[3, 4], [4, 3], [1, 0]], list("abx"), ["p", "q"])  # cosines 0.96, 0.6 and 0.8


def test_bars_are_the_values():
    for ax, names, widths in [
        (drawn("neighbors", ds.neighbors(SPACE, "a")), ["b", "x"], [0.96, 0.6]),
        (drawn("contributions", ds.explain(SPACE, "a", "x")), ["p"], [0.6]),
    ]:
        assert labels(ax.get_yticklabels()) == names and [bar.get_width() for bar in ax.patches] == approx(widths)


def test_grids_are_the_values():
    assert drawn("heatmap", SPACE, ["x", "a"], ["q", "p"]).collections[0].get_array().tolist() == [[None, 1], [4, 3]]
    ax = drawn("similarities", SPACE, list("axb"))
    table = pd.DataFrame(ax.collections[0].get_array(), labels(ax.get_yticklabels()), labels(ax.get_xticklabels()))
    assert [table.a.b, table.a.x, table.b.x] == approx([0.96, 0.6, 0.8]) and table.index[1] == "b"


def test_points_are_the_values():
    arrows = drawn("vectors", {"u": [4, 1], "v": [1, 4]})
    assert [text.xy for text in arrows.texts[:2]] == [(4, 1), (1, 4)] and "cosine 0.47" in arrows.get_title()
    points = drawn("word_map", SPACE, list("abx")).collections[0].get_offsets()
    assert pdist(points) ** 2 == approx(2 - 2 * np.array([0.96, 0.6, 0.8]))
    points = drawn("ratings", SPACE, pd.DataFrame([("a", "b", 9), ("a", "x", 2)])).collections[0].get_offsets()
    assert points.ravel().tolist() == approx([9, 0.96, 2, 0.6])
    table = pd.DataFrame({"group": [1, 1, 2, 2], "other": list("xyxy"), "score": [0.1, 0.2, 0.3, 0.4]})
    lines = [line.get_xydata().tolist() for line in drawn("trend", table).lines]
    assert lines == [[[1, 0.1], [2, 0.3]], [[1, 0.2], [2, 0.4]]]


def test_bands_shares_and_sketches_are_the_values():
    table = pd.DataFrame({"group": [1, 2], "other": "x", "score": [0.2, 0.3], "low": [0.1, 0], "high": [0.3, 0.6]})
    corners = {tuple(point) for point in drawn("trend", table).collections[0].get_paths()[0].vertices}
    assert corners == {(1, 0.1), (1, 0.3), (2, 0), (2, 0.6)}
    table = pd.DataFrame({"sense": [0, 0, 1, 0], "label": list("aaba"), "year": [1901, 1905, 1909, 1911]})
    assert [bar.get_height() for bar in drawn("senses", table, "year", every=10).patches] == approx(
        [2 / 3, 1, 1 / 3, 0]
    )
    table = pd.DataFrame([("R1", "tea", 2, 9, 0, None), ("R1", "car", 1, 3, 4, 8)])
    table.columns = ["relation", "collocate", "count_a", "score_a", "count_b", "score_b"]
    assert [bar.get_width() for bar in drawn("sketch", table).patches] == [-9, -3, 0, 8]
    assert [bar.get_width() for bar in drawn("contributions", ds.explain(SPACE, "a", "x", only="a")).patches] == [4]


def test_map_labels_do_not_collide(sotu):
    space = ds.ppmi(ds.count(sotu, max_words=500))
    ax = ds.plot.word_map(space, space.words[100:160])
    ax.figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in ax.texts]
    assert len(boxes) == 60 and all(box.count_overlaps(boxes) == 1 for box in boxes)
    plt.close(ax.figure)


def test_a_trend_never_doubles_back_or_joins_categories():
    table = pd.DataFrame({"group": [3, 1, 2], "other": "x", "score": [0.3, 0.1, 0.2]})
    [line] = drawn("trend", table).lines
    assert line.get_xydata().tolist() == [[1, 0.1], [2, 0.2], [3, 0.3]] and line.get_linestyle() == "-"
    for groups in (["Whig", "Tory", "Green"], pd.Categorical([3, 1, 2]), [True, False]):
        ax = drawn("trend", table[: len(groups)].assign(group=groups, low=0, high=1))
        assert [line.get_linestyle() for line in ax.lines] == ["None"] and len(ax.collections) == 1
        assert labels(ax.get_xticklabels()) == [str(group) for group in groups]


def test_a_split_trend_has_a_line_for_each_value():
    table = pd.DataFrame({"group": [1, 1, 2, 2], "split": list("DRDR"), "other": "x", "score": [1, 2, 3, 4]})
    ax = drawn("trend", table)
    assert [line.get_ydata().tolist() for line in ax.lines] == [[1, 3], [2, 4]]
    assert labels(ax.get_legend().get_texts()) == ["x, D", "x, R"]


def test_coefficients_show_the_baseline_and_ratios_of_zero():
    table = pd.DataFrame({"feature": ["a"], "covariate": "x", "estimate": 5, "low": 4, "high": 6, "typical": 1})
    table.attrs["baseline_reach"] = {"x: a": 2}
    [band] = drawn("coefficients", table).patches
    assert (band.get_x(), band.get_width()) == (-1, 4)

    ratios = pd.DataFrame({"term": ["a", "b"], "covariate": "x", "ratio": [0, 2], "low": [0, 0.5], "high": [0.5, 8]})
    ax = drawn("coefficients", ratios)
    points = ax.collections[1]
    assert ax.get_xscale() == "log" and points.get_offsets()[:, 0].tolist() == [ax.get_xlim()[0], 2]
    assert (points.get_facecolors() == 1).all(axis=1).tolist() == [False, True]


def test_rates_intervals_and_coefficients_are_the_values():
    ends = {"low": [1, -2], "high": [3, 9]}
    for name, series, value in [("frequency", "term", "rate"), ("interval", "name", "estimate")]:
        ax = drawn(name, pd.DataFrame({series: "$a^$", "group": [1, 2], value: [2, 4], **ends}))
        assert ax.lines[0].get_xydata().tolist() == [[1, 2], [2, 4]]
        assert np.array(ax.collections[1].get_segments())[:, :, 1].tolist() == [[1, 3], [-2, 9]]
        ax.figure.draw_without_rendering()
    ax = drawn("coefficients", pd.DataFrame({"feature": ["$a^$", "b"], "covariate": "x", "estimate": [2, 4], **ends}))
    intervals, points = ax.collections
    assert np.array(intervals.get_segments())[:, :, 0].tolist() == [[1, 3], [-2, 9]]
    assert points.get_offsets().tolist() == [[2, 0], [4, 1]]
    assert (points.get_facecolors() == 1).all(axis=1).tolist() == [False, True]
    ax.figure.draw_without_rendering()


@pytest.mark.parametrize("name", ["neighbors", "word_map", "similarities"])
@pytest.mark.parametrize("words", ["北京 上海 大学", "서울 부산 학교", "किताब पानी शहर"])
def test_a_plot_finds_a_font_with_the_letters(name, words):
    words = words.split()
    if not any("CJK" in font.name for font in fontManager.ttflist):
        pytest.skip("needs the Noto fonts")
    counts = ds.count(ds.tokenize([[a, b] for a in words for b in (words[0], a)]))
    arguments = [ds.neighbors(counts, words[0])] if name == "neighbors" else [counts, words]
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # Matplotlib warns of each letter that it draws as a box
        drawn(name, *arguments).figure.draw_without_rendering()


def test_the_plot_of_scores_finds_a_font_too():
    if not any("CJK" in font.name for font in fontManager.ttflist):
        pytest.skip("needs the Noto fonts")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        drawn("scores", pd.Series([1.0, 2, 4, 3], name="北京"), [1, 2, 3, 4]).figure.draw_without_rendering()


def test_one_message_where_no_font_has_the_letters(monkeypatch):
    monkeypatch.setattr(fontManager, "ttflist", [font for font in fontManager.ttflist if "DejaVu" in font.name])
    table = ds.neighbors(ds.count(ds.tokenize([["a", "北京"], ["a", "上海"]])), "北京")
    with pytest.warns(UserWarning, match="no font.*install") as caught:
        drawn("neighbors", table).figure.draw_without_rendering()
    assert len(caught) == 1
