"""Open delimited files as a table of text."""

import re
from dataclasses import replace

import duckdb

from liftsql.errors import LiftsqlError, first_line
from liftsql.job import Job
from liftsql.query.sql import Sql, bind, identifier, join, raw
from liftsql.query.steps import Steps
from liftsql.read.grid import Outline, best_header, decimal_mark_shown, filled, note_outline, outline
from liftsql.read.paths import File
from liftsql.read.table import Reading, Table, basket_lists, require_live, try_out, unique_names
from liftsql.read.text.decoding import Text, decode, transcoded
from liftsql.read.text.dialect import Sample, sample
from liftsql.read.text.integers import open_integers
from liftsql.read.text.scan import cell, is_header, is_one_of, scan_table
from liftsql.wording import counted

STEPS = Steps("read/text")
_GUARD = re.compile(r"^'(?='*[-=+@\t\r])")


def open_text(job: Job, file: File, reading: Reading) -> Table:
    text = decode(job, file, reading)
    seen = sample(text, reading)
    is_fimi = seen.delimiter == " " or file.suffix == ".dat"
    is_open = reading.layout is None and reading.guess and not reading.names
    if is_fimi and is_open and not best_header(seen.head, reading)[0]:
        # Rows of numbers between spaces are baskets even when they are all as long, but two are a pair.
        pairs = all(len(row) in (0, 2) for row in seen.head)
        reading = reading if pairs else replace(reading, layout="baskets")
    found = outline(file.name, seen.head, seen.tail, reading)
    note_outline(job, file.name, found)
    if found.basket_per_line:
        return _open_baskets(job, text, seen, found)
    headers = [_GUARD.sub("", name) for name in found.header]
    if reading.transactions and (table := open_integers(job, text.file, seen, found, unique_names(headers))):
        return table
    scan = scan_table(job, text, seen, found, ragged=reading.layout == "baskets")
    names = unique_names([*headers, *[""] * (scan.width - len(headers))])
    unwanted = [is_one_of(list(found.totals), scan.width)] if found.totals else []
    if scan.repeated_headers:
        unwanted.append(is_header(found.header))
        job.summary.note(f"Skipped {counted(scan.repeated_headers, 'repeat')} of the header of {file.name}.")
    rows = STEPS.delimited_rows(
        columns=join(
            bind("$cell AS $name", cell=_unguarded(text, cell(place)), name=identifier(name))
            for place, name in enumerate(names)
        ),
        scan=scan.sql,
        unwanted=join(unwanted or [False], " OR "),
    )
    return Table(
        rows,
        dict.fromkeys(names, "VARCHAR"),
        typed_by_people=True,
        name=file.name,
        slow=True,
        headers={name: header for name, header in names.items() if name != header},
        decimal_mark=decimal_mark_shown(seen.head) or ("point" if seen.delimiter == "," else None),
        may_be_rounded=text.may_hold("+"),
        unpadded=text.is_ascii and not text.may_hold(' \t"\x1a'.replace(seen.delimiter, "")),
    )


def _unguarded(text: Text, value: Sql) -> Sql:
    return STEPS.unguarded_cell(cell=value).sql if text.may_hold("'=") else value


def _open_baskets(job: Job, text: Text, seen: Sample, found: Outline) -> Table:
    """Each line as a list, split in SQL: a table as wide as the longest basket would be mostly padding."""
    file = text.file

    def scan_of(file: File) -> Sql:
        scan = STEPS.read_whole_lines(path=file.pattern, compression=file.compression, skip=found.skip).sql
        quoted = rf'(^|[{seen.delimiter}]) *"([^"]|"")*'
        trial = STEPS.open_quote(scan, rf'{quoted}"( *([{seen.delimiter}]|$))', f"{quoted}$")
        if line := try_out(job, trial.sql)[0][0]:
            raise LiftsqlError(f"A line of {file.name} opens a quote that it doesn't close: {line[:80]!r}.")
        return scan

    try:
        scan = scan_of(file)
    except duckdb.Error:
        require_live(job, f"{file.name}, whose line ends are irregular")
        try:
            scan = scan_of(transcoded(job, file, "utf-8"))
        except duckdb.Error as error:
            raise LiftsqlError(f"{file.name} can't be read as text: {first_line(error)}.") from None
    between = " \t" if seen.delimiter == " " else seen.delimiter
    if text.may_hold('"'):
        pattern = rf' *"(?:[^"]|"")*"[^{between}]*|[^{between}]+'
        cells = STEPS.quoted_cells(text=raw("line"), pattern=pattern).sql
    else:
        line = raw("replace(line, chr(9), ' ')" if seen.delimiter == " " and text.may_hold("\t") else "line")
        cells = bind("string_split($line, $delimiter)", line=line, delimiter=seen.delimiter)
    totals = [filled(row) for row in found.totals]
    kept = (
        "NOT list_contains($totals, list_filter(list_transform(cells, lambda c: trim(c)), lambda c: c <> ''))"
    )
    rows = STEPS.basket_lines(
        scan=scan,
        cells=cells,
        item=_unguarded(text, raw("cell")),
        separators=between + " ",
        kept=bind(kept, totals=totals) if totals else True,
    )
    return basket_lists(rows, file.name, found.lead)
