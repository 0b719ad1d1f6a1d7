"""The tables that a result is stored in, and what each engine's `tables.py` does to write them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import NamedTuple, Protocol

from liftsql.engines.base import Engine
from liftsql.query.text import literal_text, table_parts


@dataclass(frozen=True)
class Signature:
    """The columns by which we know what liftsql wrote: all of any one of these sets."""

    column_sets: Sequence[Sequence[str]]
    allows_others: bool = True

    def fits(self, columns: Collection[str]) -> bool:
        return any(
            set(wanted) <= set(columns) and (self.allows_others or len(columns) == len(wanted))
            for wanted in self.column_sets
        )

    def condition(self, column: str) -> str:
        """`fits` for a script: an aggregate over rows that each name one column of a table."""
        return "\n    OR ".join(
            f"count(*) FILTER (WHERE {column} IN ({', '.join(map(literal_text, wanted))})) = {len(wanted)}"
            + ("" if self.allows_others else f" AND count(*) = {len(wanted)}")
            for wanted in self.column_sets
        )


class Existing(NamedTuple):
    """What a name already means in the schema where CREATE TABLE would put it."""

    full_name: tuple[str, ...]
    is_table: bool
    columns: Sequence[str]


class Target(NamedTuple):
    """A table to write, and what an earlier one of that name must look like to be replaced."""

    name: str
    signature: Signature

    @property
    def refusal(self) -> str:
        return (
            f"{self.name} is not a table that holds a liftsql result, and --replace overwrites nothing else."
            " Choose another --output-table, or drop it yourself."
        )


@dataclass(frozen=True)
class Change:
    """Rows to add to a table, and rows to take out first. Its queries read none of the tables that change."""

    added: str
    # The table as it is now, quoted, if there is one.
    table: str | None = None
    # Whether all its rows go, which also lets its columns change.
    is_whole: bool = True
    # Otherwise those go that have, in one of these columns, a value that the column's query gives.
    removed: Mapping[str, str] = field(default_factory=dict)
    # The column by which the rows of a large table are looked up.
    key: str | None = None

    def statements(self, engine: Engine) -> list[str]:
        """For an engine that changes rows in place."""
        conditions = [f" WHERE {column} IN (\n{query}\n)" for column, query in self.removed.items()]
        return [
            *(f"DELETE FROM {self.table}{where}" for where in ([""] if self.is_whole else conditions)),
            f"INSERT INTO {self.table} ({self._columns(engine)})\n{self.added}",
        ]

    def outcome(self, engine: Engine) -> str:
        """A query for all rows that the table has afterwards."""
        if self.is_whole:
            return self.added
        stays = " AND ".join(f"{column} NOT IN (\n{query}\n)" for column, query in self.removed.items())
        return (
            f"SELECT {self._columns(engine)} FROM {self.table} WHERE {stays or 'true'}\n"
            f"UNION ALL\nSELECT * FROM (\n{self.added}\n) AS added"
        )

    def _columns(self, engine: Engine) -> str:
        return ", ".join(map(engine.dialect.quoted, engine.columns(self.added)))


@dataclass(frozen=True)
class Destination:
    """The tables behind one --output-table, checked against the database."""

    engine: Engine
    replace: bool
    # By the suffix of their names; the result's own is empty.
    targets: Mapping[str, Target]
    # The companions that this result doesn't have, and those of them that an earlier one left behind.
    unused: Mapping[str, Target]
    stale: Mapping[str, Existing]

    def write(self, queries: Mapping[str, str]) -> int:
        """Store each suffix's query, all or none; return the number of rows of the result."""
        return tables_of(self.engine).write(self, queries)

    def change(self, changes: Mapping[str, Change], check: Callable[[], None]) -> None:
        """Change each suffix's table, all at once, unless `check` raises when no one else can write them."""
        getattr(tables_of(self.engine), "change", rewrite)(self, changes, check)

    def script(self, queries: Mapping[str, str], has_baskets: str | None) -> str:
        """SQL that does the same. It may run much later, so it repeats the checks itself."""
        if self.replace:
            checks = [has_baskets] if has_baskets else []
            statements = tables_of(self.engine).replacement(self, queries, checks)
        else:
            statements = [f"CREATE TABLE {self.quoted(key)} AS\n{query}" for key, query in queries.items()]
        return "".join(f"{statement};\n" for statement in statements)

    def quoted(self, suffix: str) -> str:
        name = {**self.targets, **self.unused}[suffix].name
        return self.engine.dialect.quoted(*table_parts(name))


def rewrite(destination: Destination, changes: Mapping[str, Change], check: Callable[[], None]) -> None:
    """Without transactions, each table is written anew, and they take their names in the order given."""
    check()
    destination.write({suffix: change.outcome(destination.engine) for suffix, change in changes.items()})


class Tables(Protocol):
    """An engine with transactions also has `change`, to take the place of `rewrite`."""

    def existing(self, engine: Engine, name: str) -> Iterator[Existing]:
        """What CREATE TABLE would collide with."""

    def write(self, destination: Destination, queries: Mapping[str, str]) -> int:
        """Store each suffix's query, all or none; return the number of rows of the result."""

    def replacement(
        self, destination: Destination, queries: Mapping[str, str], checks: Sequence[str]
    ) -> list[str]:
        """Statements that replace an earlier result, unless one of the `checks` fails."""


def tables_of(engine: Engine) -> Tables:
    tables: Tables = import_module(f"liftsql.engines.{engine.dialect.name}.tables")
    return tables
