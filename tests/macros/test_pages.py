"""The cookbook finds what the sample shop has planted, and the manual lists each macro's parameters."""

import re
import shutil

import duckdb
import pytest

import liftsql
from liftsql.macros.tables import table_macros
from tests.support import FIXTURES, ROOT

EXAMPLE = re.compile(r"^```sql\n(.*?)^```", re.MULTILINE | re.DOTALL)
FIRST_ROWS = {
    "Misleading rules": lambda row: row[:2] == (["Green tea"], ["Whole milk"]),
    "What goes with X": lambda row: row[0] == ["Tonic water"],
    "Rules joined to margins": lambda row: row[2] > 0,
    "Rules over a filtered CTE": lambda row: 0 < row[2] < 2000 and row[3] >= 0.6,
    "Rules between categories": lambda row: row[3] > 1,
    "One rule in each store": lambda row: row == ("Harbour", pytest.approx(0.75, abs=0.01)),
    "What to offer a basket": lambda row: row[0] == "Minced beef",
}


@pytest.fixture
def console(tmp_path, monkeypatch):
    shutil.copytree(FIXTURES, tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)
    with duckdb.connect() as con:
        liftsql.register(con)
        yield con


def test_the_cookbook_finds_what_was_planted(console):
    page, answers = ROOT / "docs" / "cookbook.md", {}
    for section in re.split(r"^## ", page.read_text(), flags=re.MULTILINE):
        for statement in console.extract_statements("\n".join(EXAMPLE.findall(section))):
            rows = answers[section.splitlines()[0]] = console.execute(statement).fetchall()
            assert rows or statement.type != duckdb.StatementType.SELECT, statement.query
    for heading, is_right in FIRST_ROWS.items():
        assert is_right(answers[heading][0]), heading


def test_the_manual_lists_each_macro_s_parameters():
    table = re.findall(r"^\| (.*) \| (.*) \|$", (ROOT / "docs" / "sql.md").read_text(), re.MULTILINE)
    for macro in table_macros():
        rows = [
            listed
            for names, listed in table
            if f"`{macro.name}`" in names or (names.startswith("All") and "basket" in macro.parameters)
        ]
        assert set(re.findall(r"`(\w+)`", " ".join(rows))) == set(macro.parameters), macro.name
