"""Each analysis as a query for PostgreSQL that writes its statement. Functions and dbt models both run it."""

from dataclasses import dataclass, replace

from liftsql.commands import Command
from liftsql.engines.postgres.dialect import PostgresDialect
from liftsql.macros.postgres.code import TYPES, writing
from liftsql.macros.statement import first_refusal, text_of_statement
from liftsql.macros.tables import Analysis, compiled
from liftsql.options.option import Option
from liftsql.query.deferred import Call, choose, coalesce, code_of, each, given, joined, refuse
from liftsql.query.sql import raw
from liftsql.read.segments import parts_of, segment_key

DIALECT = PostgresDialect()
# For the length of a statement. Our constants hold backslashes as they are.
SETTINGS = DIALECT.planning | {"standard_conforming_strings": "on", "DateStyle": "ISO"}
SEGMENT_COLUMNS = ["segment", "segments"]
_KINDS = {"texts": list, "items": list, "integers": list, "flag": bool, "number": float, "integer": float}


@dataclass(frozen=True)
class Writer:
    """Its query reads the CTE `arguments`: a JSON object `given`, and the caller's schemas as `path`."""

    parameters: dict[str, Option]
    # One row: a `refusal`, or else a `statement` and its `columns`.
    query: str


def for_model(command: Command) -> Writer:
    return _writer(compiled(command, DIALECT, _argument))


def for_function(command: Command) -> Writer:
    """A function's columns are fixed. So no parameter chooses them, and those of `by` make an array."""
    analysis = compiled(command, DIALECT, _argument, without=("measures", "shape"))
    result = analysis.result
    parts = joined(each(parts_of(result.segment_names), lambda part: f"CAST({part} AS text)"), ", ")
    array = choose(given(result.segment_names), f"ARRAY[{parts}]", "NULL")
    rows = result.rows.select(
        "SELECT *, $key AS joined_segment, $array AS segments FROM $rows AS found",
        key=segment_key(result.segment_names),
        array=raw(array),
    )
    fixed = replace(
        result,
        rows=rows,
        shown=SEGMENT_COLUMNS + result.shown,  # type: ignore[operator]
        sources={**result.sources, "segment": "joined_segment"},
        segment_names=(),
    )
    return _writer(replace(analysis, result=fixed))


def _writer(analysis: Analysis) -> Writer:
    call, result = analysis.call, analysis.result
    answer = analysis.answer(lambda result: result.query(ordered=True))
    answers = {
        "refusal": first_refusal(call, "{}", "NULL"),
        "statement": text_of_statement(answer, call, DIALECT),
        "columns": code_of(result.shown),
    }
    cells = "".join(f', {_cell(name, option)} AS "{name}"' for name, option in analysis.parameters.items())
    return Writer(analysis.parameters, writing(call, f"SELECT path{cells} FROM arguments", answers))


def _cell(name: str, option: Option) -> str:
    """A list may be given as one value."""
    if _KINDS.get(option.kind) is list:
        cells = f"jsonb_path_query(given, 'lax $.\"{name}\"[*]') AS cell"
        blank = "'null'" + """, '""'""" * (option.kind == "texts")
        return f"ARRAY(SELECT cell #>> CAST(ARRAY[] AS text[]) FROM {cells} WHERE cell NOT IN ({blank}))"
    return f"CAST(given ->> '{name}' AS {TYPES[_KINDS.get(option.kind, str)]})"


def _argument(call: Call, name: str, option: Option, default: object) -> object:
    """As in Python, NULL stands for the default."""
    kind = _KINDS.get(option.kind, str)
    value = call.value(f"nullif(\"{name}\", '')" if option.kind == "text" else f'"{name}"', kind)
    if kind is list:
        return value
    if kind is bool:
        return coalesce(value, False)
    if kind is float:
        is_odd = "abs({0}) >= CAST('Infinity' AS DOUBLE)" + " OR {0} <> floor({0})" * (
            option.kind == "integer"
        )
        refuse(call.value(f"({is_odd.format(value.code)})", bool), option.wrong_type(name, value))
    option.check(name, value)
    if option.kind == "integer":
        value = call.value(f'CAST(if("{name}" > -1e18, least("{name}", 1e18), NULL) AS BIGINT)', int)
    return value if default is None else coalesce(value, default)
