"""Write a result into the user's tables on PostgreSQL."""

from collections.abc import Mapping

from liftsql.engines.postgres import PostgresEngine
from liftsql.query.text import table_parts


def write_tables(engine: PostgresEngine, queries: Mapping[str, str], replace: bool) -> int:
    counts = [_write(engine, name, query, replace) for name, query in queries.items()]
    engine.keep_changes()
    return counts[0]


def _write(engine: PostgresEngine, name: str, query: str, replace: bool) -> int:
    parts = table_parts(name)
    if not (existing := engine.locate(name) if replace else None):
        if len(parts) > 1:
            _require_schema(engine, engine.quoted(parts[-2]))
        return engine.execute(f"CREATE TABLE {engine.quoted(*parts)} AS {query}").rowcount
    # The old table stays readable until the new rows are ready.
    table, rows = engine.quoted(*existing), query
    if engine.can_store:
        rows = f"TABLE {engine.store('replacement', query)[0]}"
    if engine.can_store and [*engine.columns(f"TABLE {table}").items()] == [*engine.columns(rows).items()]:
        # Refilled rather than made anew, so that its grants and the views on it stay.
        engine.execute(f"TRUNCATE {table}")
        return engine.execute(f"INSERT INTO {table} {rows}").rowcount
    draft = engine.quoted(existing[0], engine.scratch_name("draft"))
    n_rows = engine.execute(f"CREATE TABLE {draft} AS {rows}").rowcount
    engine.execute(f"DROP TABLE {table}")
    engine.execute(f"ALTER TABLE {draft} RENAME TO {engine.quoted(existing[1])}")
    return n_rows


def _require_schema(engine: PostgresEngine, schema: str) -> None:
    """IF NOT EXISTS would ask for the right to create one even where it does exist."""
    if engine.execute("SELECT to_regnamespace(%s) IS NULL", [schema]).fetchall()[0][0]:
        engine.execute(f"CREATE SCHEMA {schema}")
