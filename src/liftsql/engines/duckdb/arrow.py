"""Read a DuckDB result into Arrow, in the same types whatever the connection's settings."""

import duckdb
import pyarrow as pa

from liftsql.engines.duckdb.session import exportable
from liftsql.query.text import identifier_text


def read_table(rows: duckdb.DuckDBPyRelation) -> pa.Table:
    # A UUID is text by default, and bytes with arrow_lossless_conversion.
    cells = [
        f"CAST({identifier_text(name)} AS {kind.replace('UUID', 'VARCHAR')}) AS {identifier_text(name)}"
        if kind.rstrip("[]") == "UUID"
        else exportable(name, kind)
        for name, kind in zip(rows.columns, map(str, rows.types), strict=True)
    ]
    # DuckDB binds the whole query again for a projection.
    is_plain = cells == list(map(identifier_text, rows.columns))
    table = (rows if is_plain else rows.project(", ".join(cells))).to_arrow_table()
    return pa.table(list(map(_plain, table.columns)), names=table.column_names)


def _plain(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """With arrow_lossless_conversion a boolean comes as an extension type, which pandas can't take."""
    if column.type == pa.bool8():
        return column.cast(pa.int8()).cast(pa.bool_())
    if pa.types.is_list(column.type) and column.type.value_type == pa.bool8():
        return column.cast(pa.list_(pa.int8())).cast(pa.list_(pa.bool_()))
    return column
