"""What PostgreSQL's SQL can do."""

from pathlib import Path
from typing import ClassVar

from liftsql.engines.dialect import Dialect
from liftsql.query.steps import Steps


class PostgresDialect(Dialect):
    name, title = "postgres", "PostgreSQL"
    schemes, addresses = ("postgresql", "postgres", "postgresql+psycopg"), ("postgresql://...",)
    driver, connection_class, connection_title = "psycopg", "Connection", "a psycopg 3 connection"
    longest_name = 63
    recurses_plainly = True
    fence = " OFFSET 0"
    # The settings under which our statements are planned.
    planning: ClassVar = {
        # Compiling the measures takes longer than computing them.
        "jit": "off",
        # The planner can't foresee the rows of a list or a CTE. A loop is ruinous when it guesses low.
        "enable_nestloop": "off",
    }
    steps = Steps(Path(__file__).with_name("steps.sql"))

    def translate(self, query: str, pretty: bool = False) -> str:
        from liftsql.engines.postgres.rewrites import REWRITES
        from liftsql.engines.translate import translated

        return translated(query, self.name, self.title, REWRITES, pretty)
