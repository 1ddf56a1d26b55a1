"""A result opens in a spreadsheet as it is, with its method."""

import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest

import distsim as ds

TEXTS = ["=1+1", "+49 30", "-x", "@home", "#N/A", "007", "café 北京 שלום", "two\nlines"]


def test_text_stays_text_in_a_workbook(tmp_path):
    ds.export(pd.DataFrame({"=line": TEXTS}), tmp_path / "a.xlsx")
    [column] = openpyxl.load_workbook(tmp_path / "a.xlsx").active.columns
    assert [cell.value for cell in column] == ["=line", *TEXTS]
    assert {cell.data_type for cell in column} == {"s"}


def test_text_stays_text_in_csv(tmp_path):
    ds.export(pd.DataFrame({"line": ["=1+1", "café"], "n": [-1, 2]}), tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes() == "\ufeffline,n\r\n'=1+1,-1\r\ncafé,2\r\n".encode()


def test_what_excel_would_change_goes_as_text(tmp_path):
    row = {
        "id": 1234567890123456789,
        "n": 12,
        "ratio": np.inf,
        "p": np.nan,
        "early": pd.Timestamp("1790-01-08"),
        "day": pd.Timestamp("2020-03-04"),
        "zoned": pd.Timestamp("2020-03-04 10:00", tz="UTC"),
        "given": True,
        "words": ["a", "b"],
        "bell": "a\x07b",
    }
    ds.export(pd.DataFrame([row]), tmp_path / "a.xlsx")
    _, values = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    assert values == (
        *("1234567890123456789", 12, "inf", None, "1790-01-08 00:00:00", datetime.datetime(2020, 3, 4)),
        *("2020-03-04 10:00:00+00:00", True, "a, b", "a b"),
    )


def test_the_method_goes_with_the_table(tmp_path):
    table = pd.DataFrame({"p": [0.5]})
    table.attrs["method"] = "We tossed a coin."
    ds.export(table, tmp_path / "a.xlsx")
    ds.export(table, tmp_path / "a.csv")
    assert openpyxl.load_workbook(tmp_path / "a.xlsx")["method"]["A1"].value.startswith("We tossed a coin. We used")
    assert (tmp_path / "a.csv.method.txt").read_text().startswith("We tossed a coin. We used distsim")


@pytest.mark.parametrize(
    ("result", "lines"),
    [
        (pd.DataFrame({"n": [5]}, index=[3]), ["n", "5"]),
        (pd.DataFrame({"n": [5]}, index=pd.Index([3], name="document")), ["document,n", "3,5"]),
        (pd.Series({"p": 0.5}), ["index,value", "p,0.5"]),
    ],
)
def test_an_index_that_says_something_is_kept(tmp_path, result, lines):
    ds.export(result, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text("utf-8-sig").splitlines() == lines


def test_a_text_too_long_for_a_cell_is_not_cut(tmp_path):
    with pytest.raises(ValueError, match="write .csv"):
        ds.export(pd.DataFrame({"text": ["a" * 40_000]}), tmp_path / "a.xlsx")
    assert not list(tmp_path.iterdir())
