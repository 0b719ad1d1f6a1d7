"""What DuckDB's SQL can do."""

import os

from liftsql.engines.base import Engine
from liftsql.engines.dialect import Database, Dialect
from liftsql.engines.tables import Tables
from liftsql.query.sql import Sql, bind


class DuckDBDialect(Dialect):
    name, title = "duckdb", "DuckDB"
    addresses = ("a DuckDB file",)
    driver, connection_class, connection_title = "duckdb", "DuckDBPyConnection", "a DuckDB connection"
    is_native = has_bitmaps = recurses = True

    def open(self, database: Database) -> Engine:
        from liftsql.engines.duckdb.engine import DuckDBEngine

        return DuckDBEngine(
            database.con,
            None if database.db is None else os.fspath(database.db),
            writes=database.writes,
            memory_limit=database.memory_limit,
            threads=database.threads,
        )

    def tables(self) -> Tables:
        from liftsql.engines.duckdb import tables

        return tables

    def translate(self, query: str, pretty: bool = False) -> str:
        return query

    def by_code_point(self, text: Sql) -> Sql:
        """Going through bytes leaves a column's collation behind."""
        return bind("decode(encode($text))", text=text)
