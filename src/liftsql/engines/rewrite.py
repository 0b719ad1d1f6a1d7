"""Tools for the rewrites, and the rewrites that PostgreSQL and Spark both need."""

import zlib
from collections.abc import Callable, Mapping
from functools import cache

import sqlglot
from sqlglot import exp

# By the class of a node, or by the name of a function that sqlglot doesn't know. None leaves a node as it is.
Rewrites = Mapping[type[exp.Expr] | str, Callable[..., exp.Expr | None]]


def rewritten(tree: exp.Expr, rewrites: Rewrites) -> exp.Expr:
    """Apply each node's rewrite once, the innermost first."""
    for node in reversed(list(tree.walk())):
        rewrite = rewrites.get(node.name.lower() if isinstance(node, exp.Anonymous) else type(node))
        if rewrite and (replacement := rewrite(node)) is not None:
            node.replace(replacement)
            tree = replacement if node is tree else tree
    return tree


def call(function: str, *arguments: exp.Expr) -> exp.Expr:
    """A function of the engine's own, which sqlglot writes as it stands."""
    return exp.Anonymous(this=function, expressions=list(arguments))


def filled(template: str, dialect: str, **values: exp.Expr) -> exp.Expr:
    """An expression in the engine's dialect, with a node for each `:name`."""
    tree = _parsed(template, dialect).copy()
    for hole in list(tree.find_all(exp.Placeholder)):
        hole.replace(values[hole.name].copy())
    return tree


@cache
def _parsed(template: str, dialect: str) -> exp.Expr:
    return sqlglot.parse_one(template, dialect)


def grouped(node: exp.Expr) -> exp.Expr:
    """A function that becomes an operator needs brackets around itself and its operands."""
    for side in ("this", "expression"):
        if isinstance(node.args[side], exp.Binary | exp.Predicate):
            node.set(side, exp.Paren(this=node.args[side]))
    return exp.Paren(this=node.copy())


def without_qualify(select: exp.Select) -> exp.Expr | None:
    """sqlglot's own way loses the tables that the condition names, and repeats a column's name."""
    if not (qualify := select.args.get("qualify")):
        return None
    # A `*` passes this column on, so each query needs its own name for it.
    kept = f"qualifies_{zlib.crc32(select.sql().encode()):08x}"
    inner = select.copy()
    inner.set("qualify", None)
    last = {clause: inner.args.pop(clause, None) for clause in ("order", "limit", "offset", "distinct")}
    names = [exp.Star()] if select.is_star else [exp.column(name) for name in select.named_selects]
    inner.append("expressions", exp.alias_(qualify.this, kept))
    source = exp.From(this=inner.subquery("qualified", copy=False))
    return exp.Select(expressions=names, from_=source, where=exp.Where(this=exp.column(kept)), **last)


def slice_bounds(bracket: exp.Bracket) -> tuple[exp.Expr, exp.Expr] | None:
    """The first and last place of `list[first:last]`, or None for `list[place]`."""
    part = bracket.expressions[0]
    if not isinstance(part, exp.Slice):
        return None
    return part.this or exp.Literal.number(1), part.expression or exp.ArraySize(this=bracket.this.copy())
