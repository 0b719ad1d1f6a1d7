"""The workbook: a sheet for people, after the full table for programs."""

import openpyxl
import pandas as pd
import pytest

import liftsql
from liftsql.write.workbook import summary
from tests.support import FIXTURES, SHOP


@pytest.fixture
def workbook(tmp_path):
    def call(command, source, **options):
        getattr(liftsql, command)(source, output=tmp_path / "book.xlsx", **options)
        return openpyxl.load_workbook(tmp_path / "book.xlsx")

    return call


def summary_rows(book):
    headings, *rows = book["Summary"].iter_rows(min_row=4)
    return [{heading.value: cell for heading, cell in zip(headings, row, strict=True)} for row in rows]


def definitions(book):
    return dict(book["Definitions"].iter_rows(min_row=3, values_only=True))


def test_findings_open_on_a_sheet_for_people(workbook):
    book = workbook("discover", SHOP, value="amount")
    assert book.sheetnames == ["findings", "Summary", "Definitions"]
    assert (
        [sheet.title for sheet in book if sheet.sheet_view.tabSelected] == [book.active.title] == ["Summary"]
    )
    first = summary_rows(book)[0]
    orders = pd.read_csv(SHOP).groupby("product")["order_id"].agg(set)
    both, sauce = len(orders["Pasta sauce"] & orders["Spaghetti"]), len(orders["Pasta sauce"])
    assert [cell.value for cell in first.values()][:2] == ["Pasta sauce", "Spaghetti"]
    assert first["In words"].value.startswith(
        f"{both / sauce:.0%} of baskets with Pasta sauce have Spaghetti"
    )
    assert (first["Baskets"].value, first["Baskets"].number_format) == (both, "#,##0")
    assert (first["Confidence"].value, first["Confidence"].number_format) == (
        pytest.approx(both / sauce),
        "0.0%",
    )
    assert len(first) <= 9 and all(definitions(book)[heading] for heading in first if heading != "In words")


def test_a_finding_names_the_rest_of_its_group(workbook):
    (kit,) = summary_rows(workbook("discover", 40 * [["bolt", "frame", "nut"]] + 200 * [["tea"]]))
    assert kit["In words"].value.endswith("In the same group: nut.")


def test_programs_still_read_the_full_table(workbook, tmp_path):
    workbook("discover", SHOP)
    path, found = tmp_path / "book.xlsx", liftsql.discover(SHOP)
    assert list(pd.read_excel(path, engine="openpyxl").columns) == list(found.columns)
    assert sorted(liftsql.rules(SHOP, recount=path)["n_both"]) == sorted(found["n_both"])
    assert liftsql.recommend(rules=path, holding="Gin")["item"][0] == "Tonic water"


@pytest.mark.parametrize(
    ("command", "options"),
    [
        (
            "discover",
            {"measures": "all", "adjust_for": "store", "customer": "customer_id", "value": "amount"},
        ),
        ("compare", {"by": "store", "before": "Station", "after": "Harbour"}),
    ],
)
def test_every_column_is_defined(workbook, command, options):
    book = workbook(command, SHOP, **options)
    assert [cell.value for cell in book.worksheets[0][1] if not definitions(book)[cell.value]] == []


def test_a_misleading_rule_has_its_note_explained(workbook):
    book = workbook("rules", FIXTURES / "game_video.csv", min_confidence=0.6)
    (row,) = summary_rows(book)
    assert row["In words"].value == "67% of baskets with game have video, against 75% of all baskets."
    assert "less likely" in definitions(book)[row["Note"].value]


def test_a_change_in_words(workbook):
    book = workbook("compare", SHOP, by="store", before="Station", after="Harbour")
    sentence = "In Harbour, 75% of baskets with Salmon have Lemons, against 8.6% in Station."
    assert sentence in [row["In words"].value for row in summary_rows(book)]


def test_a_summary_that_is_cut_says_so_and_keeps_names_as_text(workbook, monkeypatch):
    monkeypatch.setattr(summary, "MOST_SUMMARISED", 1)
    lines = pd.DataFrame({"basket": [1, 1], "item": ["=1+1", "=2+2"], "=shop": "=3+3"})
    book = workbook("rules", lines, by="=shop", min_count=1)
    assert book["Summary"]["A2"].value.startswith("The first 1 of 2 rules")
    assert [cell.value for cell in book["Summary"][5][:3]] == ["=3+3", "=1+1", "=2+2"]
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)


def test_no_findings(workbook):
    assert workbook("discover", [["a"], ["b"]]).active["A2"].value.startswith("Found nothing")


def test_a_shape_for_programs_has_one_sheet(workbook):
    assert workbook("rules", FIXTURES / "xyz.csv", shape="flat").sheetnames == ["rules"]
