"""A source once it is open: a step, and what is known about its columns."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from liftsql.engines.duckdb import DuckDBEngine
from liftsql.errors import LiftsqlError
from liftsql.query.sql import Step

if TYPE_CHECKING:
    from liftsql.job import Job


@dataclass(frozen=True)
class Table:
    step: Step
    # Name -> the engine's type. Empty when SQL is printed without connecting.
    columns: Mapping[str, str]
    # A text file or a spreadsheet: every column is text, and spellings may vary.
    typed_by_people: bool = False
    # What messages call it.
    name: str = "the source"
    # Parsed anew by every scan, so worth storing once.
    slow: bool = False


def local_engine(job: "Job", what: str) -> DuckDBEngine:
    """The job's DuckDB engine, which alone reads files and frames."""
    if not isinstance(job.engine, DuckDBEngine):
        raise LiftsqlError(f"{what} can't be read on {job.engine.dialect}. Name a table there, or drop --db.")
    return job.engine


def first_line(error: Exception) -> str:
    """An engine's or a library's message without its category and its echo of the query."""
    line = next(iter(str(error).strip().splitlines()), type(error).__name__)
    return re.sub(r"^[\w ]+ Error: ", "", line).rstrip(".!")[:300]
