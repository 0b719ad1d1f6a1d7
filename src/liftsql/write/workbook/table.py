"""The sheet that holds every row and column, for programs to read."""

import datetime
import decimal
import math

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from liftsql.engines.duckdb.engine import DuckDBEngine
from liftsql.errors import LimitError
from liftsql.query.sql import bind, identifier, join, raw
from liftsql.write.formats import is_nested

MOST_ROWS = 1_048_575
MOST_CHARACTERS = 32_767
# Excel keeps 15 digits of a number.
LARGEST_EXACT = 10**15
WIDE, NARROW = 40, 14


def add_table(book: Workbook, engine: DuckDBEngine, query: str, sheet_name: str) -> int:
    columns = engine.columns(query)
    cells = (
        bind("to_json($c)" if is_nested(kind) else "$c", c=identifier(name)) for name, kind in columns.items()
    )
    select = bind(
        "SELECT $cells FROM ($rows) LIMIT $most", cells=join(cells), rows=raw(query), most=MOST_ROWS + 1
    )
    table = engine.arrow(select.text())
    if table.num_rows > MOST_ROWS:
        raise LimitError(f"A sheet holds at most {MOST_ROWS:,} rows. Use --top, or write Parquet or CSV.")
    sheet, bold = book.add_worksheet(sheet_name), book.add_format({"bold": True})
    for place, (name, kind) in enumerate(columns.items()):
        is_text = is_nested(kind) or name.startswith(("antecedent", "consequent", "items"))
        sheet.set_column(place, place, WIDE if is_text else max(NARROW, len(name) + 4))
        sheet.write_string(0, place, name, bold)
    rows = (
        row for batch in table.to_batches(10_000) for row in zip(*(c.to_pylist() for c in batch), strict=True)
    )
    for number, row in enumerate(rows, 1):
        for place, value in enumerate(row):
            write_cell(sheet, number, place, value)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, table.num_rows, len(columns) - 1)
    return int(table.num_rows)


def write_cell(sheet: Worksheet, row: int, column: int, value: object, look: Format | None = None) -> None:
    """Each type through its own method, because `write` would take text such as `=1+1` for a formula."""
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        sheet.write_blank(row, column, None, look)
    elif isinstance(value, bool):
        sheet.write_boolean(row, column, value, look)
    elif isinstance(value, float) or (
        isinstance(value, int | decimal.Decimal) and -LARGEST_EXACT < value < LARGEST_EXACT
    ):
        sheet.write_number(row, column, value, look)
    elif type(value) is datetime.date:
        sheet.write_datetime(row, column, value, look)
    elif len(str(value)) > MOST_CHARACTERS:
        raise LimitError(f"A cell holds at most {MOST_CHARACTERS:,} characters. Write Parquet or CSV.")
    else:
        sheet.write_string(row, column, str(value), look)
