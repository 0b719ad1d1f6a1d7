"""What PostgreSQL's SQL can do."""

from pathlib import Path

from liftsql.engines.dialect import Dialect
from liftsql.query.steps import Steps


class PostgresDialect(Dialect):
    name, title = "postgres", "PostgreSQL"
    schemes, addresses = ("postgresql", "postgres", "postgresql+psycopg"), ("postgresql://...",)
    driver, connection_class, connection_title = "psycopg", "Connection", "a psycopg 3 connection"
    longest_name = 63
    fence = " OFFSET 0"
    steps = Steps(Path(__file__).with_name("steps.sql"))

    def translate(self, query: str, pretty: bool = False) -> str:
        from liftsql.engines.postgres.rewrites import REWRITES
        from liftsql.engines.translate import translated

        return translated(query, self.name, self.title, REWRITES, pretty)
