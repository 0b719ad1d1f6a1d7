"""Call a macro with Python values, and compare its rows with another door's."""

import json
import math
from functools import cache
from pathlib import Path

import duckdb_cli
import pyarrow as pa
import pytest

from liftsql import LiftsqlError
from liftsql.commands import MACROS
from liftsql.macros.postgres.queries import SETTINGS, for_model
from liftsql.wording import segment_name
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


def function(con, name, **arguments):
    """The same in PostgreSQL, where items come as an array."""

    def cell(parameter, value):
        is_list = isinstance(value, list) or parameter.startswith(("antecedent", "consequent", "exclude"))
        if not is_list:
            return "%s", value
        texts = list(map(str, value if isinstance(value, list) else [value]))
        return "%s::text[]" + "::text" * (parameter in ("basket", "by", "filter", "label", "sort")), texts

    cells = {parameter: cell(parameter, value) for parameter, value in arguments.items()}
    named = ", ".join(f"{parameter} => {hole}" for parameter, (hole, _) in cells.items())
    return fetched(con.execute(f"SELECT * FROM liftsql.{name}({named})", [one for _, one in cells.values()]))


def model(con, name, **arguments):
    """What a dbt model does in PostgreSQL."""
    with con.transaction(force_rollback=True):
        con.execute("".join(f"SET LOCAL {setting} = {value};" for setting, value in SETTINGS.items()))
        given = f"SELECT $given${json.dumps(arguments)}$given$::jsonb AS given, current_schemas(true) AS path"
        refusal, statement, _ = con.execute(f"WITH arguments AS ({given}) {_writer(name).query}").fetchone()
        if refusal:
            raise LiftsqlError(refusal)
        return fetched(con.execute(statement))


@cache
def _writer(name):
    return for_model(MACROS[name])


def fetched(cursor):
    rows = cursor.fetchall()
    return pa.table({one.name: [row[place] for row in rows] for place, one in enumerate(cursor.description)})


def assert_function_gives(table, expected):
    """A function's items and segment are text, and its further columns are empty."""

    def as_text(cell):
        return list(map(str, cell)) if isinstance(cell, list) else cell if cell is None else str(cell)

    by = [name for name in expected.column_names if name not in table.column_names]
    columns = {
        name: list(map(as_text, cells)) if name in ("antecedent", "consequent", "items") else cells
        for name, cells in expected.drop_columns(by).to_pydict().items()
    }
    if by:
        segments = [list(map(as_text, row.values())) for row in expected.select(by).to_pylist()]
        columns["segments"] = segments
        columns["segment"] = [
            one[0] if len(by) == 1 else ", ".join(map(segment_name, one)) for one in segments
        ]
    assert_same_rows(table.select(list(columns)), pa.table(columns))
    assert all(table[name].null_count == len(table) for name in table.column_names if name not in columns)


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
