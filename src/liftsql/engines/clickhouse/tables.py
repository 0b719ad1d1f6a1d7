"""Write a result into the user's tables. ClickHouse has no transactions, so drafts are written first."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, cast

from liftsql.engines.base import Engine
from liftsql.engines.clickhouse.types import text
from liftsql.engines.tables import Destination, Existing, Target
from liftsql.errors import LiftsqlError
from liftsql.query.text import identifier_text, table_parts

if TYPE_CHECKING:
    from liftsql.engines.clickhouse.engine import ClickHouseEngine

# A view, a dictionary or a table that stands for rows elsewhere is never one of ours.
_HOLDS_ROWS = "(endsWith(engine, 'MergeTree') OR engine IN ('Memory', 'Log', 'TinyLog', 'StripeLog'))"


def existing(engine: Engine, name: str) -> Iterator[Existing]:
    database, table = _place(name)
    columns = f"SELECT groupArray(name) FROM system.columns WHERE database = {database} AND table = {table}"
    for row in engine.fetch(
        f"SELECT database AS place, name, {_HOLDS_ROWS} AS is_table, ({columns}) AS columns"
        f" FROM system.tables WHERE database = {database} AND name = {table}"
    ):
        yield Existing((row["place"], row["name"]), bool(row["is_table"]), row["columns"])


def write(destination: Destination, queries: Mapping[str, str]) -> int:
    engine = cast("ClickHouseEngine", destination.engine)
    drafts = {suffix: engine.scratch_name("draft") for suffix in queries}
    with ExitStack() as undo:
        database = _database(engine, destination.targets[""].name, undo)
        for suffix, query in queries.items():
            draft = _quoted(database, drafts[suffix])
            undo.callback(engine.execute, f"DROP TABLE IF EXISTS {draft} SYNC")
            engine.execute(f"CREATE TABLE {draft} ORDER BY tuple() COMMENT '{drafts[suffix]}' AS\n{query}")
        n_rows = engine.count(_quoted(database, drafts[""]))
        for suffix in queries:
            target = destination.targets[suffix].name
            name = table_parts(target)[-1]
            draft, table = _quoted(database, drafts[suffix]), _quoted(database, name)
            is_replaced = destination.replace and any(existing(engine, target))
            move = "EXCHANGE TABLES {} AND {}" if is_replaced else "RENAME TABLE {} TO {}"
            undo.callback(_move_back, engine, database, name, drafts[suffix], move.format(table, draft))
            engine.execute(move.format(draft, table))
        undo.pop_all()
    # The drafts' names now hold the earlier rows.
    leaving = [(database, draft) for draft in drafts.values()]
    leaving_too = [found.full_name for found in destination.stale.values()]
    engine.execute(f"DROP TABLE IF EXISTS {', '.join(_quoted(*name) for name in leaving + leaving_too)}")
    return n_rows


def _database(engine: "ClickHouseEngine", name: str, undo: ExitStack) -> str:
    """The table's database, which is made if it is missing."""
    lookup = f"SELECT {_place(name)[0]} AS wanted, wanted IN (SELECT name FROM system.databases) AS is_there"
    database, is_there = engine.fetch(lookup)[0].values()
    if not is_there:

        @undo.callback
        def drop_if_empty() -> None:
            if not engine.fetch(f"SELECT name FROM system.tables WHERE database = {text(database)}"):
                engine.execute(f"DROP DATABASE IF EXISTS {_quoted(database)}")

        engine.execute(f"CREATE DATABASE {_quoted(database)}")
    return str(database)


def _move_back(engine: "ClickHouseEngine", database: str, table: str, comment: str, move: str) -> None:
    """Ctrl-C may come before or after the server has moved a draft, so that is known by its comment."""
    where = f"database = {text(database)} AND name = {text(table)} AND comment = '{comment}'"
    if engine.fetch(f"SELECT name FROM system.tables WHERE {where}"):
        engine.execute(move)


def replacement(destination: Destination, queries: Mapping[str, str], checks: Sequence[str]) -> list[str]:
    """Each statement makes all the checks itself, so nothing changes even if the client goes on."""
    if destination.stale:
        raise LiftsqlError(
            f"A script for ClickHouse can't safely drop {destination.unused['_runs'].name} and the other"
            " table of the earlier flat result. Drop them first, or leave out --sql."
        )
    every = [*map(_may_replace, destination.targets.values()), *checks]
    passed = "\nAND ".join(f"(\n{check}\n)" for check in every)
    return [
        f"CREATE OR REPLACE TABLE {destination.quoted(suffix)} ORDER BY tuple() AS\n"
        f"SELECT * FROM (\n{query}\n) AS result\nWHERE {passed}"
        for suffix, query in queries.items()
    ]


def _may_replace(target: Target) -> str:
    database, table = _place(target.name)
    is_table = (
        f"SELECT countIf({_HOLDS_ROWS}) FROM system.tables WHERE database = {database} AND name = {table}"
    )
    is_ours = f"({is_table}) > 0 AND ({target.signature.condition('name')})"
    return (
        f"SELECT NOT throwIf(count() > 0 AND NOT ({is_ours}),\n"
        f"    {text('liftsql: ' + target.refusal)})\n"
        f"FROM system.columns WHERE database = {database} AND table = {table}\n"
        "SETTINGS empty_result_for_aggregation_by_empty_set = 0, aggregate_functions_null_for_empty = 0"
    )


def _place(name: str) -> tuple[str, str]:
    """The database and the table, as SQL for their text."""
    *database, table = map(text, table_parts(name))
    if len(database) > 1:
        raise LiftsqlError(f"{name!r} is not a table name. Write it as table or database.table.")
    return database[0] if database else "currentDatabase()", table


def _quoted(*parts: str) -> str:
    return identifier_text(*parts, dialect="clickhouse")
