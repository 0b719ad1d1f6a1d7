"""A scan of a delimited file that is known to work.

DuckDB's lenient mode drops and changes characters without a word, so only its strict mode is used. A file
that it refuses is written out again by Python's parser, which reads as spreadsheets do.
"""

import csv
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

import duckdb

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.sql import Sql, bind, join, raw
from liftsql.query.steps import Steps
from liftsql.read.grid import Outline, Row, filled, tidy
from liftsql.read.paths import File, scratch_path
from liftsql.read.table import first_line, require_live, try_out
from liftsql.read.text.decoding import Text
from liftsql.read.text.dialect import Sample

STEPS = Steps("read/text")


@dataclass(frozen=True)
class Scan:
    """A table function whose columns are c0, c1 and so on."""

    sql: Sql
    width: int
    repeated_headers: int


def cell(place: int) -> Sql:
    return raw(f"c{place}")


def is_header(header: Row) -> Sql:
    """True for a copy of the header, as there is where exports were pasted together."""
    named = [(place, name) for place, name in enumerate(header) if name]
    # The first cell is the least reliable: a byte-order mark may come with it.
    tests = [
        bind("$cell IS NOT DISTINCT FROM $name", cell=cell(place), name=name) for place, name in named[1:3]
    ]
    if len(tests) == 1:
        tests.append(bind("ends_with(coalesce($cell, ''), $name)", cell=cell(named[0][0]), name=named[0][1]))
    return join(tests or [False], " AND ")


def scan_table(job: Job, text: Text, sample: Sample, found: Outline, *, ragged: bool) -> Scan:
    """`ragged` allows rows to be longer than the header."""
    width = len(found.header)
    above = sample.head[: found.skip]
    # DuckDB skips lines, not rows, and takes a quote after one space but not after two.
    direct = sample.delimiter != " " and not any("\n" in c or "\r" in c for row in above for c in row)
    direct &= not (text.may_hold('"') and b'  "' in text.tail) and not text.may_hold("\x1a")
    for padded in (False, True) if direct else ():
        if padded and text.may_hold('"') and _first_bad_quote(text.file, sample.delimiter):
            break
        try:
            return _tried(
                job, text.file, sample.delimiter, found.skip, width, found, padded, text.may_hold('"')
            )
        except duckdb.Error:
            continue
    require_live(job, f"{text.file.name}, whose quotes, line ends or row lengths are irregular")
    copy, widest = _rewritten(job, text, sample.delimiter, found.skip)
    try:
        scan = _tried(job, copy, ",", 0, max(width, widest), found, True, True)
    except duckdb.Error as error:
        raise LiftsqlError(
            f"{text.file.name} can't be read as delimited text: {first_line(error)}."
        ) from None
    if widest > width and not ragged:
        _refuse_long_rows(job, text.file, sample.delimiter, scan, found)
        return Scan(scan.sql, width, scan.repeated_headers)
    return scan


def is_one_of(rows: list[Row], width: int) -> Sql:
    """True for a row with exactly these cells."""
    cells = join(bind("coalesce(trim($cell), '')", cell=cell(place)) for place in range(width))
    padded = [[*(text.strip(" \xa0") for text in row), *[""] * width][:width] for row in rows]
    return bind("list_contains($rows, [$cells])", rows=padded, cells=cells)


def read_call(
    job: Job,
    file: File,
    delimiter: str,
    skip: int,
    types: dict[str, str],
    padded: bool = False,
    parallel: bool = True,
) -> Sql:
    return STEPS.read_delimited(
        path=file.pattern,
        compression=file.compression,
        delimiter=delimiter,
        skip=skip,
        columns=join(bind("$name: $type", name=name, type=type_name) for name, type_name in types.items()),
        padded=padded,
        parallel=parallel,
    ).sql


def _tried(
    job: Job, file: File, delimiter: str, skip: int, width: int, found: Outline, padded: bool, quoted: bool
) -> Scan:
    types = {cell(place).text(): "VARCHAR" for place in range(width)}
    sql = read_call(job, file, delimiter, skip, types, padded=padded, parallel=not (padded and quoted))
    trial = bind("SELECT count(*) FILTER ($repeat) FROM $scan", repeat=is_header(found.header), scan=sql)
    return Scan(sql, width, try_out(job, trial)[0][0])


@contextmanager
def _reader(file: File, delimiter: str, **options: Any) -> Iterator[Any]:
    with file.open() as stream, io.TextIOWrapper(stream, "utf-8-sig") as lines:  # type: ignore[type-var]
        yield csv.reader(lines, delimiter=delimiter, skipinitialspace=True, **options)


def _first_bad_quote(file: File, delimiter: str, **options: Any) -> int:
    """The line at which quoting stops being regular, or 0."""
    with _reader(file, delimiter, strict=True, **options) as rows:
        try:
            max(map(len, rows), default=0)
        except csv.Error:
            return int(rows.line_num)
    return 0


def _rewritten(job: Job, text: Text, delimiter: str, skip: int) -> tuple[File, int]:
    """A regular copy of the rows below the header, and the length of the longest."""
    file = text.file
    options: dict[str, Any] = {}
    if text.may_hold('"') and _first_bad_quote(file, delimiter):
        if _first_bad_quote(file, delimiter, escapechar="\\"):
            _refuse_open_quote(file, delimiter)
        else:
            options = {"escapechar": "\\"}
    copy = File(scratch_path(job), file.name)
    try:
        with (
            _reader(file, delimiter, **options) as rows,
            copy.path.open("w", encoding="utf-8", newline="") as target,
        ):
            csv.writer(target, lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(
                filter(None, islice(rows, skip, None))
            )
        with _reader(copy, ",") as rows:
            return copy, max(map(len, rows), default=0)
    except csv.Error as error:
        raise LiftsqlError(f"{file.name} can't be read as delimited text: {error}.") from None


def _refuse_open_quote(file: File, delimiter: str) -> None:
    """A stray quote is harmless within one line. One that runs on would swallow the rows below."""
    with _reader(file, delimiter) as rows:
        line = 0
        try:
            for line, row in enumerate(rows, 1):
                if rows.line_num > line or (row and "\n" in row[-1]):
                    break
            else:
                return
        except csv.Error:
            line += 1
    raise LiftsqlError(
        f"Line {line:,} of {file.name} opens a quote that it doesn't close. "
        'Close it, and write a quote inside a cell as "".'
    )


def _refuse_long_rows(job: Job, file: File, delimiter: str, scan: Scan, found: Outline) -> None:
    width = len(found.header)
    extra = join(map(cell, range(width, scan.width)))
    total = is_one_of(list(found.totals), scan.width) if found.totals else False
    long_rows = bind(
        "FROM $scan WHERE trim(concat($extra)) <> '' AND NOT $total LIMIT 1",
        scan=scan.sql,
        extra=extra,
        total=total,
    )
    for row in try_out(job, long_rows):
        cells = [text or "" for text in row]
        shown = delimiter.join(map(tidy, cells)).rstrip(delimiter)
        raise LiftsqlError(
            f"A row of {file.name} has more cells than the {width} of its "
            f"{'header' if filled(found.header) else 'first row'}: {shown[:120]!r}. "
            f"Put quotes around cells that hold {delimiter!r}; if each line is a basket, "
            "give --layout baskets."
        )
