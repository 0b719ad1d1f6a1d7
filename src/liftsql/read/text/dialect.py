"""Tell how a text file separates its cells, from its first lines."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from liftsql.errors import LiftsqlError
from liftsql.read.grid import Row, best_header, filled
from liftsql.read.table import Reading
from liftsql.read.text.decoding import Text

# On a tie the first wins: a comma may be a decimal mark, and the others are seldom in a name.
_DELIMITERS = "\t;|,"
_HEAD_BYTES = 1 << 18
_HEAD_ROWS = 300
_DECLARED = re.compile(r'"?sep=(.)"?[^\w\r\n]*[\r\n]')


@dataclass(frozen=True)
class Sample:
    delimiter: str
    head: list[Row]
    tail: list[Row]


def sample(text: Text, reading: Reading) -> Sample:
    start = text.file.start(_HEAD_BYTES)
    whole = len(start) < _HEAD_BYTES
    if not whole:
        with text.file.open() as stream:
            start = stream.read(_HEAD_BYTES) + stream.readline(1 << 24)
    top = start.decode("utf-8-sig", errors="ignore")
    if re.match(r"\s*<(!doctype|html|\?xml|table)", top, re.IGNORECASE):
        raise LiftsqlError(f"{text.file.name} is a web page or XML. Export the data as CSV or xlsx.")
    declared = _DECLARED.match(top)
    delimiter = declared[1] if declared and declared[1] in _DELIMITERS else _delimiter(top, text, reading)
    head = _rows(top, delimiter, _HEAD_ROWS)
    if declared:
        head[0] = []
    lines = io.StringIO(text.tail.decode("utf-8", errors="ignore"), newline="").readlines()
    # Each line alone, because the tail may begin inside a quoted cell.
    tail = [row for line in lines[1:][-_HEAD_ROWS:] for row in _rows(line, delimiter, 1)]
    return Sample(delimiter, head, tail)


def _rows(text: str, delimiter: str, most: int) -> list[Row]:
    if delimiter == " " and '"' not in text:
        return [line.split() for line in islice(io.StringIO(text, newline=""), most)]
    rows: list[Row] = []
    try:
        rows.extend(
            islice(
                csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True), most
            )
        )
    except csv.Error:
        # An unclosed quote. The scan of the whole file reports it, with its line.
        rows.append(["?"])
    return rows


def _delimiter(top: str, text: Text, reading: Reading) -> str:
    def merit(delimiter: str) -> tuple[int, float, float]:
        rows = [row for row in _rows(top, delimiter, _HEAD_ROWS) if filled(row)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return best_header(rows, reading)[0], widths.total(), max(widths.values(), default=0)

    merits = {delimiter: merit(delimiter) for delimiter in _DELIMITERS if delimiter in top}
    best = max(merits, key=merits.__getitem__, default=",")
    lines = top.splitlines()[:_HEAD_ROWS]
    numbers = sum(bool(re.fullmatch(r"[\d ]*\d +\d[\d ]*", line)) for line in lines)
    named, split, _ = merits.get(best, (0, 0, 0))
    if named or split > numbers or not reading.transactions:
        return best
    # Spaces separate items only where they can't be part of a name.
    by_spaces = 2 * numbers > len(lines) or text.file.suffix == ".dat" or (" " in top and merit(" ")[0])
    spoken = reading.layout == "baskets" and text.file.suffix not in (".csv", ".tsv")
    return " " if by_spaces or spoken else best
