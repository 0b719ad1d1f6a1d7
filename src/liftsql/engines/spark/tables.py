"""Write a result into the user's tables on Spark. It has no transactions, so drafts are written first."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, cast

from liftsql.engines.base import Engine
from liftsql.engines.tables import Destination, Existing
from liftsql.errors import LiftsqlError
from liftsql.query.text import identifier_text, table_parts

if TYPE_CHECKING:
    from liftsql.engines.spark.engine import SparkEngine


def existing(engine: Engine, name: str) -> Iterator[Existing]:
    if engine.dialect.path_as_table(name):
        raise LiftsqlError("--output-table takes a table's name. For a file, use --output.")
    spark = cast("SparkEngine", engine).spark
    parts = _with_schema(spark, name)
    if full_name := engine.locate(identifier_text(*parts)):
        is_table = spark.catalog.getTable(_quoted(*parts)).tableType not in ("VIEW", "TEMPORARY")
        yield Existing(full_name, is_table, spark.table(_quoted(*parts)).columns)


def write(destination: Destination, queries: Mapping[str, str]) -> int:
    engine = cast("SparkEngine", destination.engine)
    spark, drafts = engine.spark, {}
    leaving = [_quoted(*found.full_name) for found in destination.stale.values()]
    # Ctrl-C cancels the running query before anything is undone.
    with ExitStack() as undo, engine.errors():
        *schema, _ = _with_schema(spark, destination.targets[""].name)
        if not spark.catalog.databaseExists(_quoted(*schema)):
            undo.callback(spark.sql, f"DROP SCHEMA IF EXISTS {_quoted(*schema)} RESTRICT")
            spark.sql(f"CREATE SCHEMA {_quoted(*schema)}")
        for suffix, query in queries.items():
            table = _quoted(*schema, table_parts(destination.targets[suffix].name)[-1])
            drafts[table] = draft = _quoted(*schema, engine.scratch_name("draft"))
            undo.callback(spark.sql, f"DROP TABLE IF EXISTS {draft}")
            spark.sql(f"CREATE TABLE {draft} AS\n{query}")
        n_rows = int(spark.table(next(iter(drafts.values()))).count())
        for table, draft in drafts.items():
            if destination.replace and spark.catalog.tableExists(table):
                leaving.append(_quoted(*schema, engine.scratch_name("earlier")))
                _rename(spark, table, leaving[-1], undo)
            _rename(spark, draft, table, undo)
        undo.pop_all()
    with ExitStack() as cleanup:
        for table in leaving:
            cleanup.callback(spark.sql, f"DROP TABLE IF EXISTS {table}")
    return n_rows


def _rename(spark: Any, old: str, new: str, undo: ExitStack) -> None:
    @undo.callback
    def back() -> None:
        if not spark.catalog.tableExists(old):
            spark.sql(f"ALTER TABLE {new} RENAME TO {old}")

    spark.sql(f"ALTER TABLE {old} RENAME TO {new}")


def replacement(destination: Destination, queries: Mapping[str, str], checks: Sequence[str]) -> list[str]:
    """Spark's SQL can't ask for a table's columns, but BY NAME fails if it lacks any of the result's."""
    if destination.stale:
        raise LiftsqlError(
            f"A script for Spark can't safely drop {destination.unused['_runs'].name} and the other table of"
            " the earlier flat result. Drop them first, or leave out --sql."
        )
    *schema, _ = table_parts(destination.targets[""].name)
    drafting, filling, cleaning, passed = [], [], [], ""
    # A failed check leaves no table to read, so nothing changes even if the client goes on.
    for check in checks:
        proof = _quoted(*schema, destination.engine.scratch_name("draft"))
        drafting += [f"DROP TABLE IF EXISTS {proof}", f"CREATE TABLE {proof} AS\n{check}"]
        cleaning.append(f"DROP TABLE {proof}")
        passed += f" LEFT SEMI JOIN {proof}"
    # The result's own table comes first, so that no companion changes if that is refused.
    for suffix, query in queries.items():
        table = destination.quoted(suffix)
        draft = _quoted(*schema, destination.engine.scratch_name("draft"))
        drafting += [f"DROP TABLE IF EXISTS {draft}", f"CREATE TABLE {draft} AS\n{query}"]
        filling += [
            f"CREATE TABLE IF NOT EXISTS {table} AS SELECT * FROM {draft} LIMIT 0",
            f"INSERT OVERWRITE TABLE {table} BY NAME SELECT * FROM {draft}{passed}",
        ]
        cleaning.append(f"DROP TABLE {draft}")
    return [*drafting, *filling, *cleaning]


def _with_schema(spark: Any, name: str) -> list[str]:
    """Without its schema, a name would mean a temporary view first."""
    parts = table_parts(name)
    return parts if len(parts) > 1 else [spark.catalog.currentDatabase(), *parts]


def _quoted(*parts: str) -> str:
    return identifier_text(*parts, dialect="spark")
