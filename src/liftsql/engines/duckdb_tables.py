"""Write a result into the user's tables on DuckDB."""

from collections.abc import Mapping

from liftsql.engines.duckdb import DuckDBEngine
from liftsql.outputs.tables import creation
from liftsql.query.text import identifier_text, table_parts


def write_tables(engine: DuckDBEngine, queries: Mapping[str, str], replace: bool) -> int:
    counts = []
    with engine.atomically():
        databases = {
            row["name"].lower()
            for row in engine.fetch("SELECT database_name AS name FROM duckdb_databases()")
        }
        for name, query in queries.items():
            parts = table_parts(name)
            if len(parts) == 3 or (len(parts) == 2 and parts[0].lower() not in databases):
                engine.execute(f"CREATE SCHEMA IF NOT EXISTS {identifier_text(*parts[:-1])}")
            counts.append(engine.execute(creation(engine, name, query, replace)).fetchall()[0][0])
    return int(counts[0])
