"""A scan of a delimited file that is known to work.

DuckDB's lenient mode drops and changes characters without a word, so only its strict mode is used. A file
that it refuses is written out again by Python's parser, which reads as spreadsheets do.
"""

import csv
import io
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import duckdb

from liftsql.errors import LiftsqlError, first_line
from liftsql.job import Job
from liftsql.query.sql import Sql, bind, join, raw
from liftsql.query.steps import Steps
from liftsql.read.grid import Outline, Row, filled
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
    scan = STEPS.read_delimited(file.pattern, file.compression, delimiter, skip, padded, parallel, columns)
    return scan.sql


def scan_table(job: Job, text: Text, sample: Sample, found: Outline, *, ragged: bool) -> Scan:
    """`ragged` allows rows to be longer than the header."""
    file, delimiter, width, quoted = text.file, sample.delimiter, len(found.header), text.may_hold('"')
    # DuckDB skips lines, not rows, and takes a quote after one space but not after two.
    has_tall_title = any("\n" in c or "\r" in c for row in sample.head[: found.skip] for c in row)
    is_odd = has_tall_title or delimiter == " " or text.may_hold("\x1a") or b'  "' in text.tail
    # Padding would hide an unclosed quote.
    padded = not quoted and any(0 < len(row) < width for row in (*sample.head[found.skip :], *sample.tail))
    sql, n_stray = read_call(file, delimiter, found.skip, _texts(width), padded), 0
    swallows = _swallows_rows(delimiter, width) if quoted and 1 < width < 100 else False
    trial = STEPS.trial_scan(sql, is_header(found.header), swallows).sql
    with suppress(duckdb.Error):
        for repeats, n_stray, n_rows in () if is_odd else try_out(job, trial):
            # Stray quotes are rare. Where many cells have several lines, that is how the file writes them.
            if not 0 < n_stray <= max(n_rows / 20, n_rows > 8):
                return Scan(sql, width, repeats)
    require_live(job, f"{file.name}, whose quotes, line ends or row lengths are irregular")
    # Tab-separated text seldom has quoting, and its stray quotes are inches or the like.
    if has_inches := n_stray > 0 and delimiter == "\t":
        job.summary.note(f"Read the quotes in {file.name} as text, since they would join whole rows.")
    copy = File(scratch_path(job), file.name)
    try:
        width = _rewrite(file, copy, delimiter, found, ragged=ragged, has_inches=has_inches)
        sql = read_call(copy, ",", 0, _texts(width), padded=True, parallel=False)
        return Scan(sql, width, try_out(job, STEPS.trial_scan(sql, is_header(found.header), False).sql)[0][0])
    except (csv.Error, duckdb.Error) as error:
        raise LiftsqlError(f"{file.name} can't be read as delimited text: {first_line(error)}.") from None


def _texts(width: int) -> dict[str, str]:
    return {cell(place).text(): "VARCHAR" for place in range(width)}


def _swallows_rows(delimiter: str, width: int) -> Sql:
    """True if a quoted cell holds the rest of its row, any whole rows, and the start of another."""
    part = rf"[^\n{delimiter}]*"
    lines = [rf"{part}(?:[{delimiter}]{part}){{{n}}}" for n in range(width)]
    patterns = (rf"{lines[-1 - n]}(?:\n{lines[-1]})*\n{start}" for n, start in enumerate(lines))
    return join((STEPS.swallows_rows(cell(n), one).sql for n, one in enumerate(patterns)), " OR ")


def _rewrite(
    file: File, copy: File, delimiter: str, found: Outline, *, ragged: bool, has_inches: bool
) -> int:
    """Write the rows below the header as strict CSV, and give their width."""
    width, end = len(found.header), 0
    totals = list(map(filled, found.totals))
    # Databases write a quote inside a cell as \".
    escaped = re.compile(r"(?!)" if has_inches else rf'\\"(?![{delimiter}\r\n]|$)')
    with file.open() as stream, copy.path.open("w", encoding="utf-8", newline="") as target:
        lines = (escaped.sub('""', line) for line in io.TextIOWrapper(stream, "utf-8-sig"))  # type: ignore[type-var]
        rows = csv.reader(
            lines, delimiter=delimiter, skipinitialspace=True, quotechar=None if has_inches else '"'
        )
        writer = csv.writer(target, lineterminator="\n", quoting=csv.QUOTE_ALL)
        for _ in islice(rows, found.skip):
            end = rows.line_num
        for row in rows:
            if rows.line_num > end + 1 and any("\n" in c and c.count(delimiter) >= width - 1 for c in row):
                raise LiftsqlError(
                    f"Line {end + 1:,} of {file.name} opens a quote that it doesn't close. "
                    'Close it, and write a quote inside a cell as "".'
                )
            if len(row) > width and ragged:
                width = len(row)
            elif len(row) > width and filled(row[width:]) and filled(row) not in totals:
                raise LiftsqlError(
                    f"Line {end + 1:,} of {file.name} has more cells than the {width} of its "
                    f"{'header' if filled(found.header) else 'first row'}: {delimiter.join(row)[:120]!r}. "
                    f"Put quotes around cells that hold {delimiter!r}; "
                    "if each line lists a basket's items, give --layout baskets."
                )
            writer.writerows([row[:width]] if row else ())
            end = rows.line_num
    return width
