"""Write a result into the user's tables on DuckDB, in one transaction."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from liftsql.engines.base import Engine
from liftsql.engines.duckdb.engine import DuckDBEngine
from liftsql.engines.tables import Change, Destination, Existing, Target
from liftsql.query.text import identifier_text, literal_text, table_parts


def existing(engine: Engine, name: str) -> Iterator[Existing]:
    for row in engine.fetch(
        f"""
        SELECT database_name, schema_name, table_name, list(column_name) AS columns,
            (database_name, table_oid) IN (SELECT (database_name, table_oid) FROM duckdb_tables()) AS is_table
        {_columns_of(table_parts(name))}, table_oid
        """
    ):
        full_name = row["database_name"], row["schema_name"], row["table_name"]
        yield Existing(full_name, row["is_table"], row["columns"])


def _columns_of(parts: Sequence[str]) -> str:
    """A group for each table that CREATE may mean by this name. `a.b` may name a schema or a database."""
    *place, table = (f"lower({literal_text(part)})" for part in parts)
    if not place:
        where = "database_name = current_database() AND lower(schema_name) = lower(current_schema())"
    elif len(place) == 2:
        where = f"lower(database_name) = {place[0]} AND lower(schema_name) = {place[1]}"
    else:
        in_path = "in_search_path(database_name, schema_name)"
        where = (
            f"lower(schema_name) = {place[0]} AND database_name <> 'temp'"
            f" AND (database_name = current_database() OR {in_path})\n"
            f"    OR lower(database_name) = {place[0]} AND (schema_name = 'main' OR {in_path})"
        )
    return (
        f"FROM duckdb_columns()\nWHERE lower(table_name) = {table} AND ({where})\n"
        "GROUP BY database_name, schema_name, table_name"
    )


def write(destination: Destination, queries: Mapping[str, str]) -> int:
    engine = destination.engine
    assert isinstance(engine, DuckDBEngine)
    with engine.atomically():
        _create_schema(engine, destination)
        counts = [engine.execute(creation).fetchall()[0][0] for creation in _creations(destination, queries)]
        for removal in _removals(destination):
            engine.execute(removal)
    return int(counts[0])


def change(destination: Destination, changes: Mapping[str, Change], check: Callable[[], None]) -> None:
    """A table is made anew only if its columns change, as it would lose its indexes."""
    engine = destination.engine
    assert isinstance(engine, DuckDBEngine)
    with engine.atomically():
        check()
        for suffix, one in changes.items():
            if one.table is None:
                _create_schema(engine, destination)
                engine.execute(f"CREATE TABLE {destination.quoted(suffix)} AS\n{one.added}")
            elif one.is_whole and engine.columns(f"FROM {one.table}") != engine.columns(one.added):
                engine.execute(f"CREATE OR REPLACE TABLE {one.table} AS\n{one.added}")
            else:
                for statement in one.statements(engine):
                    engine.execute(statement)


def _create_schema(engine: DuckDBEngine, destination: Destination) -> None:
    *place, _ = table_parts(destination.targets[""].name)
    databases = engine.fetch("SELECT lower(database_name) AS name FROM duckdb_databases()")
    if len(place) == 2 or (place and {"name": place[0].lower()} not in databases):
        engine.execute(f"CREATE SCHEMA IF NOT EXISTS {identifier_text(*place)}")


def replacement(destination: Destination, queries: Mapping[str, str], checks: Sequence[str]) -> list[str]:
    """A failed check aborts the transaction, so nothing changes even if the client goes on."""
    guards = [_guard(table_parts(target.name), target) for target in destination.targets.values()]
    guards += [_guard(found.full_name, destination.unused[key]) for key, found in destination.stale.items()]
    if (runs := destination.unused.get("_runs")) and not destination.stale:
        # DuckDB has no conditional DROP.
        message = (
            f"liftsql: {runs.name} belongs to an earlier flat result. Drop it and its _items table first."
        )
        guards.append(_failure(table_parts(runs.name), runs.signature.condition("column_name"), message))
    return ["BEGIN", *guards, *checks, *_creations(destination, queries), *_removals(destination), "COMMIT"]


def _guard(parts: Sequence[str], target: Target) -> str:
    return _failure(parts, f"NOT ({target.signature.condition('column_name')})", f"liftsql: {target.refusal}")


def _failure(parts: Sequence[str], condition: str, message: str) -> str:
    return f"SELECT error({literal_text(message)}) AS refusal\n{_columns_of(parts)}\nHAVING {condition}"


def _creations(destination: Destination, queries: Mapping[str, str]) -> list[str]:
    verb = "CREATE OR REPLACE" if destination.replace else "CREATE"
    return [f"{verb} TABLE {destination.quoted(suffix)} AS\n{query}" for suffix, query in queries.items()]


def _removals(destination: Destination) -> list[str]:
    return [
        f"DROP TABLE IF EXISTS {identifier_text(*found.full_name)}" for found in destination.stale.values()
    ]
