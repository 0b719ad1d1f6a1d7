"""Store a result as tables of the user's."""

from collections.abc import Mapping
from importlib import import_module

from liftsql.engines.base import Engine
from liftsql.query.text import identifier_text, table_parts


def write_tables(engine: Engine, queries: Mapping[str, str], replace: bool) -> int:
    return int(
        import_module(f"liftsql.engines.{engine.dialect}_tables").write_tables(engine, queries, replace)
    )


def creation(engine: Engine, name: str, query: str, replace: bool) -> str:
    table = identifier_text(*table_parts(name), dialect=engine.dialect)
    if engine.dialect == "duckdb" or not replace:
        return f"CREATE {'OR REPLACE ' if replace else ''}TABLE {table} AS\n{query}"
    replacement = f"DROP TABLE IF EXISTS {table};\nCREATE TABLE {table} AS\n{query}"
    return f"BEGIN;\n{replacement};\nCOMMIT" if engine.dialect == "postgres" else replacement
