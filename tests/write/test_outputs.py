"""Every output holds the same rows, and users' text stays text in each."""

import csv
import io
import json

import duckdb
import openpyxl
import pandas as pd
import pytest

import liftsql
from tests.support import FIXTURES, SHOP, by_rule

READERS = {
    "csv": pd.read_csv,
    "tsv": lambda path: pd.read_csv(path, sep="\t"),
    "json": pd.read_json,
    "jsonl": lambda path: pd.read_json(path, lines=True),
    "parquet": pd.read_parquet,
    "xlsx": lambda path: pd.read_excel(path, engine="openpyxl"),
}
FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@x", "'=already"]


@pytest.mark.parametrize("suffix", READERS)
def test_a_file_holds_the_frames_rows_in_order(tmp_path, suffix):
    path = tmp_path / f"rules.{suffix}"
    receipt = liftsql.rules(SHOP, min_support=0.03, output=path)
    expected, saved = liftsql.rules(SHOP, min_support=0.03), READERS[suffix](path)
    for side in ("antecedent", "consequent"):
        saved[side] = saved[side].map(lambda cell: json.loads(cell) if isinstance(cell, str) else cell)
    assert list(saved) == list(expected)
    assert list(by_rule(saved).items()) == list(by_rule(expected).items())
    assert list(saved["lift"]) == pytest.approx(list(expected["lift"]))
    assert list(receipt["rows"]) == [len(expected)]
    assert list(tmp_path.iterdir()) == [path]


def test_infinity_is_null_in_json_and_blank_in_excel(tmp_path):
    baskets, options = [["a", "b"], ["c"]], {"measures": "conviction", "antecedent": "a"}
    assert json.loads(liftsql.rules(baskets, **options, format="json"))[0]["conviction"] is None
    liftsql.rules(baskets, **options, output=tmp_path / "rules.xlsx")
    assert [cell.value for cell in openpyxl.load_workbook(tmp_path / "rules.xlsx")["rules"]["G"]] == [
        "conviction",
        None,
    ]


def test_no_cell_runs_as_a_formula(tmp_path):
    lines = pd.DataFrame([(1, "a", shop) for shop in FORMULAS], columns=["basket", "item", "=shop"])
    options = {"by": "=shop", "min_count": 1}
    cells = [row[0] for row in csv.reader(io.StringIO(liftsql.itemsets(lines, **options, format="csv")))]
    assert sorted(cells) == sorted(f"'{text}" for text in ["=shop", *FORMULAS])
    liftsql.itemsets(lines, **options, output=tmp_path / "itemsets.xlsx")
    column = openpyxl.load_workbook(tmp_path / "itemsets.xlsx").active["A"]
    assert {(cell.value, cell.data_type) for cell in column} == {(text, "s") for text in ["=shop", *FORMULAS]}


@pytest.mark.parametrize("command", ["rules", "itemsets", "discover"])
def test_no_name_sends_an_escape_code_to_the_terminal(cli, tmp_path, command):
    baskets = 40 * [["\x1b[2Jx", "[red]y\x9b"], ["z"]]
    pd.DataFrame({"items": baskets}).to_parquet(tmp_path / "baskets.parquet")
    shown = cli(command, tmp_path / "baskets.parquet", "--format", "table")
    assert "\\u001b[2Jx" in shown.out
    assert "[red]y" in shown.out
    assert not {"\x1b", "\x9b"} & set(shown.out + shown.err)


def test_a_terminal_marks_misleading_rules_and_says_how_many_there_are(cli):
    lines = cli("rules", FIXTURES / "game_video.csv", "--format", "table").out.splitlines()
    assert [line.split()[:2] for line in lines if "misleading" in line] == [
        ["game", "video"],
        ["video", "game"],
    ]
    total = len(liftsql.rules(SHOP))
    assert f"The first 20 of {total:,} rules" in cli("rules", SHOP, "--format", "table").out


def test_a_pipe_gets_every_row_and_nothing_else(cli):
    piped = cli("rules", SHOP)
    assert len(pd.read_csv(io.StringIO(piped.out))) == len(liftsql.rules(SHOP))
    assert "Counted 5,000 baskets and 60 items." in piped.err


def test_an_output_is_replaced_only_when_asked_and_never_if_it_is_the_source(tmp_path):
    path = tmp_path / "lines.csv"
    path.write_text("basket,item\n1,a\n1,b\n")
    with pytest.raises(liftsql.LiftsqlError, match="--replace"):
        liftsql.rules(SHOP, output=path)
    with pytest.raises(liftsql.LiftsqlError, match="also an input"):
        liftsql.rules(tmp_path / "*.csv", output=path, replace=True)
    assert path.read_text() == "basket,item\n1,a\n1,b\n"
    liftsql.rules(SHOP, output=path, replace=True)
    assert path.read_text().startswith("antecedent,")


def test_a_table_in_the_sources_database(cli, tmp_path):
    db = tmp_path / "shop.duckdb"
    with duckdb.connect(db) as con:
        con.execute(f"CREATE SCHEMA sales; CREATE TABLE sales.lines AS FROM '{SHOP}'")
    write = ("rules", "sales.lines", "--db", db, "--output-table")
    assert cli(*write, "analytics.rules").status == 0
    assert "--replace" in cli(*write, "analytics.rules").err
    assert "also an input" in cli(*write, "SALES.Lines", "--replace").err
    with duckdb.connect(db) as con:
        assert by_rule(con.sql("FROM analytics.rules").df()) == by_rule(liftsql.rules(SHOP))
