"""Open pandas, Polars and Arrow objects and DuckDB relations."""

import sys
from typing import Any

import duckdb

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.sources.table import first_line, local_engine


def register_frame(job: Job, frame: Any) -> str:
    """The name under which the job's connection reads the object."""
    engine = local_engine(job, f"A {type(frame).__name__}")
    if not job.plan.live:
        raise LiftsqlError(
            f"--sql can't refer to a {type(frame).__name__}. Save it as Parquet, or as a table, and name that."
        )
    try:
        if isinstance(frame, duckdb.DuckDBPyRelation):
            if engine.has_database:
                try:
                    return engine.register(frame)
                except duckdb.InvalidInputException:
                    pass
            # It belongs to another connection, and only that one can run it.
            return engine.register(frame.to_arrow_table())
        return engine.register(_rereadable(frame))
    except (duckdb.Error, TypeError, NotImplementedError) as error:
        raise LiftsqlError(f"The {type(frame).__name__} can't be read: {first_line(error)}.") from None


def _rereadable(frame: Any) -> Any:
    """The object in a form that DuckDB can scan more than once."""
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(frame, pandas.DataFrame):
        return frame
    if type(frame).__name__ == "LazyFrame":
        frame = frame.collect()
    if hasattr(frame, "__arrow_c_stream__") or hasattr(frame, "__arrow_c_array__"):
        import pyarrow as pa

        return pa.table(frame)
    if hasattr(frame, "to_table"):
        return frame
    raise LiftsqlError(
        f"A {type(frame).__name__} is not a source. Give a file, a data frame, or with con= a table's name."
    )
