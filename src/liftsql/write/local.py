"""Bring a result within reach of DuckDB, which writes our files whichever engine did the counting."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from liftsql.engines.duckdb.engine import DuckDBEngine
from liftsql.job import Job
from liftsql.query.sql import Sql


@contextmanager
def local_query(job: Job, sql: Sql, ordered: bool) -> Iterator[tuple[DuckDBEngine, str]]:
    """A DuckDB engine, and a query on it for these rows."""
    statement = job.prepare(sql)
    job.progress("Writing the result")
    if isinstance(job.engine, DuckDBEngine) and job.engine.setting("enable_external_access"):
        with job.engine.tuned(preserve_insertion_order=ordered):
            yield job.engine, statement
        return
    with job.engine.tuned(preserve_insertion_order=ordered):
        rows = job.engine.arrow(statement)
    with closing(DuckDBEngine()) as local, local.errors(), local.tuned(preserve_insertion_order=True):
        yield local, f"FROM {local.register(rows)}"
