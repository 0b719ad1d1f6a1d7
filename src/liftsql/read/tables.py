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
from liftsql.read.table import Reading, Table, first_line, local_engine, try_out, unique_names
from liftsql.read.text.reader import open_text
from liftsql.read.urls import downloaded, is_url, open_remote_parquet, shown
from liftsql.read.workbooks import open_sheets
from liftsql.wording import listed

__all__ = ["Table", "open_source", "open_table"]

_READERS = {"text": open_text, "json": open_json}
_FILE = "source_file"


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
        return _open_parquet(job, name, files, _FILE if reading.transactions and len(files) > 1 else None)
    parts: dict[str, Table] = {}
    for file in files:
        if form == "workbook":
            sheets = open_sheets(job, file, reading).items()
            parts |= {f"{file.name} {title}" if len(files) > 1 else title: table for title, table in sheets}
        else:
            parts[file.name] = _READERS[form](job, file, reading)
        first = next(iter(parts.values()))
        reading = replace(reading, layout=reading.layout or first.layout)
    if len(parts) == 1:
        return first
    return _stacked(job, name, parts, "file" if len(files) > 1 else "sheet", reading.transactions)


def _open_parquet(job: Job, name: str, files: list[File], part: str | None) -> Table:
    if len(files) == 1 and str(files[0].path) == name:
        query = bind("SELECT * FROM read_parquet($path, hive_partitioning = false)", path=files[0].pattern)
    else:
        scan = "SELECT * FROM read_parquet($paths, union_by_name = true, filename = $part)"
        query = bind(scan, paths=[file.pattern for file in files], part=part or False)
    try:
        columns = {row[0]: row[1] for row in try_out(job, bind("DESCRIBE $query", query=query))}
    except (duckdb.Error, UnicodeError) as error:
        raise LiftsqlError(f"{name} is damaged or not Parquet: {first_line(error)}.") from None
    return Table(Relation("source", query, native=True), columns, name=name, part=part)


def _stacked(job: Job, name: str, parts: dict[str, Table], noun: str, tells_apart: bool) -> Table:
    """The rows of several files or sheets, whose columns may come in any order and case."""
    tables = list(parts.values())
    first = max(tables, key=lambda table: len(table.columns)) if noun == "sheet" else tables[0]
    part = list(unique_names([*first.columns, f"source_{noun}"]))[-1] if tells_apart else None
    selects = []
    for title, table in parts.items():
        own = [match_column(column, table.columns) for column in first.columns]
        # One month's sheet may lack a column of the others.
        if set(own) - {None} != set(table.columns) or (None in own and noun == "file"):
            raise LiftsqlError(
                f"{title} has the columns {listed(table.columns)}, but another {noun} has "
                f"{listed(first.columns)}. Name only {noun}s of one kind."
            )
        cells = [
            bind("$c AS $n", c=c and identifier(c), n=identifier(n))
            for c, n in zip(own, first.columns, strict=True)
        ]
        cells += [bind("$title AS $part", title=title, part=identifier(part))] if part else []
        selects.append(bind("SELECT $cells FROM ($query)", cells=join(cells), query=table.step.sql))
    query = join(selects, "\nUNION ALL\n")
    marks = {table.decimal_mark for table in tables} - {None}
    job.summary.note(f"Read {len(tables):,} {noun}s.", **{f"n_{noun}s": len(tables)})
    return replace(
        first,
        step=Relation("files", query, native=True),
        columns=job.engine.columns(job.prepare(query)),
        name=name,
        decimal_mark=marks.pop() if len(marks) == 1 else None,
        integers=None,
        part=part,
        may_be_rounded=any(table.may_be_rounded for table in tables),
        unpadded=all(table.unpadded for table in tables),
    )
