"""What PostgreSQL's SQL can do."""

from pathlib import Path

from liftsql.engines.dialect import Dialect
from liftsql.query.steps import Steps


class PostgresDialect(Dialect):
    name, title = "postgres", "PostgreSQL"
    fence = " OFFSET 0"
    steps = Steps(Path(__file__).with_name("steps.sql"))
