"""What PostgreSQL's SQL can do."""

from pathlib import Path

from liftsql.engines.base import Engine
from liftsql.engines.dialect import Database, Dialect
from liftsql.engines.tables import Tables
from liftsql.query.steps import Steps


class PostgresDialect(Dialect):
    name, title = "postgres", "PostgreSQL"
    schemes, addresses = ("postgresql", "postgres", "postgresql+psycopg"), ("postgresql://...",)
    driver, connection_class, connection_title = "psycopg", "Connection", "a psycopg 3 connection"
    longest_name = 63
    fence = " OFFSET 0"
    steps = Steps(Path(__file__).with_name("steps.sql"))

    def open(self, database: Database) -> Engine:
        from liftsql.engines.postgres.engine import PostgresEngine

        return PostgresEngine(database)

    def tables(self) -> Tables:
        from liftsql.engines.postgres import tables

        return tables

    def translate(self, query: str, pretty: bool = False) -> str:
        from liftsql.engines.postgres.rewrites import REWRITES
        from liftsql.engines.translate import translated

        return translated(query, self.name, self.title, REWRITES, pretty)
