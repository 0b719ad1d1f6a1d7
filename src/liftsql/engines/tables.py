"""The tables that a result is stored in, and what each engine's `tables.py` does to write them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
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


class Tables(Protocol):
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
