"""Rewrites that make DuckDB's SQL give the same answer on Spark, and keep it spread over a cluster."""

from collections.abc import Collection
from functools import partial

from sqlglot import exp

from liftsql.engines.rewrite import Rewrites, call, filled, grouped, slice_bounds, without_qualify
from liftsql.errors import LiftsqlError

_sql = partial(filled, dialect="spark")


def _literal(node: exp.Literal) -> exp.Expr | None:
    """Spark fills in ${name} even between quotes, and dbt does the same to {{ name }}."""
    if node.is_string and "{" in node.name:
        return exp.Var(this=node.sql("spark").replace("{", "\\u007B"))
    return None


def _cast(node: exp.Cast) -> exp.Expr | None:
    """Text compares by code point, as on the other engines, rather than by its column's collation."""
    if not node.to.is_type(*exp.DataType.TEXT_TYPES):
        return None
    return exp.Paren(this=exp.Collate(this=node.copy(), expression=exp.Var(this="UTF8_BINARY")))


def _list(node: exp.ArrayAgg) -> exp.Expr:
    """Spark's lists come in no order, so they are sorted afterwards."""
    order = node.this if isinstance(node.this, exp.Order) else None
    value = order.this if order else node.this
    collect = "collect_set" if isinstance(value, exp.Distinct) else "collect_list"
    value = value.expressions[0] if isinstance(value, exp.Distinct) else value
    if order is None:
        return call(collect, value)
    directions = {bool(key.args.get("desc")) for key in order.expressions}
    if isinstance(node.parent, exp.Filter | exp.Window) or len(directions) > 1:
        raise LiftsqlError(f"Spark can't run {node.sql('duckdb')}. Run this on DuckDB.")
    keys, ascending = [key.this for key in order.expressions], exp.Boolean(this=not directions.pop())
    if keys == [value]:
        return call("sort_array", call(collect, value), ascending)
    fields = [(f"key_{place}", key) for place, key in enumerate(keys)] + [("element", value)]
    entry = call(
        "named_struct", *(part for name, cell in fields for part in (exp.Literal.string(name), cell))
    )
    return exp.Dot(
        this=call("sort_array", call(collect, entry), ascending), expression=exp.to_identifier("element")
    )


def _bracket(node: exp.Bracket) -> exp.Expr:
    if bounds := slice_bounds(node):
        length = _sql("greatest((:last) - (:first) + 1, 0)", first=bounds[0], last=bounds[1])
        return call("slice", node.this, bounds[0], length)
    # sqlglot counts a constant place from zero in some trees and from one in others.
    return call("try_element_at", node.this, exp.cast(node.expressions[0], "int"))


def _series(node: exp.GenerateSeries) -> exp.Expr:
    """Spark would count down where the end is before the start."""
    first, last = node.args["start"], node.args["end"]
    return _sql(
        "IF((:last) >= (:first), :series, array())",
        first=first,
        last=last,
        series=call("sequence", first, last),
    )


def _window(node: exp.Window) -> exp.Expr | None:
    """Rows that only need telling apart can be numbered where they are, rather than on one machine."""
    if (
        isinstance(node.this, exp.RowNumber)
        and not node.args.get("order")
        and not node.args.get("partition_by")
    ):
        return call("monotonically_increasing_id")
    return None


def _list_sum(node: exp.Anonymous) -> exp.Expr:
    adding = "aggregate(:terms, CAST(NULL AS DOUBLE), (total, term) -> coalesce(total + term, total, term))"
    return _sql(adding, terms=node.expressions[0])


def _epoch_us(node: exp.Anonymous) -> exp.Expr:
    """A date or a time without a zone is taken for UTC, where Spark would take the session's zone."""
    time = node.expressions[0]
    as_utc = _sql("CAST(CAST(:time AS TIMESTAMP_NTZ) AS STRING) || 'Z'", time=time)
    zoned, plain = (call("unix_micros", call("timestamp", each.copy())) for each in (time, as_utc))
    return _sql("IF(typeof(:time) = 'timestamp', :zoned, :plain)", time=time, zoned=zoned, plain=plain)


_REWRITES: Rewrites = {
    exp.Literal: _literal,
    exp.Cast: _cast,
    exp.BitwiseXor: grouped,
    exp.ArrayAgg: _list,
    exp.Bracket: _bracket,
    exp.GenerateSeries: _series,
    exp.Window: _window,
    exp.ArraySize: lambda node: call("array_size", node.this),
    exp.ArrayAppend: lambda node: call("concat", node.this, call("array", node.expression)),
    "list_sum": _list_sum,
    "error": lambda node: call("raise_error", _sql("'liftsql: ' || :message", message=node.expressions[0])),
    "epoch_us": _epoch_us,
    "hash": lambda node: call("xxhash64", *node.expressions),
}


def with_broadcasts(small_tables: Collection[str]) -> Rewrites:
    """Also have these tables sent to every executor where they are joined, which spares a shuffle."""

    def hinted(select: exp.Select) -> exp.Expr | None:
        joined = (join.this for join in select.args.get("joins") or ())
        names = [exp.column(table.alias_or_name) for table in joined if table.name in small_tables]
        if names:
            select.set("hint", exp.Hint(expressions=[call("BROADCAST", *names)]))
        return without_qualify(select)

    return {**_REWRITES, exp.Select: hinted}
