"""The files' format, the layering, and the page that lists them."""

import keyword
import re
import subprocess
import sys

import duckdb
import pytest
import sqlglot
from sqlglot import exp

from liftsql.contingency import COUNTS
from liftsql.errors import LiftsqlError
from liftsql.formulas import DEFAULT_MEASURES, describe, formula, layers, measure_names
from liftsql.query.steps import SQL_ROOT
from tests.formulas import page

TERMS = sorted(path.stem for path in (SQL_ROOT / "terms").glob("*.sql"))
EVERYTHING = [*measure_names(), *TERMS]


def columns_read(text):
    return {column.name for column in sqlglot.parse_one(text, dialect="duckdb").find_all(exp.Column)}


def test_each_layer_reads_only_the_counts_and_earlier_layers():
    known = set(COUNTS)
    for layer in layers(EVERYTHING):
        assert known.isdisjoint(layer)
        for name, text in layer.items():
            assert columns_read(text) <= known, name
        known.update(layer)
    assert known == {*COUNTS, *EVERYTHING}


def test_layers_hold_only_what_is_needed():
    assert layers([]) == []
    assert layers(["lift", "lift"]) == [{"lift": formula("lift")}]
    assert [list(layer) for layer in layers(["leverage"])] == [["cross_difference"], ["leverage"]]
    assert len(layers([*DEFAULT_MEASURES, "log_fisher_bound"])) == 4


def test_names_are_unique_and_no_keywords():
    with duckdb.connect() as con:
        reserved = con.sql("SELECT keyword_name FROM duckdb_keywords()").fetchall()
    assert len(set(EVERYTHING)) == len(EVERYTHING)
    assert set(EVERYTHING).isdisjoint([*keyword.kwlist, *(word for (word,) in reserved)])


@pytest.mark.parametrize("name", EVERYTHING)
def test_formula_can_be_pasted_into_any_query(name):
    text = formula(name)
    assert not re.search(r"\$|--|;", text)
    assert not re.search(r"\.\d+\b", text), "a constant without an exponent is a DECIMAL"


def test_describe_joins_a_wrapped_definition_and_leaves_out_notes():
    assert describe("lift").definition.endswith("by chance.")
    assert (describe("lift").range, describe("lift").independence) == ("0 to infinity", "1")
    assert all(re.fullmatch(r"[^\n]+\.", describe(name).definition) for name in measure_names())


def test_a_misspelt_measure_gets_a_suggestion():
    with pytest.raises(LiftsqlError, match="Did you mean 'kulczynski'"):
        layers(["kulczinsky"])


@pytest.mark.parametrize("name", ["cross_difference", "../terms/cross_difference", ""])
def test_only_measures_are_described(name):
    with pytest.raises(LiftsqlError, match="no measure called"):
        describe(name)


def test_catalogue_imports_nothing_heavy():
    code = "import sys, liftsql.formulas; print({'duckdb', 'sqlglot', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_page_is_current():
    assert page.PAGE.read_text(encoding="utf-8") == page.refreshed(), "run python -m tests.formulas.page"
