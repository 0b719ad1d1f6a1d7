"""ClickHouse's types under the names that the other engines use, and in Arrow."""

import re

import pyarrow as pa
from sqlglot import exp

_NAMES = {
    r"String|Nothing": "VARCHAR",
    r"Bool": "BOOLEAN",
    r"U?Int(8|16)|Int32": "INTEGER",
    r"UInt32|U?Int64": "BIGINT",
    r"B?Float\d+": "DOUBLE",
    r"Date(32)?": "DATE",
    r"DateTime.*": "TIMESTAMP",
    # Read as their text, like an ENUM. Arrow would give bare bytes or numbers for them.
    r"Enum.*|FixedString.*|UUID|IPv[46]|U?Int(128|256)": "ENUM",
}


def common_name(type_name: str) -> str:
    if wrapped := re.fullmatch(
        r"(?:Nullable|LowCardinality|SimpleAggregateFunction(?=\(\w+, ))\((?:\w+, )?(.*)\)",
        type_name,
        re.DOTALL,
    ):
        return common_name(wrapped[1])
    if listed := re.fullmatch(r"Array\((.*)\)", type_name, re.DOTALL):
        return f"{common_name(listed[1])}[]"
    return next(
        (name for form, name in _NAMES.items() if re.fullmatch(form, type_name, re.DOTALL)), type_name
    )


def may_hide_times(table: pa.Table) -> bool:
    """A DateTime comes as its number of seconds."""
    return any("uint32" in str(field.type) for field in table.schema)


def with_times(table: pa.Table, types: dict[str, str]) -> pa.Table:
    for place, field in enumerate(table.schema):
        if types[field.name].startswith("TIMESTAMP") and "uint32" in str(field.type):
            cells = table.column(place)
            for step in (pa.int64(), pa.timestamp("s", "UTC"), pa.timestamp("us", "UTC")):
                cells = cells.cast(pa.list_(step) if pa.types.is_list(field.type) else step)
            table = table.set_column(place, field.name, cells)
    return table


def text(value: str) -> str:
    return exp.Literal.string(value).sql("clickhouse")
