"""Open any supported source as a plain table."""

import glob
import os
from typing import Any

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.sql import bind, raw
from liftsql.sources.frames import register_frame
from liftsql.sources.table import Table

__all__ = ["Table", "open_table"]


def open_table(job: Job, source: Any, *, encoding: str | None = None) -> Table:
    """A file, frame or table with a header. The columns of a text file are all text."""
    text = False
    if source is None:
        raise LiftsqlError("Give a source: a file, or with --db a table or view.")
    if not isinstance(source, str | os.PathLike):
        query = f"SELECT * FROM {register_frame(job, source)}"
    elif glob.glob(path := str(os.fspath(source))):  # noqa: PTH207
        text = not path.endswith(".parquet")
        reader = "read_csv($path, all_varchar = true, header = true)" if text else "read_parquet($path)"
        query = bind("SELECT * FROM " + reader, path=path).text()
    elif getattr(job.engine, "has_database", True):
        query = f"SELECT * FROM {job.engine.table(path)}"
    else:
        raise LiftsqlError(f"There is no file {path!r}.")
    step = job.plan.define("source", raw(query), native=True)
    return Table(step, job.engine.columns(query), text, slow=text)
