"""Decide which tables a result may be stored in. Each engine's `*_tables` module does the writing."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from liftsql.contingency import COUNTS, SIDES
from liftsql.engines.base import Engine
from liftsql.errors import LiftsqlError
from liftsql.query.text import identifier_text, literal_text, table_parts
from liftsql.read.paths import looks_like_file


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


RESULT = Signature(
    (
        (*SIDES, *COUNTS),
        (*SIDES, "n_both_before", "n_both_after"),
        (*SIDES, "basket", "item", "rank"),
        ("items", "length", "n", "support"),
        ("antecedents", "consequents", "antecedent support", "consequent support", "representativity"),
        ("support", "itemsets"),
    )
)
COMPANIONS = {
    "_items": Signature((("rule_id", "side", "item"), ("itemset_id", "item")), allows_others=False),
    "_runs": Signature((("created_at", "version", "table_format", "command", "parameters", "n_baskets"),)),
}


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
        return int(_dialect(self.engine).write(self, queries))

    def script(self, queries: Mapping[str, str], has_baskets: str | None) -> str:
        """SQL that does the same. It may run much later, so it repeats the checks itself."""
        if self.replace:
            statements = _dialect(self.engine).replacement(self, queries, [has_baskets] * bool(has_baskets))
        else:
            statements = [f"CREATE TABLE {self.quoted(key)} AS\n{query}" for key, query in queries.items()]
        return "".join(f"{statement};\n" for statement in statements)

    def quoted(self, suffix: str) -> str:
        name = {**self.targets, **self.unused}[suffix].name
        return identifier_text(*table_parts(name), dialect=self.engine.dialect.name)


def find_destination(
    engine: Engine, name: str, *, is_flat: bool, replace: bool, prints: bool, inputs: Sequence[object]
) -> Destination:
    """Refuse a name under which a result would destroy anything but an earlier result."""
    if not prints and not engine.has_database:
        raise LiftsqlError("--output-table needs a database to write in. Give --db, or use --output FILE.")
    companions = {suffix: Target(name + suffix, signature) for suffix, signature in COMPANIONS.items()}
    targets = {"": Target(name, RESULT), **(companions if is_flat else {})}
    for target in targets.values():
        if not _fits(engine, target.name):
            raise LiftsqlError(
                f"The name {target.name} is too long: the limit is {_dialect(engine).LONGEST_NAME} bytes."
                " Shorten --output-table."
            )
    unused = {key: target for key, target in companions.items() if not is_flat and _fits(engine, target.name)}
    # A plain CREATE TABLE destroys nothing, and a script may be meant for another database.
    if prints and not replace:
        return Destination(engine, replace, targets, unused, {})
    read = set(_tables_read(engine, inputs))
    for target in targets.values():
        _check(engine, target, replace, read)
    stale = _stale(engine, unused) if replace else {}
    for suffix in stale:
        _check(engine, unused[suffix], replace, read)
    return Destination(engine, replace, targets, unused, stale)


def _dialect(engine: Engine) -> Any:
    return import_module(f"liftsql.engines.{engine.dialect.name}.tables")


def _fits(engine: Engine, name: str) -> bool:
    return all(len(part.encode()) <= _dialect(engine).LONGEST_NAME for part in table_parts(name))


def _existing(engine: Engine, name: str) -> list[Existing]:
    from liftsql.engines.offline import OfflineEngine

    return [] if isinstance(engine, OfflineEngine) else list(_dialect(engine).existing(engine, name))


def _meaning(engine: Engine, name: str) -> tuple[str, ...]:
    """The table that a query would read under this name, or failing that the name itself."""
    return engine.locate(name) or tuple(table_parts(name.lower()))


def _tables_read(engine: Engine, inputs: Sequence[object]) -> Iterator[tuple[str, ...]]:
    for given in inputs:
        name = given.alias if isinstance(given, duckdb.DuckDBPyRelation) else given
        if isinstance(name, str) and not looks_like_file(name):
            with suppress(LiftsqlError):
                if engine.locate(name) or not Path(name).exists():
                    yield _meaning(engine, name)


def _check(engine: Engine, target: Target, replace: bool, read: set[tuple[str, ...]]) -> None:
    existing = _existing(engine, target.name)
    # A new table that hides an input further along the search path would be read in its place next time.
    if read & {_meaning(engine, target.name), *(found.full_name for found in existing)}:
        raise LiftsqlError(f"The table {target.name} is also an input. Choose another --output-table.")
    for found in existing:
        if not (found.is_table and target.signature.fits(found.columns)):
            raise LiftsqlError(target.refusal)
        if not replace:
            raise LiftsqlError(f"The table {target.name} already exists. Add --replace to overwrite it.")


def _stale(engine: Engine, unused: Mapping[str, Target]) -> dict[str, Existing]:
    ours = {
        suffix: found
        for suffix, target in unused.items()
        for found in _existing(engine, target.name)
        if found.is_table and target.signature.fits(found.columns)
    }
    # Anyone's table may have the few columns of `_items`. Only `_runs` shows that we were here.
    return ours if "_runs" in ours else {}
