"""Refuse the files of a Delta, Iceberg or Hudi table: they keep rows that only the table's log retires."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from pathlib import Path

import duckdb

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.secrets import without_secrets
from liftsql.query.sql import bind

# What marks a table's folder, and how Python reads today's rows from it.
_FORMATS = {
    "Delta": ("_delta_log", "deltalake.DeltaTable(path).to_pyarrow_dataset()"),
    "Iceberg": ("metadata/*.metadata.json*", "PyIceberg's table.scan().to_arrow()"),
    "Hudi": (".hoodie", "spark.read.format('hudi').load(path)"),
}


def _files_of(mark: str) -> str:
    """DuckDB's globs find only files."""
    return mark if "*" in mark else f"{mark}/*"


TABLE_MARKS = [_files_of(mark) for mark, _ in _FORMATS.values()]


def refuse_local_tables(paths: Iterable[Path]) -> None:
    """Stop if one of these files or folders is a table, or lies in one."""
    nearest = {path if path.is_dir() else path.parent for path in map(Path.resolve, paths)}
    folders = {str(folder) for start in nearest for folder in (start, *start.parents)}
    _refuse(sorted(folders), lambda folder, mark: any(Path(folder).glob(mark)))


def refuse_spark_tables(job: Job, path: str) -> None:
    """The same for a path or a glob that only Spark can see."""
    # None on another engine, and where SQL is printed without connecting.
    spark = getattr(job.engine, "spark", None)
    if spark is None:
        return
    from py4j.protocol import Py4JJavaError
    from pyspark.errors import PySparkException

    def holds(folder: str, mark: str) -> bool:
        try:
            return bool(spark.read.format("binaryFile").load(f"{folder}/{mark}").columns)
        except (PySparkException, Py4JJavaError):
            # It isn't there, or the folder is above what the user may list.
            return False

    _refuse(_folders_of(path), holds)


def refuse_remote_tables(job: Job, pattern: str, parameters: str) -> None:
    """The same for the files that DuckDB finds in an object store."""

    def holds(folder: str, mark: str) -> bool:
        try:
            return bool(
                job.rows(bind("FROM glob($url) LIMIT 1", url=f"{folder}/{_files_of(mark)}{parameters}"))
            )
        except duckdb.Error:
            # The folder is above what the user may list.
            return False

    _refuse(_folders_of(pattern.rpartition("/")[0]), holds)


def _folders_of(path: str) -> list[str]:
    folders = accumulate(path.rstrip("/").split("/"), lambda parent, name: f"{parent}/{name}")
    return [folder for folder in folders if folder and not folder.endswith((":", "/"))]


def _refuse(folders: Iterable[str], holds: Callable[[str, str], bool]) -> None:
    for folder in folders:
        for name, (mark, reader) in _FORMATS.items():
            if holds(folder, mark):
                raise LiftsqlError(
                    f"{without_secrets('source', folder)} is a table in the {name} format, whose files still"
                    " hold deleted and replaced rows. Give --db and the name of the table or of a view over"
                    f" it, or in Python pass {reader}."
                )
