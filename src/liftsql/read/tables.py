"""Open any supported source as a plain table."""

import os
from dataclasses import replace
from typing import Any

import duckdb

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.sql import Relation, bind, identifier, join, raw
from liftsql.read.frames import open_frame
from liftsql.read.json_files import open_json
from liftsql.read.lakehouse import refuse_local_tables, refuse_spark_tables
from liftsql.read.names import match_column
from liftsql.read.paths import File, find_files, format_of, looks_like_file, missing_file
from liftsql.read.queries import names_query, open_query
from liftsql.read.table import Reading, Table, first_line, local_engine, try_out
from liftsql.read.text.reader import open_text
from liftsql.read.urls import downloaded, is_url, open_remote_parquet, shown
from liftsql.read.workbooks import open_workbook
from liftsql.wording import listed

__all__ = ["Table", "open_source", "open_table"]

_READERS = {"text": open_text, "json": open_json, "workbook": open_workbook}


def open_table(job: Job, source: Any, *, encoding: str | None = None) -> Table:
    """A file, frame or table with a header. The columns of a text file or a workbook are all text."""
    return open_source(job, source, Reading(encoding=encoding))


def open_source(job: Job, source: Any, reading: Reading) -> Table:
    if source is None:
        raise LiftsqlError("Give a source: a file, or with --db a table or view.")
    if not isinstance(source, str | os.PathLike):
        return open_frame(job, source, reading)
    name = os.fsdecode(source)
    if names_query(source):
        return open_query(job, name)
    in_database = isinstance(source, str) and job.engine.has_database
    if job.dialect.is_native and is_url(job, name):
        return open_remote_parquet(job, name) or _open_files(job, shown(name), downloaded(job, name), reading)
    if job.dialect.is_native:
        files = find_files(job, name)
        # A table wins over a file or a folder that happens to have its name.
        if files and not (in_database and name.isidentifier() and job.engine.locate(name)):
            return _open_files(job, name, files, reading)
        if not in_database:
            raise missing_file(name)
    elif "://" in name and not job.dialect.path_as_table(name):
        raise LiftsqlError(f"{job.dialect.title} can't read a URL. Name a table there, or leave out --db.")
    elif "/" in name:
        refuse_spark_tables(job, name)
    try:
        query = f"SELECT * FROM {job.engine.table(name)}"
    except LiftsqlError:
        if job.dialect.is_native and looks_like_file(name):
            raise missing_file(name) from None
        raise
    step = Relation("source", raw(query), native=True)
    return Table(step, job.engine.columns(query), name=shown(name), slow=not job.engine.is_steady(name))


def _open_files(job: Job, name: str, files: list[File], reading: Reading) -> Table:
    local_engine(job, name)
    found = {file.path: format_of(file) for file in files}
    refuse_local_tables(path for path, form in found.items() if form == "parquet")
    formats = set(found.values())
    if len(formats) > 1:
        raise LiftsqlError(f"{name} matches files of several formats. Narrow it, as in '*.csv'.")
    if (form := formats.pop()) != "workbook" and reading.sheet is not None:
        raise LiftsqlError(f"--sheet is for workbooks, and {name} is not one.")
    if form == "parquet":
        return _open_parquet(job, name, files)
    first = _READERS[form](job, files[0], reading)
    if len(files) == 1:
        return first
    reading = replace(reading, layout=reading.layout or first.layout)
    return _stacked(job, name, [first, *(_READERS[form](job, file, reading) for file in files[1:])])


def _open_parquet(job: Job, name: str, files: list[File]) -> Table:
    if len(files) == 1 and str(files[0].path) == name:
        query = bind("SELECT * FROM read_parquet($path, hive_partitioning = false)", path=files[0].pattern)
    else:
        query = bind(
            "SELECT * FROM read_parquet($paths, union_by_name = true)", paths=[f.pattern for f in files]
        )
    try:
        columns = {row[0]: row[1] for row in try_out(job, bind("DESCRIBE $query", query=query))}
    except (duckdb.Error, UnicodeError) as error:
        raise LiftsqlError(f"{name} is damaged or not Parquet: {first_line(error)}.") from None
    return Table(Relation("source", query, native=True), columns, name=name)


def _stacked(job: Job, name: str, tables: list[Table]) -> Table:
    """The rows of several files, whose columns may come in any order and case."""
    first = tables[0]
    selects = []
    for table in tables:
        own = [match_column(column, table.columns) for column in first.columns]
        if None in own or len(table.columns) != len(own):
            raise LiftsqlError(
                f"{table.name} has the columns {listed(table.columns)}, but {first.name} has "
                f"{listed(first.columns)}. Give a glob that matches only files of one kind."
            )
        cells = join(identifier(column) for column in own if column)
        selects.append(bind("SELECT $cells FROM ($query)", cells=cells, query=table.step.sql))
    query = join(selects, "\nUNION ALL\n")
    marks = {table.decimal_mark for table in tables} - {None}
    job.summary.note(f"Read {len(tables):,} files.", n_files=len(tables))
    return replace(
        first,
        step=Relation("files", query, native=True),
        columns=job.engine.columns(job.prepare(query)),
        name=name,
        decimal_mark=marks.pop() if len(marks) == 1 else None,
        integers=None,
        unpadded=all(table.unpadded for table in tables),
    )
