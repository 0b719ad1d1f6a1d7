"""Find the table in the first and last rows of a text file or a sheet: its header, titles and totals."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.read.names import match_column
from liftsql.read.table import Reading
from liftsql.read.vocabulary import best_matches, roles_named
from liftsql.wording import counted, shortened

Row = Sequence[str]

_MOST_TITLE_ROWS = 50
_MOST_FOOT_ROWS = 12
_NUMBER = re.compile(r"[-+(]?\W?\d[\d.,' ]*\W{0,2}")
_TOTAL = re.compile(
    r"\W*((grand|sub|overall)\W?)?(totals?|sum|summe|gesamt\w*|totaal|totale|count)"
    r"(\W+(general|général|rows|records|lines|items|orders|sales|amount|quantity))?[\W\d]*",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"#\s.*|\W*(\d[\d,.]* (rows?|records?|lines?)\b|end of\b|page \d|(source|notes?|rows|records):"
    r"|(report )?(exported|generated|printed|created)(:| \d| (on|at|by|from|with)\b|$)).*",
    re.IGNORECASE | re.DOTALL,
)
_FLAGS = {"0", "1", "0.0", "1.0", "true", "false", ""}


@dataclass(frozen=True)
class Outline:
    """Where the data lies."""

    # The number of rows above the data, header and blank rows included.
    skip: int
    # Blank where a column has no name; empty for a headerless file with a basket to a line.
    header: Row
    titles: Sequence[Row]
    totals: Sequence[Row]

    @property
    def basket_per_line(self) -> bool:
        return not self.header


def tidy(cell: str) -> str:
    return cell.strip().strip("\ufeff\u200b\x1a").strip()


def filled(row: Row) -> list[str]:
    return [text for cell in row if (text := tidy(cell))]


def header_score(row: Row, reading: Reading) -> int:
    """Above zero if the row holds the columns that the user named, or those that shops usually have."""
    cells = [cell for cell in filled(row) if len(cell) < 100]
    named = sum(match_column(name, cells) is not None for name in reading.names)
    usual = roles_named(cells) if reading.transactions else 0
    return 2 * named + usual if len(cells) > 1 and (named or usual > 1) else 0


def best_header(rows: Sequence[Row], reading: Reading) -> tuple[int, int]:
    """The highest `header_score` near the top, and the first row that has it."""
    scores = [header_score(row, reading) for row in rows[:_MOST_TITLE_ROWS]] or [0]
    return max(scores), scores.index(max(scores))


def outline(name: str, head: Sequence[Row], tail: Sequence[Row], reading: Reading) -> Outline:
    """`head` and `tail` are the first and last rows. They overlap in a short file."""
    if not any(map(filled, head)):
        raise LiftsqlError(f"{name} is empty.")
    score, start = best_header(head, reading)
    if not score and reading.transactions and _has_basket_per_line(head, reading):
        start = _first_basket(head)
        return Outline(start, (), _titles(head, start), _totals(head[start:], tail, None))
    if not score:
        start = _first_wide_row(head)
    body = [row for row in head[start + 1 :] if filled(row)]
    if score or not reading.transactions or not _is_data(head[start], body):
        header, skip = [tidy(cell) for cell in head[start]], start + 1
    else:
        header, skip = [""] * len(head[start]), start
    totals = _totals(head[skip:], tail, header) if reading.transactions else []
    return Outline(skip, header, _titles(head, start), totals)


def note_outline(job: Job, name: str, found: Outline) -> None:
    for rows, where, fact in ((found.titles, "top", "title_rows"), (found.totals, "foot", "total_rows")):
        if rows:
            example = shortened(" ".join(filled(rows[0])))
            job.summary.note(
                f"Skipped {counted(len(rows), 'row')} at the {where} of {name}: {example}.",
                **{fact: len(rows)},
            )
    for header, count in Counter(filled(found.header)).items():
        if count > 1:
            job.summary.note(f"{name} has {count} columns called {header!r}; the second is '{header}_2'.")
    if found.header and not filled(found.header):
        job.summary.note(f"{name} has no header, so its columns are column1, column2 and so on.")


def decimal_mark_shown(rows: Sequence[Row]) -> str | None:
    """The decimal mark, if the numbers in these rows agree on one."""
    cells = "\n".join("\n".join(row) for row in rows)
    marks = set(re.findall(r"^\W{0,2}\d+([.,])\d{1,2}[^\w\n]{0,2}$", cells, re.MULTILINE))
    return {".": "point", ",": "comma"}[marks.pop()] if len(marks) == 1 else None


def _titles(head: Sequence[Row], start: int) -> list[Row]:
    return [row for row in head[:start] if filled(row)]


def _first_wide_row(head: Sequence[Row]) -> int:
    """The first row that is about as full as those below it. A header may leave its corner blank."""
    sizes = [len(filled(row)) for row in head]
    usual = Counter(size for size in reversed(sizes) if size).most_common(1)[0][0]
    needed = usual if usual <= 2 else max(2, usual // 2 + 1)
    wide = [place for place, size in enumerate(sizes) if size >= needed]
    start = wide[0]
    if usual == 2 and start and len(head[start - 1]) == 2 and not head[start - 1][0] and sizes[start - 1]:
        return start - 1
    # A few lines such as "Store,Leeds", then a gap, and then a table that is wider.
    gap = next((place for place in range(start, min(start + 8, wide[-1])) if not sizes[place]), None)
    if gap is not None and max(sizes[:gap]) < usual and len(wide) > 2 * gap:
        return next(place for place in wide if place > gap)
    return start


def _is_data(first: Row, body: Sequence[Row]) -> bool:
    """Whether the first row is like those below, as a header isn't."""
    cells = [tidy(cell) for cell in first]
    if not body or best_matches("basket", cells) or best_matches("item", cells):
        return False
    columns = [{tidy(row[place]) for row in body if place < len(row)} for place in range(len(cells))]
    flags = [
        cell for cell, column in zip(cells, columns, strict=True) if {v.lower() for v in column} <= _FLAGS
    ]
    if len(flags) >= max(2, len(cells) - 1):
        return len(set(flags)) < len(flags) and all(cell.lower() in _FLAGS for cell in flags)
    numeric = [
        bool(_NUMBER.fullmatch(cell))
        for cell, column in zip(cells, columns, strict=True)
        if column - {""} and all(_NUMBER.fullmatch(value) for value in column - {""})
    ]
    if numeric:
        return all(numeric)
    recurring = sum(bool(cell) and cell in column for cell, column in zip(cells, columns, strict=True))
    return 2 * recurring >= len(cells)


def _has_basket_per_line(head: Sequence[Row], reading: Reading) -> bool:
    if reading.layout not in (None, "baskets") or (reading.layout is None and not reading.guess):
        return False
    rows = [cells for row in head[_first_basket(head) :] if (cells := filled(row))]
    below = {cell.casefold() for row in rows[1:] for cell in row}
    recurs = any(cell.casefold() in below for cell in rows[0])
    named = any(best_matches(role, rows[0]) for role in ("basket", "item", "row id", "numbered item"))
    if (named and not recurs) or reading.names:
        return False
    if reading.layout == "baskets":
        return True
    # Ragged rows with no holes, in which the same items turn up in any position.
    packed = all(all(map(tidy, row[: len(filled(row))])) for row in head)
    firsts = {row[0] for row in rows}
    roaming = sum(any(cell in firsts for cell in row[1:]) for row in rows)
    distinct = sum(len(set(row)) == len(row) for row in rows)
    sizes = Counter(map(len, rows))
    ragged = len(sizes) > 2 or (len(sizes) == 2 and 20 * min(sizes.values()) >= len(rows))
    return packed and ragged and recurs and 20 * roaming >= len(rows) and 2 * distinct > len(rows)


def _first_basket(head: Sequence[Row]) -> int:
    """Past comment lines, and past a short title that a blank line sets apart and that names no item."""
    rows = [filled(row) for row in head]
    counts = Counter(cell for row in rows for cell in row)
    start = 0
    for place, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        if not any(rows[place + 1 :]) or any(counts[cell] > 1 for cell in row):
            break
        if (not row and place < 6) or (row and place == start and _REMARK.fullmatch(row[0])):
            start = place + 1
    # Where every item is rare, a first basket looks no different from a title.
    below = [cell for row in rows[start:] for cell in row]
    return start if 2 * len(set(below)) <= len(below) or not any(rows[:start]) else 0


def _totals(body: Sequence[Row], tail: Sequence[Row], header: Row | None) -> list[Row]:
    """The last rows, as far up as they are totals or remarks. A product may be called Total, too."""
    rows = [row for row in tail if filled(row)]
    ending = rows[-_MOST_FOOT_ROWS:]
    keys = [] if header is None else best_matches("basket", header)
    totals: list[Row] = []
    for row in reversed(ending):
        cells = filled(row)
        worded = _TOTAL.fullmatch(cells[0]) and all(
            _NUMBER.fullmatch(cell) or _TOTAL.fullmatch(cell) or _REMARK.fullmatch(cell) for cell in cells[1:]
        )
        if not worded and not (_REMARK.fullmatch(cells[0]) and (len(cells) <= 2 or cells[0][0] == "#")):
            break
        seen = (other for other in (*body, *rows) if other != row and other not in ending[-len(totals) - 1 :])
        place = next(place for place, cell in enumerate(row) if tidy(cell))
        in_basket_column = header is not None and place < len(header) and header[place] in keys
        if not in_basket_column and (
            any(cells[0] in other for other in seen) or _joins_basket(row, rows, header, keys)
        ):
            break
        totals.insert(0, row)
    return totals


def _joins_basket(row: Row, rows: Sequence[Row], header: Row | None, keys: Sequence[str]) -> bool:
    """Whether the row carries a basket id, which a total doesn't."""
    if header is None or not keys:
        return False
    place = list(header).index(keys[0])
    return (
        place < len(row)
        and bool(tidy(row[place]))
        and any(other != row and list(other[place : place + 1]) == [row[place]] for other in rows)
    )
