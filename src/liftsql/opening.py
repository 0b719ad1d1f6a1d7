"""Open the engine that a request names, for the length of one job."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager

import duckdb

from liftsql.engines.base import Engine
from liftsql.engines.duckdb.engine import DuckDBEngine
from liftsql.job import Job, Progress
from liftsql.options.option import Request


@contextmanager
def open_job(request: Request, progress: Progress | None = None) -> Iterator[Job]:
    with closing(_open_engine(request)) as engine, engine.errors():
        yield Job(engine, live=not getattr(request, "sql", False), progress=progress)


def _open_engine(request: Request) -> Engine:
    db, con = getattr(request, "db", None), getattr(request, "con", None)
    if (
        (isinstance(db, str) and ("://" in db or "password=" in db))
        or not (con is None or isinstance(con, duckdb.DuckDBPyConnection))
        or type(getattr(request, "source", None)).__module__.startswith("pyspark")
        or getattr(request, "dialect", None) not in (None, "duckdb")
    ):
        from liftsql.engines.servers import open_server

        return open_server(request)
    return DuckDBEngine(
        con,
        None if db is None else os.fspath(db),
        writes=getattr(request, "output_table", None) is not None or getattr(request, "writes", False),
        memory_limit=getattr(request, "memory_limit", None),
        threads=getattr(request, "threads", None),
    )
