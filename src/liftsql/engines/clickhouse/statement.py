"""Write a query and the steps behind it as one statement for ClickHouse."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import sqlglot
from sqlglot import exp

from liftsql.engines.clickhouse import settings
from liftsql.engines.clickhouse.rewrites import REWRITES, select
from liftsql.engines.remembered import remembered
from liftsql.engines.translate import translated
from liftsql.query.fold import cte_names, relations_behind
from liftsql.query.sql import Relation, Sql


@dataclass(frozen=True)
class Context:
    """Where a statement will run. The defaults suit any server."""

    pretty: bool = False
    # The settings that our steps need, and those under which the user's own tables and SQL are read.
    ours: Mapping[str, str] = field(default_factory=lambda: settings.NEEDED)
    theirs: Mapping[str, str] = field(default_factory=lambda: settings.USUAL)
    # Asking a server for a stored step's columns is quicker than working them out.
    stored_columns: Callable[[str], Sequence[str]] | None = None


class Statement:
    def __init__(self, sql: Sql, ready: Mapping[Relation, str], context: Context) -> None:
        self.sql, self.context, needed = sql, context, relations_behind(sql, ready)
        self.names = {**ready, **cte_names(needed)}
        self.steps = {self.names[step]: step for step in needed}
        self._stored = {name: step for step, name in ready.items()}
        self._columns: dict[str, Sequence[str]] = {}

    def text(self) -> str:
        query = self._translated(self.sql)
        # WITH and SETTINGS belong to one SELECT of a union.
        if "UNION" in query and isinstance(self._parsed(self.sql), exp.Union):
            query = f"SELECT * FROM (\n{query}\n) AS liftsql_result"
        defined = ",\n".join(
            f"{name} AS {'MATERIALIZED ' * (step.stored or step.shared)}(\n{self._body(step)}\n)"
            for name, step in self.steps.items()
        )
        return (f"WITH {defined}\n" if defined else "") + query + settings.clause(self.context.ours)

    def _body(self, step: Relation) -> str:
        if not step.native:
            return self._translated(step.sql)
        query = step.sql.text(self.names.__getitem__)
        # A view, too, is read under the settings of whoever reads it.
        return (
            f"SELECT * FROM (\n{query}\n){settings.clause(self.context.theirs)}"
            if _is_theirs(step)
            else query
        )

    def _translated(self, sql: Sql) -> str:
        text = sql.text(self.names.__getitem__)
        # What a star stands for depends on the steps before.
        if ".*" in text:
            return _translate(text, self.context.pretty, lambda node: select(self._without_stars(node)))
        return remembered(_translate, text, self.context.pretty)

    def _parsed(self, sql: Sql, dialect: str = "duckdb") -> exp.Expr:
        return sqlglot.parse_one(sql.text(self.names.__getitem__), dialect)

    def _without_stars(self, query: exp.Select) -> exp.Select:
        """In a join, `rule.*` would call a column `rule.key` if another table has a `key` too."""
        if query.args.get("joins"):
            query.set("expressions", [one for cell in query.expressions for one in self._cells(cell, query)])
        return query

    def _cells(self, cell: exp.Expr, query: exp.Select) -> list[exp.Expr]:
        if isinstance(cell, exp.Column) and cell.is_star:
            names = self._columns_of(_sources(query)[cell.table])
            if "*" not in names:
                return [
                    exp.column(name, cell.table, quoted=None if name.isidentifier() else True)
                    for name in names
                ]
        return [cell]

    def _columns_of(self, rows: exp.Expr) -> Sequence[str]:
        """`*` stands for those of a table of the user's."""
        match rows:
            case exp.Table(name=name):
                if name not in self._columns:
                    self._columns[name] = self._columns_named(name)
                return self._columns[name]
            case exp.Subquery() | exp.Values() if rows.alias_column_names:
                return rows.alias_column_names
            case exp.Subquery() | exp.Union():
                return self._columns_of(rows.this)
            case exp.Select():
                names = (name for cell in rows.expressions for name in self._names_of(cell, rows))
                return list(dict.fromkeys(names))
        return ("*",)

    def _columns_named(self, name: str) -> Sequence[str]:
        if (step := self.steps.get(name)) is None:
            if self.context.stored_columns:
                return self.context.stored_columns(name)
            alone = Statement(Sql((self._stored[name],)), {}, self.context)
            return alone._columns_named(alone.names[self._stored[name]])
        if _is_theirs(step):
            return ("*",)
        return self._columns_of(self._parsed(step.sql, "clickhouse" if step.native else "duckdb"))

    def _names_of(self, cell: exp.Expr, query: exp.Select) -> Sequence[str]:
        if not (isinstance(cell, exp.Star | exp.Column) and cell.is_star):
            return [cell.output_name]
        sources = _sources(query)
        read = [sources[cell.table]] if isinstance(cell, exp.Column) else sources.values()
        return [name for rows in read for name in self._columns_of(rows)]


def _translate(query: str, pretty: bool, rewrite_select: Callable[[exp.Select], Any] = select) -> str:
    return translated(query, "clickhouse", "ClickHouse", {**REWRITES, exp.Select: rewrite_select}, pretty)


def _is_theirs(step: Relation) -> bool:
    return step.native and not any(step.sql.relations())


def _sources(query: exp.Select) -> dict[str, exp.Expr]:
    parts = (query.args["from_"], *(query.args.get("joins") or ()))
    return {part.this.alias_or_name: part.this for part in parts}
