"""One job's engine and plan, opened together and cleaned up together."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from liftsql.engines.base import Engine
from liftsql.engines.duckdb import DuckDBEngine
from liftsql.plan.plan import Plan
from liftsql.request.option import Request
from liftsql.runner import Progress, Runner


@dataclass(frozen=True)
class Job:
    engine: Engine
    runner: Runner
    plan: Plan


@contextmanager
def open_job(request: Request, progress: Progress | None = None) -> Iterator[Job]:
    db = getattr(request, "db", None)
    engine = DuckDBEngine(getattr(request, "con", None), db and os.fspath(db))
    try:
        runner = Runner(engine, progress)
        live = engine.can_store and not getattr(request, "sql", False)
        yield Job(engine, runner, Plan(engine.dialect, runner if live else None))
    finally:
        engine.close()
