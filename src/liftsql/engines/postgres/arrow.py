"""Read a PostgreSQL result into Arrow, a batch at a time."""

from collections.abc import Sequence
from typing import Any

import psycopg
import pyarrow as pa

_BATCH = 20_000
_TYPES = {
    "bool": pa.bool_(),
    "int2": pa.int16(),
    "int4": pa.int32(),
    "int8": pa.int64(),
    "float4": pa.float32(),
    "float8": pa.float64(),
    "text": pa.string(),
    "varchar": pa.string(),
    "uuid": pa.string(),
    "date": pa.date32(),
}


def read_table(cursor: psycopg.ServerCursor[Any]) -> pa.Table:
    columns = cursor.description or []
    types = [_arrow_type(column.type_code) for column in columns]
    batches: list[pa.Table] = []
    while (rows := cursor.fetchmany(_BATCH)) or not batches:
        cells = zip(*rows, strict=True) if rows else [()] * len(columns)
        batches.append(pa.table(list(map(_array, cells, types)), names=[column.name for column in columns]))
    return pa.concat_tables(batches, promote_options="permissive")


def _arrow_type(oid: int) -> pa.DataType | None:
    """None leaves it to the values, as for a decimal's precision."""
    known = psycopg.postgres.types.get(oid)
    if known is None or known.name not in _TYPES:
        return None
    return _TYPES[known.name] if oid == known.oid else pa.list_(_TYPES[known.name])


def _array(cells: Sequence[Any], arrow_type: pa.DataType | None) -> pa.Array:
    # An array's type doesn't say how many dimensions it has.
    is_matrix = cells and isinstance(cells[0], list) and any(isinstance(part, list) for part in cells[0])
    return pa.array(cells, pa.list_(arrow_type) if is_matrix and arrow_type else arrow_type)
