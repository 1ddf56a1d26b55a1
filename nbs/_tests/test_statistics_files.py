"""Stata, SPSS, SAS and R files, all made up."""

import sys
from datetime import date, datetime

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import rdata

import distsim as ds

TABLE = pd.DataFrame(
    {"Text": ["crème owl", "", "null"], "year": [1950.0, 1960.0, np.nan], "code": ["7", "8", "9"], "party": [1, 2, 3]}
)
LABELS = {"party": {1: "Green", 2: "Blue"}}
PARTIES = pd.Categorical.from_codes([0, 1, 2], pd.Index(["Green", "Blue", "3"], dtype=object))
IN_R = TABLE.astype({"Text": object, "code": object}).assign(party=PARTIES)
WRITERS = {
    "a.dta": lambda path: TABLE.to_stata(path, write_index=False, value_labels=LABELS, version=118),
    "old.dta": lambda path: TABLE.to_stata(path, write_index=False, value_labels=LABELS, version=114),
    "a.dta.gz": lambda path: TABLE.to_stata(path, write_index=False, value_labels=LABELS, version=118),
    "a.sav": lambda path: pyreadstat.write_sav(TABLE, path, variable_value_labels=LABELS),
    "a.zsav": lambda path: pyreadstat.write_sav(TABLE, path, variable_value_labels=LABELS, compress=True),
    "a.xpt": lambda path: pyreadstat.write_xport(TABLE.assign(party=["Green", "Blue", "3"]), path),
    "a.rds": lambda path: rdata.write_rds(path, IN_R),
    "a.RData": lambda path: rdata.write_rda(path, {"speeches": IN_R, "other": IN_R[["year"]], "n": 3}),
}


@pytest.mark.parametrize("name", WRITERS)
def test_the_table_with_its_labels_and_types(tmp_path, name):
    WRITERS[name](tmp_path / name)
    corpus = ds.read(tmp_path / name)
    assert corpus.texts.tolist() == ["crème owl", "null"]
    assert corpus.documents.drop(columns="file").to_dict("list") == {
        "year": [1950, None],
        "code": ["7", "9"],
        "party": ["Green", "3"],
    }
    assert corpus.documents.year.dtype == "Int64"


def r_vector(kind, *values, **attributes):
    """A vector in R's own text form, where 13 is whole numbers, 14 reals, 16 strings and 19 a list."""
    items = [f"262153 {len(value)} {value}" if kind == 16 else str(value) for value in values]
    named = [f"1026 1 262153 {len(name.strip('_'))} {name.strip('_')} {value}" for name, value in attributes.items()]
    flags = kind + 512 * bool(named) + 256 * ("class_" in attributes)
    return " ".join([str(flags), str(len(values)), *items, *named, *["254"] * bool(named)])


def strings(*values):
    return r_vector(16, *values)


def r_file(write, vector):
    return write("a.rds", f"A 2 262912 131840 {vector} ".replace(" ", "\n"))


def r_column(write, column):
    """What becomes of a column of two values, in a data frame."""
    about = {"names": strings("text", "x"), "class_": strings("data.frame"), "row.names": r_vector(13, "NA", -2)}
    return ds.read(r_file(write, r_vector(19, strings("owl", "elk"), column, **about))).documents.x


CLOCK = {"sec": 0, "min": 30, "hour": 12, "mday": 2, "mon": 1, "year": 99}
ID_AS_A_DOUBLE = repr(float(np.int64(1234567890123456789).view(np.float64)))
LABELLED = strings("haven_labelled_spss", "haven_labelled", "vctrs_vctr", "double")


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        (r_vector(14, 365, 0, class_=strings("Date")), "1971-01-01 00:00:00"),
        (r_vector(14, 129600, 0, class_=strings("POSIXct", "POSIXt"), tzone=strings("UTC")), "1970-01-02 12:00:00"),
        (r_vector(14, 0, 0, class_=strings("POSIXct", "POSIXt"), tzone=strings("Asia/Tokyo")), "1970-01-01 09:00:00"),
        (r_vector(14, 129600, 0, class_=strings("POSIXct", "POSIXt")), str(datetime.fromtimestamp(129600))),
        (
            r_vector(
                19,
                *(r_vector(13, n, n) for n in CLOCK.values()),
                names=strings(*CLOCK),
                class_=strings("POSIXlt", "POSIXt"),
            ),
            "1999-02-02 12:30:00",
        ),
        (r_vector(14, ID_AS_A_DOUBLE, 0, class_=strings("integer64")), "1234567890123456789"),
        (r_vector(14, 2, 1, labels=r_vector(14, 1, 2, names=strings("Green", "Blue")), class_=LABELLED), "Blue"),
        (r_vector(14, -99, 31, na_values=r_vector(14, -99), class_=LABELLED), "<NA>"),
        (r_vector(14, 98, 31, na_range=r_vector(14, 97, 99), class_=LABELLED), "<NA>"),
    ],
    ids=range(9),
)
def test_r_classes_are_what_r_prints(write, column, expected):
    assert str(r_column(write, column)[0]) == expected


def test_levels_keep_their_order_through_saving(write, tmp_path):
    levels = ["low", "mid", "high"]
    assert (
        list(r_column(write, r_vector(13, 3, 1, levels=strings(*levels), class_=strings("factor"))).cat.categories)
        == levels
    )
    table = pd.DataFrame({"text": "owl", "dose": [2, 0, 1]})
    table.to_stata(tmp_path / "a.dta", write_index=False, value_labels={"dose": dict(enumerate(levels))})
    ds.save(ds.read(tmp_path / "a.dta"), tmp_path / "saved")
    dose = ds.load(tmp_path / "saved").documents.dose
    assert dose.tolist() == ["high", "low", "mid"] and list(dose.cat.categories) == levels


@pytest.mark.parametrize(
    ("codes", "labels", "expected"),
    [
        ([0, 1, 2, 3, 4], {0: "never", 4: "always"}, [0, 1, 2, 3, 4]),
        ([0, 2, 4], {0: "never", 4: "always"}, [0, 2, 4]),
        ([30, 41, 52, 89], {89: "89 or older"}, [30, 41, 52, 89]),
        ([30, 41, -9], {-9: "refused"}, ["30", "41", "refused"]),  # which a verb then names, and does not average
    ],
)
def test_a_partly_labelled_variable(tmp_path, codes, labels, expected):
    pd.DataFrame({"text": "owl", "x": codes}).to_stata(
        tmp_path / "a.dta", write_index=False, value_labels={"x": labels}
    )
    assert ds.read(tmp_path / "a.dta").documents.x.tolist() == expected


@pytest.mark.parametrize(
    ("suffix", "display", "value", "expected"),
    [
        ("dta", "%tm", 721, "2020-02-01"),
        ("dta", "%tq", 241, "2020-04-01"),
        ("dta", "%tc", (21916 * 24 + 3) * 3_600_000, "2020-01-02 03:00"),
        ("dta", "%tw", 3121, "2020-01-08"),
        ("dta", "%tdDD/NN/CCYY", 21916, "2020-01-02"),
        ("sav", "MOYR8", (date(2020, 2, 1) - date(1582, 10, 14)).total_seconds(), "2020-02-01"),
    ],
)
def test_a_display_format_makes_a_date(tmp_path, suffix, display, value, expected):
    table = pd.DataFrame({"text": ["owl", "elk"], "x": [value, np.nan]})
    getattr(pyreadstat, f"write_{suffix}")(table, path := tmp_path / f"a.{suffix}", variable_format={"x": display})
    assert ds.read(path).documents.x.tolist() == [pd.Timestamp(expected), pd.NaT]


def test_single_precision_shows_no_false_digits(tmp_path):
    pd.DataFrame({"text": ["owl"], "x": np.float32([5.1])}).to_stata(tmp_path / "a.dta", write_index=False)
    assert ds.read(tmp_path / "a.dta").documents.x[0] == 5.1


@pytest.mark.parametrize("names", [["owl", "elk"], None])
def test_a_matrix_from_r(write, names):
    about = {"dimnames": r_vector(19, strings(*names), "254")} if names else {}
    space = ds.read_vectors(r_file(write, r_vector(14, 1, 2, 3, 4, 5, 6, dim=r_vector(13, 2, 3), **about)))
    assert list(space) == (names or ["0", "1"]) and space.matrix.tolist() == [[1, 3, 5], [2, 4, 6]]  # R fills by column


def test_which_r_object(tmp_path):
    rdata.write_rda(path := tmp_path / "a.rda", {"both": IN_R, "last": IN_R[2:].reset_index(drop=True)})
    with pytest.raises(ValueError, match="'both', 'last' with sheet="):
        ds.read(path)
    assert ds.read(path, sheet="last").texts.tolist() == ["null"]
    rdata.write_rds(path := tmp_path / "a.rds", {"text": "owl"})
    with pytest.raises(ValueError, match="holds no data frame"):
        ds.read(path)


@pytest.mark.parametrize("name", ["a.dta", "a.sav", "a.rds", "a.RData"])
def test_a_file_that_is_cut_short(tmp_path, name):
    WRITERS[name](path := tmp_path / name)
    path.write_bytes(path.read_bytes()[:150])
    with pytest.raises(ValueError, match=f"{name} (cannot be read|is damaged)"):
        ds.read(path)


def test_the_extra_is_named(write, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyreadstat", None)
    with pytest.raises(ImportError, match="pip install pyreadstat.*stats"):
        ds.read(write("a.sav", "owl"))


@pytest.mark.parametrize(("name", "suffix"), [("a.dta", ".dta"), ("a.sav", ".sav"), ("a.zsav", ".zsav")])
@pytest.mark.parametrize("other_name", ["data.dat", "data.csv"])
def test_another_extension_does_not_blame_the_encoding(tmp_path, name, suffix, other_name):
    WRITERS[name](tmp_path / name)
    path = (tmp_path / name).rename(tmp_path / other_name)
    with pytest.raises(ValueError, match=f"end its name in {suffix}"):
        ds.read(path)
