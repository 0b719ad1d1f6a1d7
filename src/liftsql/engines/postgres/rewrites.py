"""Rewrites that make DuckDB's SQL give the same answer on PostgreSQL."""

import re
from functools import partial

from sqlglot import exp

from liftsql.engines.rewrite import Rewrites, call, filled, grouped, without_qualify

_sql = partial(filled, dialect="postgres")
_NUMBER = exp.Literal.string("^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9][0-9]?)? *$")


def _literal(node: exp.Literal) -> exp.Expr | None:
    if not node.is_string:
        # PostgreSQL would read 1e0 as an exact decimal, and go on in slow decimal arithmetic.
        return exp.cast(node.copy(), "double") if "e" in node.name.lower() else None
    if not re.search(r"[\\{]", node.name):
        return None
    # Means the same whatever standard_conforming_strings says, and leaves no {{ for a dbt model to run.
    escaped = node.name.replace("\\", "\\\\").replace("'", "''").replace("{", "\\173")
    return exp.Var(this=f"E'{escaped}'")


def _cast(node: exp.Cast) -> exp.Expr | None:
    """Text sorts by code point, as on the other engines, rather than by the server's language."""
    return _sql('(:text COLLATE "C")', text=node) if node.to.is_type(*exp.DataType.TEXT_TYPES) else None


def _try_cast(node: exp.TryCast) -> exp.Expr:
    return _sql("CASE WHEN :text ~ :form THEN CAST(:text AS FLOAT8) END", text=node.this, form=_NUMBER)


def _subquery(node: exp.Subquery) -> None:
    if isinstance(node.parent, exp.From | exp.Join) and not node.alias:
        node.set(
            "alias", exp.TableAlias(this=exp.to_identifier(f"unnamed_{node.depth}_{node.parent.index or 0}"))
        )


def _series(node: exp.GenerateSeries) -> exp.Expr:
    series = call("generate_series", node.args["start"], node.args["end"])
    is_walked = isinstance(node.parent, exp.Explode | exp.Transform | exp.ArrayFilter)
    return series if is_walked else call("ARRAY", exp.select(series))


def _elements(values: exp.Expr) -> exp.Expr:
    """A list as a function that returns rows, which a series already is."""
    is_series = isinstance(values, exp.Anonymous) and values.name == "generate_series"
    return values if is_series else call("unnest", values)


def _over_list(node: exp.Transform | exp.ArrayFilter) -> exp.Expr:
    name, body = node.expression.expressions[0], node.expression.this
    alias = exp.TableAlias(this=exp.to_identifier(f"each_{name.name}"), columns=[name.copy()])
    rows = exp.Select().from_(exp.Table(this=_elements(node.this), alias=alias))
    query = (
        rows.select(body)
        if isinstance(node, exp.Transform)
        else rows.select(exp.column(name.name)).where(body)
    )
    return call("ARRAY", query)


def _list_sum(node: exp.Anonymous) -> exp.Expr:
    return _sql("(SELECT sum(term) FROM unnest(:terms) AS terms(term))", terms=node.expressions[0])


def _bracket(node: exp.Bracket) -> None:
    if not isinstance(node.this, exp.Column):
        node.set("this", exp.Paren(this=node.this))


def _error(node: exp.Anonymous) -> exp.Expr:
    """Plain SQL can't raise, but a failed cast quotes its text. The subquery keeps it from failing early."""
    return _sql("CAST((SELECT 'liftsql: ' || :message) AS BOOLEAN)", message=node.expressions[0])


REWRITES: Rewrites = {
    exp.Literal: _literal,
    exp.Cast: _cast,
    exp.TryCast: _try_cast,
    exp.Select: without_qualify,
    exp.Subquery: _subquery,
    exp.BitwiseXor: grouped,
    exp.IntDiv: lambda node: exp.Div(this=node.this, expression=node.expression, typed=True),
    exp.Split: lambda node: call("string_to_array", node.this, node.expression),
    exp.GenerateSeries: _series,
    exp.Explode: lambda node: _elements(node.this),
    exp.Transform: _over_list,
    exp.ArrayFilter: _over_list,
    exp.Bracket: _bracket,
    "list_sum": _list_sum,
    "error": _error,
    # As an integer, because a sum of bigints is a slow decimal.
    "bit_count": lambda node: _sql(
        "CAST(bit_count(CAST(:word AS BIT(64))) AS INT)", word=node.expressions[0]
    ),
    "epoch_us": lambda node: _sql(
        "CAST(EXTRACT(EPOCH FROM :time) * 1000000 AS BIGINT)", time=node.expressions[0]
    ),
    "hash": lambda node: _sql("hash_record_extended(ROW(:value), 0)", value=node.expressions[0]),
}
