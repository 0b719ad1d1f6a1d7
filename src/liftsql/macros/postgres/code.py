"""Deferred code, which is DuckDB's, as a query for PostgreSQL that gives a job's statement or its refusal."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

import sqlglot
from sqlglot import ErrorLevel, exp

from liftsql.engines.postgres.rewrites import REWRITES
from liftsql.engines.rewrite import Rewrites, rewritten
from liftsql.query.deferred import NAMED_VALUE, Call
from liftsql.query.sql import raw
from liftsql.query.steps import Step, Steps

STEPS = Steps(Path(__file__).with_name("code.sql"))
TYPES = {list: "text[]", str: "text", bool: "boolean", int: "bigint", float: "float8"}
# RE2's classes, and its word boundary.
_IN_PATTERNS = {r"\pL": "[:alpha:]", r"\pN": "[:digit:]", r"\b": r"\y"}
_MOST_ARGUMENTS = 100
_NUMBER_FORMS = {"{:g}": "CAST({} AS numeric)", "{:,}": "to_char({}, 'FM9,999,999,999,999,999,999')"}


def writing(call: Call, arguments: str, answers: Mapping[str, str]) -> str:
    """One row with the value of each code in `answers`. `arguments` is a query with a column for each."""
    values = {number: value for value, number in call.values.items()}
    depths: dict[int, int] = {}

    def depth_of(code: str) -> int:
        for number in map(int, NAMED_VALUE.findall(code)):
            if number not in depths:
                depths[number] = depth_of(values[number][0])
        return 1 + max((depths[int(number)] for number in NAMED_VALUE.findall(code)), default=-1)

    # OFFSET keeps the planner from pasting a value into each place that reads it.
    query = f"SELECT * FROM ({arguments}) AS arguments OFFSET 0"
    for depth in range(max(map(depth_of, answers.values()))):
        cells = ",\n".join(
            f"CAST({_translated(values[number][0])} AS {TYPES[values[number][1]]}) AS known_{number}"
            for number in sorted(depths)
            if depths[number] == depth
        )
        query = f"SELECT *,\n{cells}\nFROM ({query}) AS caller OFFSET 0"
    cells = ",\n".join(f"{_translated(code)} AS {name}" for name, code in answers.items())
    return f"SELECT {cells}\nFROM ({query}) AS caller"


@cache
def _translated(code: str) -> str:
    tree = sqlglot.parse_one(NAMED_VALUE.sub(r"known_\1", code), "duckdb")
    return _text(rewritten(tree, _REWRITES))


def _text(node: exp.Expr) -> str:
    return node.sql("postgres", copy=False, unsupported_level=ErrorLevel.RAISE)


def _written(template: str, *operands: exp.Expr) -> exp.Expr:
    return exp.Var(this=template.format(*map(_text, operands)))


def _as(template: str, *names: str) -> Callable[[exp.Expr], exp.Expr]:
    return lambda node: _written(template, *(node.args[name] for name in names or ("this", "expression")))


def _step(step: Step) -> Callable[[exp.Expr], exp.Expr]:
    return lambda node: exp.Var(this=step(*(raw(_text(one)) for one in node.expressions)).sql.text())


def _literal(node: exp.Literal) -> exp.Expr | None:
    parent = node.parent
    if (
        isinstance(parent, exp.RegexpLike | exp.RegexpReplace | exp.RegexpExtractAll)
        and node is parent.expression
    ):
        node.set("this", re.sub(r"\\p.|\\.", lambda one: _IN_PATTERNS.get(one[0], one[0]), node.name))
    return None if isinstance(parent, exp.Format) else REWRITES[exp.Literal](node)


def _over_list(node: exp.Transform | exp.ArrayFilter) -> exp.Expr:
    element, *others = (name.name for name in node.expression.expressions)
    place, body = others[0] if others else "place", _text(node.expression.this)
    cell, condition = (body, "true") if isinstance(node, exp.Transform) else (element, body)
    rows = f"unnest({_text(node.this)}) WITH ORDINALITY AS elements ({element}, {place})"
    return exp.Var(this=f"ARRAY(SELECT {cell} FROM {rows} WHERE {condition} ORDER BY {place} ASC)")


def _texts(cells: list[exp.Expr]) -> exp.Expr:
    """Any number of arguments, as one array."""
    return exp.Var(this=f"VARIADIC CAST(ARRAY[{', '.join(map(_text, cells))}] AS text[])")


def _concat(node: exp.Concat) -> exp.Expr:
    cells = node.expressions
    is_long = len(cells) > _MOST_ARGUMENTS
    return (
        _written("concat({})", _texts(cells))
        if is_long
        else _written(f"concat({', '.join(['{}'] * len(cells))})", *cells)
    )


def _format(node: exp.Format) -> exp.Expr:
    if node.args.get("is_fmt"):
        return _written(_NUMBER_FORMS[node.this.name], *node.expressions)
    return _written("format({}, {})", node.this, _texts(node.expressions))


_REWRITES: Rewrites = {
    exp.Literal: _literal,
    exp.Bracket: REWRITES[exp.Bracket],
    exp.Transform: _over_list,
    exp.ArrayFilter: _over_list,
    exp.Array: lambda node: exp.Var(this=f"CAST(ARRAY[{', '.join(map(_text, node.expressions))}] AS text[])"),
    exp.Cast: lambda node: node.this if isinstance(node.this, exp.Var) and node.to.is_type("array") else None,
    exp.TryCast: lambda node: exp.Cast(this=node.this, to=node.to),
    exp.Length: _as("cardinality({})", "this"),
    exp.Split: _as("regexp_split_to_array({}, {})"),
    exp.ArrayContains: _as("({1} = ANY(CAST({0} AS text[])))"),
    exp.RegexpLike: _as("({} ~ {})"),
    exp.RegexpExtractAll: _as("ARRAY(SELECT (regexp_matches({}, {}, 'g'))[1])"),
    exp.Concat: _concat,
    exp.Format: _format,
    "list_position": lambda node: _written("array_position({}, {})", *node.expressions),
    "list_aggregate": lambda node: _written("array_to_string({0}, {2})", *node.expressions),
    "table_called": _step(STEPS.table_called),
    "column_names": _step(STEPS.column_names),
    "column_type": _step(STEPS.column_type),
    "plain_name": _step(STEPS.plain_name),
}
