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
_ORANGE = r"(d|c|s|t|discrete|continuous|string|time|basket)"
_UNREAD = {
    r"\s*<(!doctype|html|\?xml|table)": "a web page or XML. Export the data as CSV or xlsx",
    r"(%.*\n|\s)*@relation\s": "in Weka's ARFF format, which isn't read. Save it from Weka as CSV",
    r"([@#%].*\n)*(<\d+> )?\d[\d ]* -1 .*-2\s": "a file of SPMF's sequences, which liftsql doesn't read. "
    "Write each basket on a line of its own",
    r"([@#%].*\n)*\d+( \d+)+:\d+:\d+ \d|([@#%].*\n)*\d+:(\d+):\4\s+\d+( \d+)*:": "a file of SPMF's "
    "utilities, which liftsql doesn't read. Keep what stands before each line's first colon",
    rf".*\t.*\n(?=(.*\t)?(discrete|continuous|[dc]\t[dc])\s)({_ORANGE}|[^\t\n]* [^\t\n]*)?\t.*\n"
    r"(\t|class|meta|ignore|weight|[cmiw]\b| )*\r?\n": "one of Orange's tab files, which aren't read. "
    "Remove the second and third rows, which give the columns' types",
}
# Lines above the data that say nothing of its delimiter. SPMF begins its own with @.
_COMMENTS = re.compile(r"(?:(?:#(?:[ #=-].*)?|@[A-Z_]+(?:=.*)?)?\r?\n)*")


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
    for pattern, what in _UNREAD.items():
        if re.match(pattern, top, re.IGNORECASE):
            raise LiftsqlError(f"{text.file.name} is {what}.")
    declared = _DECLARED.match(top)
    delimiter = declared[1] if declared and declared[1] in _DELIMITERS else _delimiter(top, text, reading)
    head = _rows(top, delimiter, _HEAD_ROWS)
    comments = _COMMENTS.match(top)[0]  # type: ignore[index]
    if comments.strip() and not declared and not best_header(head[: comments.count("\n")], reading)[0]:
        top = top[len(comments) :]
        delimiter = _delimiter(top, text, reading)
        head = [*([[]] * comments.count("\n")), *_rows(top, delimiter, _HEAD_ROWS)]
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
    words = [word for line in set(lines) for word in line.split()]
    # A name of several words brings words of its own, and a basket's items come back in other baskets.
    recur = len(words) >= 2 * len(set(words)) and len(set(lines)) > 2 and 2 * len(set(lines)) > len(lines)
    spoken = (reading.layout == "baskets" or recur) and text.file.suffix not in (".csv", ".tsv")
    return " " if by_spaces or spoken else best
