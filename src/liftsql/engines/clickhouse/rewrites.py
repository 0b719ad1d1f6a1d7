"""Rewrites that make DuckDB's SQL give the same answer on ClickHouse, under the settings in settings.py."""

import re
from collections.abc import Callable
from functools import partial

from sqlglot import exp

from liftsql.engines.rewrite import Rewrites, call, slice_bounds, without_qualify
from liftsql.errors import LiftsqlError

_number, _text = exp.Literal.number, exp.Literal.string
_TYPES = {
    "BOOLEAN": "Bool",
    "DATE": "Date32",
    **dict.fromkeys(("TIMESTAMP", "TIMESTAMPNTZ", "TIMESTAMPTZ"), "DateTime64(6, 'UTC')"),
}
_TRUTHS = (
    *(exp.And, exp.Or, exp.Not, exp.Is, exp.In, exp.Exists, exp.Between, exp.ArrayContains),
    *(exp.EQ, exp.NEQ, exp.LT, exp.LTE, exp.GT, exp.GTE, exp.NullSafeEQ, exp.NullSafeNEQ),
)


def _code(template: str, *parts: exp.Expr) -> exp.Expr:
    """ClickHouse's own code around nodes that are rewritten already."""
    return exp.Var(this=template.format(*(part.sql("clickhouse", comments=False) for part in parts)))


def _named(function: str) -> Callable[[exp.Expr], exp.Expr]:
    return lambda node: call(function, *node.iter_expressions())


# Types


def _literal(node: exp.Literal) -> exp.Expr | None:
    """dbt would run {{ name }} even between quotes."""
    if node.is_string and "{" in node.name:
        return exp.Var(this=node.sql("clickhouse").replace("{", "\\x7B"))
    return None


def _type_name(kind: exp.DataType) -> str:
    if kind.is_type("array"):
        return f"Array(Nullable({_type_name(kind.expressions[0])}))"
    if kind.is_type(*exp.DataType.TEXT_TYPES):
        return "String"
    return _TYPES.get(kind.this.name) or re.sub(r"^Nullable\((.*)\)$", r"\1", kind.sql("clickhouse"))


def _cast(node: exp.Cast) -> exp.Expr:
    value, name = node.this, _type_name(node.to)
    if isinstance(value, exp.Null):
        # No list can be NULL.
        value, name = (exp.Array(), name) if node.to.is_type("array") else (value, f"Nullable({name})")
    elif name == "String" and (scale := value.meta.get("scale")):
        return call("toDecimalString", value, _number(scale))
    if not node.to.is_type("decimal"):
        return call("toFloat64", value) if name == "Float64" else call("CAST", value, _text(name))
    # A plain cast would cut the digits off.
    digits, scale = (int(part.name) for part in node.to.expressions)
    longer = call("CAST", value, _text(f"Decimal({digits + 5}, {scale + 4})"))
    rounded = call("CAST", call("round", longer, _number(scale)), _text(name))
    rounded.meta["scale"] = scale
    return rounded


def _truth(node: exp.Expr) -> exp.Expr | None:
    """A condition gives 0 or 1, which becomes a boolean where it is kept as a value."""
    whole = node
    while isinstance(whole.parent, exp.Paren):
        whole = whole.parent
    is_tested = isinstance(whole.parent, exp.Where | exp.Having | exp.Join | exp.Connector | exp.Not) or (
        isinstance(whole.parent, exp.If) and whole.arg_key == "this"
    )
    return None if is_tested else call("toBool", type(node)(**node.args))


def _is_double(node: exp.Expr) -> bool:
    """True only if the text shows it."""
    match node:
        case exp.Literal():
            return not node.is_string and not node.is_int
        case exp.Anonymous():
            return node.name == "toFloat64"
        case exp.Paren() | exp.Neg() | exp.Abs() | exp.Floor() | exp.Ceil():
            return _is_double(node.this)
        case exp.Add() | exp.Sub() | exp.Mul() | exp.Greatest() | exp.Least():
            return any(map(_is_double, node.iter_expressions()))
    return isinstance(node, exp.Div | exp.Sqrt | exp.Pow | exp.Exp | exp.Ln)


def _as_double(node: exp.Expr) -> exp.Expr:
    return node if _is_double(node) else call("toFloat64", node)


def _divide(node: exp.Div) -> None:
    """The quotient of a decimal would be cut to its scale."""
    if not _is_double(node.expression):
        node.set("this", _as_double(node.this))


def _extreme(aggregate: str, node: exp.Greatest | exp.Least) -> exp.Expr | None:
    """These functions refuse a mix of 64-bit integers and doubles, which a list takes."""
    values = list(node.iter_expressions())
    if _is_double(node):
        return call("toFloat64", call(node.key, *map(_as_double, values)))
    if sum(not (value.is_int and abs(value.to_py()) < 2**31) for value in values) < 2:
        return call(node.key, *values)
    return call("arrayReduce", _text(aggregate), exp.Array(expressions=values))


# Aggregates and windows


def _whole(node: exp.Expr) -> exp.Expr:
    """An aggregate with its FILTER and its OVER."""
    while isinstance(node.parent, exp.Filter | exp.Window) and node.arg_key == "this":
        node = node.parent
    return node


def _aggregate(node: exp.Expr) -> exp.Expr | None:
    """Rewritten as a whole, when the walk reaches the outermost of the function, its FILTER and its OVER."""
    if _whole(node) is not node:
        return None
    window = node if isinstance(node, exp.Window) else None
    inner = node.this if window else node
    condition = inner.expression.this if isinstance(inner, exp.Filter) else None
    function = inner.this if condition else inner

    def applied(name: str, *values: exp.Expr) -> exp.Expr:
        called = call(name + "If", *values, condition) if condition else call(name, *values)
        return exp.Window(**window.args | {"this": called}) if window else called

    value = function.this
    match function:
        case exp.RowNumber() | exp.DenseRank():
            return call("toInt64", applied(function.sql_name().lower()))
        case exp.Count(this=exp.Distinct()):
            return call("toInt64", applied("uniqExact", *value.expressions))
        case exp.Count():
            return call("toInt64", applied("count", *([] if value is None or value.is_star else [value])))
        case exp.ArrayAgg():
            return _list(function, applied)
    name = _AGGREGATES[type(function)]
    # Of no rows, ClickHouse's aggregates give 0.
    may_be_empty = condition or (window.args.get("spec") if window else not _is_grouped(node))
    if isinstance(value, exp.Distinct):
        name, value = name + "Distinct", value.expressions[0]
    return applied(name + "OrNull" if may_be_empty else name, value)


_AGGREGATES: dict[type[exp.Expr], str] = {
    **{kind: kind.sql_name().lower() for kind in (exp.Sum, exp.Avg, exp.Min, exp.Max)},
    exp.LogicalAnd: "min",
    exp.LogicalOr: "max",
    exp.BitwiseAndAgg: "groupBitAnd",
    exp.BitwiseOrAgg: "groupBitOr",
    exp.BitwiseXorAgg: "groupBitXor",
}


def _is_grouped(node: exp.Expr) -> bool:
    return bool(node.parent_select and node.parent_select.args.get("group"))


def _list(node: exp.ArrayAgg, applied: Callable[..., exp.Expr]) -> exp.Expr:
    """ClickHouse's lists come in no order, so they are sorted afterwards."""
    order = node.this if isinstance(node.this, exp.Order) else None
    value = order.this if order else node.this
    is_distinct = isinstance(value, exp.Distinct)
    value = value.expressions[0] if is_distinct else value
    if order is None:
        return applied("groupUniqArray" if is_distinct else "groupArray", value)
    directions = {bool(key.args.get("desc")) for key in order.expressions}
    if len(directions) > 1:
        raise LiftsqlError("ClickHouse can't sort a list in two directions. Run this on DuckDB.")
    keys, sort = (
        [key.this for key in order.expressions],
        "arrayReverseSort" if directions.pop() else "arraySort",
    )
    if keys == [value]:
        values = call(sort, applied("groupArray", value))
        return call("arrayCompact", values) if is_distinct else values
    entries = call(sort, applied("groupArray", call("tuple", *keys, value)))
    return call("tupleElement", entries, _number(len(keys) + 1))


# Lists and text


def _or_zero(node: exp.Expr) -> exp.Expr:
    """No list can be NULL, so neither can what it is made from."""
    return node if node.is_int else call("ifNull", node, _number(0))


def _bracket(node: exp.Bracket) -> exp.Expr:
    part = node.expressions[0]
    if not (bounds := slice_bounds(node)):
        return call("arrayElementOrNull", node.this, part)
    first, last = map(_or_zero, bounds)
    return _code("arraySlice({0}, {1}, greatest(({2}) - ({1}) + 1, 0))", node.this, first, last)


def _series(node: exp.GenerateSeries) -> exp.Expr:
    return _code(
        "range(toInt64({}), ifNull(toInt64({}) + 1, 0))", _or_zero(node.args["start"]), node.args["end"]
    )


def _trim(node: exp.Trim) -> exp.Expr:
    """ClickHouse would take the characters for bytes."""
    characters = node.expression.name if node.expression else " "
    side = {"LEADING": "Left", "TRAILING": "Right"}.get(node.args.get("position") or "", "Both")
    if characters.isascii():
        return call(f"trim{side}", node.this, node.expression or _text(" "))
    run = "[" + "".join(f"\\x{{{ord(one):x}}}" for one in characters) + "]+"
    pattern = _text({"Left": f"^{run}", "Right": f"{run}$", "Both": f"^{run}|{run}$"}[side])
    return call("replaceRegexpAll", node.this, _literal(pattern) or pattern, _text(""))


def _pad(node: exp.Pad) -> exp.Expr:
    fill = node.args.get("fill_pattern") or _text(" ")
    return call("leftPadUTF8" if node.args["is_left"] else "rightPadUTF8", node.this, node.expression, fill)


def _error(node: exp.Anonymous) -> exp.Expr:
    """throwIf takes only a constant, but a failed cast quotes any text. Neither may fail before its turn."""
    message = node.expressions[0]
    if message.find(exp.Column, exp.Query):
        return _code("toBool(toInt8(materialize('liftsql: ' || {})))", message)
    return _code("toBool(throwIf(materialize(true), 'liftsql: ' || {}))", message)


def _extract(node: exp.Extract) -> exp.Expr:
    unit = node.name.lower()
    function = {"week": "toISOWeek", "isoyear": "toISOYear", "isodow": "toDayOfWeek", "day": "toDayOfMonth"}
    return call("toInt64", call(function.get(unit, f"to{unit.title()}"), node.expression))


# Queries


def select(node: exp.Select) -> exp.Expr | None:
    aliases = {cell.alias: cell.this for cell in node.expressions if isinstance(cell, exp.Alias)}
    # Our settings put a column before an alias of its name, which is right everywhere but here.
    for key in node.args["order"].expressions if node.args.get("order") else ():
        is_alias = isinstance(key.this, exp.Column) and not key.this.table and key.this.name in aliases
        if is_alias and not (node.args.get("qualify") or aliases[key.this.name].is_int):
            key.set("this", aliases[key.this.name].copy())
    node.set("expressions", list(map(_as_cell, node.expressions)))
    return without_qualify(node)


def _as_cell(cell: exp.Expr) -> exp.Expr:
    """`rule.key` would keep its table in its name, and a small number would have eight bits."""
    if isinstance(cell, exp.Column) and cell.table and not cell.is_star:
        return exp.Alias(this=cell, alias=cell.this.copy())
    if isinstance(cell, exp.Alias) and cell.this.is_int and abs(cell.this.to_py()) < 2**31:
        cell.set("this", call("toInt32", cell.this))
    return cell


def _values(node: exp.Values) -> exp.Expr:
    """sqlglot writes a union of one query for each row, which a server can't plan for many."""
    rows = exp.Array(expressions=[call("tuple", *row.expressions) for row in node.expressions])
    names = node.args["alias"].columns
    cells = [
        exp.Alias(this=exp.Var(this=f"cells.{place}"), alias=name) for place, name in enumerate(names, 1)
    ]
    listed = exp.select(exp.alias_(call("arrayJoin", rows), "cells", copy=False), copy=False)
    return (
        exp.select(*cells, copy=False)
        .from_(listed.subquery(copy=False), copy=False)
        .subquery(node.alias, copy=False)
    )


REWRITES: Rewrites = {
    **dict.fromkeys(_TRUTHS, _truth),
    **dict.fromkeys((*_AGGREGATES, exp.Count, exp.ArrayAgg, exp.Filter, exp.Window), _aggregate),
    exp.Literal: _literal,
    exp.Cast: _cast,
    exp.TryCast: lambda node: _code("toFloat64OrNull(trimBoth(toString({})))", node.this),
    exp.Div: _divide,
    exp.IntDiv: _named("intDiv"),
    exp.Greatest: partial(_extreme, "max"),
    exp.Least: partial(_extreme, "min"),
    exp.BitwiseAnd: _named("bitAnd"),
    exp.BitwiseXor: _named("bitXor"),
    exp.BitwiseLeftShift: _named("bitShiftLeft"),
    exp.BitwiseRightShift: _named("bitShiftRight"),
    exp.Bracket: _bracket,
    exp.GenerateSeries: _series,
    exp.ArraySize: lambda node: call("toInt64", call("length", node.this)),
    exp.ArrayAppend: _named("arrayPushBack"),
    exp.ArrayToString: lambda node: call("arrayStringConcat", node.this, node.expression),
    exp.Split: lambda node: _code(
        "if({0} IS NULL, [], splitByString({1}, assumeNotNull({0})))", node.this, node.expression
    ),
    exp.Length: lambda node: call("toInt64", call("lengthUTF8", node.this)),
    exp.Lower: _named("lowerUTF8"),
    exp.Upper: _named("upperUTF8"),
    exp.Left: _named("leftUTF8"),
    exp.Right: _named("rightUTF8"),
    exp.Replace: _named("replaceAll"),
    exp.Trim: _trim,
    exp.Pad: _pad,
    exp.Extract: _extract,
    exp.CurrentTimestamp: lambda node: call("now64", _number(6)),
    exp.Values: _values,
    "bit_count": lambda node: call("toInt32", call("bitCount", *node.expressions)),
    "epoch_us": lambda node: _code("toUnixTimestamp64Micro(toDateTime64({}, 6, 'UTC'))", *node.expressions),
    "error": _error,
    "hash": lambda node: call("toInt64", call("sipHash64", *node.expressions)),
    "list_sum": lambda node: call("arrayReduce", _text("sumOrNull"), *node.expressions),
}
