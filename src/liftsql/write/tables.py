"""Decide which tables a result may be stored in. Each engine's `tables.py` does the writing."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import duckdb

from liftsql.analyses.tracked.layout import CELLS, RUNS, SIGNATURES
from liftsql.contingency import COUNTS, SIDES
from liftsql.engines.base import Engine
from liftsql.engines.tables import Destination as Destination
from liftsql.engines.tables import Existing, Signature, Target, tables_of
from liftsql.errors import LiftsqlError
from liftsql.filenames import is_query, looks_like_file
from liftsql.query.text import table_parts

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


def find_destination(
    engine: Engine, name: str, *, is_flat: bool, replace: bool, prints: bool, inputs: Sequence[object]
) -> Destination:
    """Refuse a name under which a result would destroy anything but an earlier result."""
    if not prints and not engine.has_database:
        raise LiftsqlError("--output-table needs a database to write in. Give --db, or use --output FILE.")
    companions = {suffix: Target(name + suffix, signature) for suffix, signature in COMPANIONS.items()}
    targets = {"": Target(name, RESULT), **(companions if is_flat else {})}
    _check_lengths(engine, targets)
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


def tracked_destination(engine: Engine, name: str, inputs: Sequence[object]) -> Destination:
    """Refuse a name under which `track` would change anything but its own tables."""
    if not engine.has_database:
        raise LiftsqlError("track needs a database to keep its tables in. Give --db.")
    targets = {suffix: Target(name + suffix, signature) for suffix, signature in SIGNATURES.items()}
    _check_lengths(engine, targets)
    read, existing = set(_tables_read(engine, inputs)), {}
    for suffix, target in targets.items():
        if found := _unread(engine, target, read):
            existing[suffix] = found
    for suffix, found in existing.items():
        fits = all(one.is_table and targets[suffix].signature.fits(one.columns) for one in found)
        # Anyone's table may have the few columns of the others. Only these two show that we were here.
        if not (fits and existing.keys() & {CELLS, RUNS}):
            raise LiftsqlError(
                f"{targets[suffix].name} is not a table of track's, and track changes nothing else."
                " Choose another --output-table, or drop it yourself."
            )
    return Destination(engine, True, targets, {}, {})


def _check_lengths(engine: Engine, targets: Mapping[str, Target]) -> None:
    for target in targets.values():
        if not _fits(engine, target.name):
            raise LiftsqlError(
                f"The name {target.name} is too long: the limit is {engine.dialect.longest_name} bytes."
                " Shorten --output-table."
            )


def _fits(engine: Engine, name: str) -> bool:
    return all(len(part.encode()) <= engine.dialect.longest_name for part in table_parts(name))


def _existing(engine: Engine, name: str) -> list[Existing]:
    return list(tables_of(engine).existing(engine, name)) if engine.is_connected else []


def _meaning(engine: Engine, name: str) -> tuple[str, ...]:
    """The table that a query would read under this name, or failing that the name itself."""
    return engine.locate(name) or tuple(table_parts(name.lower()))


def _tables_read(engine: Engine, inputs: Sequence[object]) -> Iterator[tuple[str, ...]]:
    for given in inputs:
        name = given.alias if isinstance(given, duckdb.DuckDBPyRelation) else given
        if isinstance(name, str) and not (looks_like_file(name) or is_query(name)):
            with suppress(LiftsqlError):
                if engine.locate(name) or not Path(name).exists():
                    yield _meaning(engine, name)


def _unread(engine: Engine, target: Target, read: set[tuple[str, ...]]) -> list[Existing]:
    """What has the target's name, unless that is an input."""
    existing = _existing(engine, target.name)
    # A new table that hides an input further along the search path would be read in its place next time.
    if read & {_meaning(engine, target.name), *(found.full_name for found in existing)}:
        raise LiftsqlError(f"The table {target.name} is also an input. Choose another --output-table.")
    return existing


def _check(engine: Engine, target: Target, replace: bool, read: set[tuple[str, ...]]) -> None:
    for found in _unread(engine, target, read):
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
