"""A scan of a delimited file that is known to work.

DuckDB's lenient mode drops and changes characters without a word, so only its strict mode is used. A file
that it refuses is written out again by Python's parser, which reads as spreadsheets do.
"""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

import duckdb

from liftsql.errors import LiftsqlError, first_line
from liftsql.job import Job
from liftsql.query.sql import Sql, bind, join, raw
from liftsql.query.steps import Steps
from liftsql.read.grid import Outline, Row, filled, tidy
from liftsql.read.paths import File, scratch_path
from liftsql.read.table import require_live, try_out
from liftsql.read.text.decoding import Text
from liftsql.read.text.dialect import Sample

STEPS = Steps("read/text")


@dataclass(frozen=True)
class Scan:
    """A table function whose columns are c0, c1 and so on."""

    sql: Sql
    width: int
    repeated_headers: int
    # Whether a quoted cell holds what would be whole rows without the quotes.
    swallows_rows: bool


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


def is_one_of(rows: list[Row], width: int) -> Sql:
    """True for a row with exactly these cells."""
    cells = "list_transform([$cells], lambda cell: coalesce(trim(cell), ''))"
    padded = [[*(text.strip(" \xa0") for text in row), *[""] * width][:width] for row in rows]
    return bind(f"list_contains($rows, {cells})", rows=padded, cells=join(map(cell, range(width))))


def read_call(
    file: File, delimiter: str, skip: int, types: dict[str, str], padded: bool = False, parallel: bool = True
) -> Sql:
    columns = join(bind("$name: $type", name=name, type=type_name) for name, type_name in types.items())
    return STEPS.read_delimited(
        file.pattern, file.compression, delimiter, skip, padded, parallel, columns
    ).sql


def scan_table(job: Job, text: Text, sample: Sample, found: Outline, *, ragged: bool) -> Scan:
    """`ragged` allows rows to be longer than the header."""
    file, delimiter, width = text.file, sample.delimiter, len(found.header)
    # DuckDB skips lines, not rows, and takes a quote after one space but not after two.
    odd = delimiter == " " or any("\n" in c or "\r" in c for row in sample.head[: found.skip] for c in row)
    quoted, padded = (
        text.may_hold('"'),
        any(0 < len(row) < width for row in (*sample.head[found.skip :], *sample.tail)),
    )
    # Padding would hide an unclosed quote.
    options = _quoting(file, delimiter) if quoted and padded else {}
    if not (odd or options or text.may_hold("\x1a") or b'  "' in text.tail):
        with suppress(duckdb.Error):
            scan = _tried(job, file, delimiter, found.skip, width, found, quoted, padded)
            if not scan.swallows_rows:
                return scan
            if delimiter != "\t":
                raise _open_quote(file, delimiter, width)
            # Tab-separated text seldom has quoting, and these quotes are inches or the like.
            options = {"quoting": csv.QUOTE_NONE}
            job.summary.note(f"Read the quotes in {file.name} as text, since they would join whole rows.")
    require_live(job, f"{file.name}, whose quotes, line ends or row lengths are irregular")
    copy = File(scratch_path(job), file.name)
    try:
        options = options or (_quoting(file, delimiter) if quoted else {})
        with copy.path.open("w", encoding="utf-8", newline="") as target:
            rows = filter(None, islice(_rows(file, delimiter, **options), found.skip, None))
            csv.writer(target, lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(rows)
        widest = max(map(len, _rows(copy, ",")), default=0)
        scan = _tried(job, copy, ",", 0, max(width, widest), found, True, True)
    except (csv.Error, duckdb.Error) as error:
        raise LiftsqlError(f"{file.name} can't be read as delimited text: {first_line(error)}.") from None
    if widest <= width or ragged:
        return scan
    total = is_one_of(list(found.totals), widest) if found.totals else False
    for row in try_out(job, STEPS.long_row(scan.sql, join(map(cell, range(width, widest))), total).sql):
        shown = delimiter.join(tidy(text or "") for text in row).rstrip(delimiter)
        raise LiftsqlError(
            f"A row of {file.name} has more cells than the {width} of its "
            f"{'header' if filled(found.header) else 'first row'}: {shown[:120]!r}. Put quotes around "
            f"cells that hold {delimiter!r}; if each line lists a basket's items, give --layout baskets."
        )
    return Scan(scan.sql, width, scan.repeated_headers, False)


def _tried(
    job: Job, file: File, delimiter: str, skip: int, width: int, found: Outline, quoted: bool, padded: bool
) -> Scan:
    sql = read_call(
        file,
        delimiter,
        skip,
        {cell(place).text(): "VARCHAR" for place in range(width)},
        padded,
        not (padded and quoted),
    )
    part = rf"[^\n{delimiter}]*"
    lines = [rf"{part}(?:[{delimiter}]{part}){{{n}}}" for n in range(width if quoted and width < 100 else 0)]
    # The cell in a row's nth place would hold the rest of that row, whole rows, and the start of another.
    swallowing = [
        STEPS.swallows_rows(cell(n), rf"{lines[-1 - n]}(?:\n{lines[-1]})*\n{start}").sql
        for n, start in enumerate(lines if width > 1 else ())
    ]
    trial = STEPS.trial_scan(sql, is_header(found.header), join(swallowing or [False], " OR "))
    repeats, n_swallowing, n_rows = try_out(job, trial.sql)[0]
    # Stray quotes are rare. Where many cells have several lines, that is how the file writes them.
    return Scan(sql, width, repeats, 0 < n_swallowing <= max(n_rows / 20, n_rows > 8))


def _rows(file: File, delimiter: str, **options: Any) -> Iterator[list[str]]:
    with file.open() as stream, io.TextIOWrapper(stream, "utf-8-sig") as lines:  # type: ignore[type-var]
        yield from csv.reader(lines, delimiter=delimiter, skipinitialspace=True, **options)


def _quoting(file: File, delimiter: str) -> dict[str, Any]:
    """A stray quote is harmless within one line. One that runs on would swallow the rows below."""
    for options in ({}, {"escapechar": "\\"}):
        with suppress(csv.Error):
            max(map(len, _rows(file, delimiter, strict=True, **options)), default=0)
            return dict(options)
    with suppress(csv.Error):
        if not any("\n" in text for row in _rows(file, delimiter) for text in row):
            return {}
    raise _open_quote(file, delimiter, 0)


def _open_quote(file: File, delimiter: str, width: int) -> LiftsqlError:
    line = 1
    with suppress(csv.Error):
        for row in _rows(file, delimiter):
            if any("\n" in text and text.count(delimiter) >= width - 1 for text in row):
                break
            line += 1 + sum(text.count("\n") for text in row)
    return LiftsqlError(
        f"Line {line:,} of {file.name} opens a quote that it doesn't close. "
        'Close it, and write a quote inside a cell as "".'
    )
