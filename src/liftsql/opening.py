"""Open the engine that a request names, for the length of one job."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from liftsql.engines.dialect import Database
from liftsql.engines.registry import open_engine
from liftsql.engines.wrappers import unwrapped
from liftsql.job import Job, Progress
from liftsql.options.install import InstallRequest
from liftsql.options.option import Request
from liftsql.options.output import OutputOptions
from liftsql.options.recommend import RecommendRequest
from liftsql.options.source import ResourceOptions, SourceOptions
from liftsql.options.track import TrackRequest


@contextmanager
def open_job(request: Request, progress: Progress | None = None) -> Iterator[Job]:
    database, source = Database(), None
    dialect: str | None = None
    if isinstance(request, InstallRequest):
        database = Database(request.con, request.db, prints=request.sql, writes=request.writes)
        dialect = request.dialect
    if isinstance(request, SourceOptions):
        database, source = Database(request.con, request.db), request.source
    if isinstance(request, RecommendRequest) and source is None:
        source = request.history
    if isinstance(request, ResourceOptions):
        database = replace(database, memory_limit=request.memory_limit, threads=request.threads)
    if isinstance(request, OutputOptions):
        database = replace(database, prints=request.sql, writes=request.output_table is not None)
        dialect = request.dialect
    if isinstance(request, TrackRequest):
        database = replace(database, writes=True)
    with (
        unwrapped(database.con) as con,
        closing(open_engine(replace(database, con=con), source, dialect)) as engine,
        engine.errors(),
    ):
        yield Job(engine, live=not database.prints, progress=progress)
