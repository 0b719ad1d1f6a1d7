"""Call a macro with Python values, and compare its rows with another door's."""

import math
from pathlib import Path

import duckdb_cli
import pytest

from tests.support import SHOP

ORDERS = {"source": "orders", "basket": "order_id", "item": "product"}
# The program itself, without the Python script that launches it.
DUCKDB = Path(duckdb_cli.__file__).with_name("duckdb")


def load_shop(con):
    con.execute("CREATE TABLE orders AS FROM read_csv(?)", [str(SHOP)])
    con.execute("CREATE TABLE products AS FROM read_csv(?)", [str(SHOP.with_name("products.csv"))])


def macro(con, name, **arguments):
    named = ", ".join(f"{parameter} := ?" for parameter in arguments)
    return con.sql(f"FROM liftsql.{name}({named})", params=list(arguments.values())).to_arrow_table()


def flags(options):
    for name, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            yield from (f"--{name.replace('_', '-')}", value)[: 1 if value is True else 2]


def assert_same_rows(table, expected):
    """The same columns and rows, in the same order. A sum of doubles may differ in its last digits."""
    assert table.column_names == expected.column_names
    for name in table.column_names:
        ours, theirs = table[name].to_pylist(), expected[name].to_pylist()
        if any(isinstance(cell, float) for cell in ours):
            ours, theirs = (
                [math.nan if cell is None else cell for cell in cells] for cells in (ours, theirs)
            )
            theirs = pytest.approx(theirs, rel=1e-11, nan_ok=True)
        assert ours == theirs, name
