"""The type of a column, wherever it comes from. All text is made up."""

from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import distsim as ds
from distsim._text.column_types import covariate_values, quantities
from distsim._text.metadata import labels_of
from distsim._text.periods import in_order

T = pd.Timestamp


def listed(column):
    return [None if pd.isna(value) else value for value in column]


def corpus_with(values):
    return ds.tokenize(pd.DataFrame({"text": [f"owl {n}" for n in range(len(values))], "x": values}))


def groups(values, **options):
    return list(in_order(labels_of(corpus_with(values).documents, "by", "x"), **options)[1])


@pytest.fixture(params=["frame", "assign", "csv", "xlsx", "jsonl", "metadata"])
def arrive(request, tmp_path):
    """The column that these cells make, by each way in."""

    def arrive(cells):
        table = pd.DataFrame({"text": "owl", "x": cells})
        path = tmp_path / f"a.{request.param}"
        match request.param:
            case "frame":
                return ds.tokenize(table).documents.x
            case "assign":
                return ds.tokenize(table.text).assign(x=cells).documents.x
            case "csv":
                table.to_csv(path, index=False)
            case "xlsx":
                table.to_excel(path, index=False)
            case "jsonl":
                table.to_json(path, orient="records", lines=True)
            case "metadata":
                names = [f"{number}.txt" for number in range(len(cells))]
                for name in names:
                    (tmp_path / name).write_text("owl")
                pd.DataFrame({"file": names, "x": cells}).to_csv(tmp_path / "about.csv", index=False)
                return ds.read([tmp_path / name for name in names], metadata=tmp_path / "about.csv").documents.x
        return ds.read(path).documents.x

    return arrive


@pytest.mark.parametrize(
    ("cells", "kind", "expected"),
    [
        (["1200,5", "3", "1.200"], "f", [1200.5, 3, 1200]),
        (["1,200.5", "1,200", "−2"], "f", [1200.5, 1200, -2]),
        (["１２", "#DIV/0!", " 7.0", "n/a"], "i", [12, None, 7, None]),
        (["$1,200,000", "$5"], "i", [1_200_000, 5]),
        (["3.142", "2.718"], "f", [3.142, 2.718]),
        (["2020-01-31", "", "1599-12-01 10:30"], "M", [T("2020-01-31"), None, T("1599-12-01 10:30")]),
        (["19960130", "20011231"], "M", [T("1996-01-30"), T("2001-12-31")]),
        (["01/02/2020", "25/12/2020"], "M", [T("2020-02-01"), T("2020-12-25")]),
        (["1/2/2020 12:05 AM", "12/25/2020 1:00 PM"], "M", [T("2020-01-02 00:05"), T("2020-12-25 13:00")]),
        (["Wed, 01 Jan 2020 10:00:00 -0500"], "M", [T("2020-01-01 15:00Z")]),
        (["Wed Jan 01 10:00:00 +0000 2020"], "M", [T("2020-01-01 10:00Z")]),
        (["2020-01-01T10:00-05:00", "2020-07-01T10:00-04:00"], "M", [T("2020-01-01 15:00Z"), T("2020-07-01 14:00Z")]),
        (["3. März 2020", "mardi 1er décembre 2020"], "M", [T("2020-03-03"), T("2020-12-01")]),
        (
            ["5 de enero de 2021", "2020年3月4日", "May 2nd, 1999"],
            "M",
            [T("2021-01-05"), T("2020-03-04"), T("1999-05-02")],
        ),
        (["TRUE", "false", ""], "b", [True, False, None]),
        (["Green", "Green ", "\xa0Green", " ", "NA"], "O", ["Green", "Green", "Green", None, None]),
        (["NA", "FR"], "O", ["NA", "FR"]),
        *[
            (cells, "O", cells)
            for cells in (["1,200", "950"], ["007", "12"], ["1/2/2020", "3/4/2020"], ["1,3", "2"], ["$5", "€5"])
        ],
    ],
    ids=str,
)
def test_every_way_in_gives_one_type(arrive, cells, kind, expected):
    column = arrive(cells)
    assert (column.dtype.kind, listed(column)) == (kind, expected)


def test_values_that_are_no_text():
    table = pd.DataFrame(
        {
            "text": "owl",
            "price": [Decimal("1.5"), None],
            "day": [date(2020, 1, 31), None],
            "compact": [19960130, 19960131],
            "people": [19960130, 19960132],
            "mixed": [1.234, "2,5"],
            "tags": [["a"], None],
        }
    )
    first = ds.tokenize(table).documents.iloc[0].tolist()
    assert first == [1.5, T("2020-01-31"), T("1996-01-30"), 19960130, 1.234, ["a"]]
    assert quantities(pd.Series(pd.to_timedelta(["36h"]))).tolist() == [1.5]
    assert covariate_values(pd.Series(pd.period_range("2020Q2", periods=1, freq="Q"))).tolist() == [T("2020-04-01")]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["30", "about 12", "41"], "'x' holds numbers, but also 'about 12'"),
        (["0", "1", "none"], "also 'none'"),
        (["1,200", "950"], "'x', '1,200' can be read in two ways"),
        (["25/1/2020", "1/25/2020", "3/4/2020"], "cannot be told apart in '3/4/2020'"),
        (["1,3", "2"], "'1,3' can be read in two ways"),
        (["1/2/2020", "3/4/2020"], "'x', day and month cannot be told apart in '1/2/2020'"),
        (["2020-01-31", "2020-02-01", "soon"], "'x' holds dates, but also 'soon'"),
        (["2020-01-31", "2020-02-31"], "also '2020-02-31'"),
        ([19960130, 19960131, 19960100], "also '19960100'"),
    ],
    ids=str,
)
def test_an_unclear_cell_is_named_when_it_is_used(cells, message):
    column = corpus_with(cells).documents.x
    for use in (quantities, covariate_values):
        with pytest.raises(ValueError, match=message):
            use(column)


def test_what_a_formula_takes_as_labels_and_as_quantities():
    for labels in (["01", "02", "12"], ["18-24", "25-34"], ["May", "June"], ["2010-11", "2011-12"], ["A+", "A-", "A"]):
        assert covariate_values(corpus_with(labels).documents.x).tolist() == labels
    assert covariate_values(pd.Series(["2020-03", "2021-01"])).tolist() == [T("2020-03-01"), T("2021-01-01")]
    with pytest.raises(ValueError, match="unit in its cells, as in '3 kg'"):
        covariate_values(pd.Series(["3 kg", "4 kg", "5.5 kg"]))
    with pytest.raises(ValueError, match="'date' seems to count days"):
        covariate_values(pd.Series([43831, 43900], name="date"))


@pytest.mark.parametrize("twin", ["GREEN", "Green.", "Ｇｒｅｅｎ"])
def test_twins(twin):
    labels = ["Green", twin, "Blue"]
    with pytest.raises(ValueError, match="'x' has labels that differ only") as error:
        groups(labels)
    assert repr(twin) in str(error.value) and "'Green'" in str(error.value)
    corpus = corpus_with(labels)
    kept_apart = eval(str(error.value).rpartition(" with ")[2], {"corpus": corpus})
    assert labels_of(kept_apart.documents, "by", "x").nunique() == 3


def test_levels_keep_their_order():
    levels = pd.Categorical(["high", "low ", "low", "mid"], ["low", "low ", "mid", "high"])
    assert groups(levels) == ["low", "mid", "high"]
    assert groups(pd.Categorical(["Oct 2020", "Sep 2020"])) == ["Sep 2020", "Oct 2020"]
    assert groups(pd.Categorical(["Oct 2020", "Sep 2020"], ordered=True)) == ["Oct 2020", "Sep 2020"]


@pytest.mark.parametrize(
    "ordered",
    [
        ["Dec 2020", "Jan 2021", "Feb 2021"],
        ["Okt. 2020", "Dezember 2020", "März 2021"],
        ["Dec-19", "Jan-20"],
        ["12/25/65", "12/25/75", "12/25/99", "12/25/01"],
        ["1/1/2020", "2/1/2020", "10/1/2020"],
        ["Q1 2020", "Q2 2020", "Q1 2021"],
        ["March", "April", "May"],
        ["April", "Bob", "March"],
        ["week 9", "week 10"],
    ],
    ids=str,
)
def test_text_comes_in_order_of_time_or_number(ordered):
    assert groups(ordered[::-1]) == ordered


def test_dates_never_fall_back_on_the_alphabet():
    with pytest.raises(ValueError, match="also 'unknown'"):
        groups(["9/1/2020", "1/20/2021", "unknown"])
    with pytest.raises(ValueError, match="day and month"):
        groups(["1/2/2020", "2/1/2020"])


def test_a_period_is_the_owners_own():
    assert groups(["2020-12-31T23:00-05:00"], every="Y") == [T("2020-01-01")]
    midnights = ["2020-01-01T00:00+01:00", "2020-07-01T00:00+02:00"]
    assert groups(midnights, every="M") == [T("2020-01-01"), T("2020-07-01")]


def test_types_survive_saving(tmp_path):
    corpus = corpus_with(["2020-01-01T10:00+05:30", ""]).assign(n=["1", "NA"], old=["1599-01-01", ""], no=np.nan)
    ds.save(corpus, tmp_path / "saved")
    pd.testing.assert_frame_equal(ds.load(tmp_path / "saved").documents, corpus.documents)
