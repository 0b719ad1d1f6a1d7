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
TOTAL = re.compile(
    r"\W*((grand|sub|overall)\W?)?(totals?|all(?=$)|sum|summe|gesamt\w*|totaal|totale|count)"
    r"(\W+(general|général|rows|records|lines|items|orders|sales|amount|quantity))?[\W\d]*",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"#\s.*|\W*(\d[\d,.]* (rows?|records?|lines?)\b|end of\b|page \d|(source|notes?|rows|records):"
    r"|(report )?(exported|generated|printed|created)(:| \d| (on|at|by|from|with)\b|$)).*",
    re.IGNORECASE | re.DOTALL,
)
DATE = re.compile(r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/. ](\d\d?|\w{3})[-/. ](\d\d){1,2})([ T,].*)?")
_FLAGS = {"0", "1", "0.0", "1.0", "true", "false", ""}
YES = ("1", "1.0", "true", "t", "yes", "y", "x")
NO = ("0", "0.0", "false", "f", "no", "n", "?", "-", "", "nan", "na")


@dataclass(frozen=True)
class Outline:
    """Where the data lies."""

    # The number of rows above the data, header and blank rows included.
    skip: int
    # Blank where a column has no name; empty for a headerless file with a basket to a line.
    header: Row
    titles: Sequence[Row]
    totals: Sequence[Row]
    # What stands before the items on each line, if anything does: "basket" for an id, or "date".
    lead: str | None = None

    @property
    def basket_per_line(self) -> bool:
        return not self.header


def tidy(cell: str) -> str:
    return cell.strip().strip("\ufeff\u200b\x1a").strip()


def filled(row: Row) -> list[str]:
    tidied = {cell: tidy(cell) for cell in set(row)}
    return list(filter(None, map(tidied.get, row)))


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
    if not score and reading.transactions and (lines := _basket_lines(head, reading)):
        start, lead = lines
        return Outline(start, (), _titles(head, start), _totals(head[start:], tail, None), lead)
    if not score:
        start = _first_wide_row(head)
    body = [row for row in head[start + 1 :] if filled(row)]
    if score or not reading.transactions or not _is_data(head[start], body):
        header, skip = [tidy(cell) for cell in head[start]], start + 1
    else:
        header, skip = [""] * len(head[start]), start
    totals = _totals(head[skip:], tail, header) if reading.transactions else []
    titles = _titles(head, start)
    # Web analytics put the grand total first.
    if reading.transactions and skip < len(head) and _is_leading_total(head[skip], header):
        titles, skip = [*titles, head[skip]], skip + 1
    return Outline(skip, header, titles, totals)


def roam(rows: Sequence[Row], share: float) -> bool:
    """Whether cells are items: that share of them turn up in other places too, and seldom twice in a row."""
    places = Counter(cell for cell, _ in {(cell, n) for row in rows for n, cell in enumerate(row)})
    roaming = sum(places[cell] > 1 for row in rows for cell in row)
    longer = [row for row in rows if len(row) > 1]
    distinct = sum(len(set(row)) == len(row) for row in longer)
    return roaming > share * sum(map(len, rows)) and distinct > (0.5 + 0.7 * share) * len(longer)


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


def _is_leading_total(row: Row, header: Row) -> bool:
    words = [cell for cell in filled(row) if not _NUMBER.fullmatch(cell)]
    is_apart = len(row) > len(header) or (len(row) > 2 and not tidy(row[0]))
    return is_apart and len(words) == 1 and bool(TOTAL.fullmatch(words[0]))


def _titles(head: Sequence[Row], start: int) -> list[Row]:
    return [row for row in head[:start] if filled(row)]


def _first_wide_row(head: Sequence[Row]) -> int:
    """The first row that is about as full as those below it. A header may leave its corner blank."""
    sizes = [len(filled(row)) for row in head]
    usual = Counter(size for size in reversed(sizes) if size).most_common(1)[0][0]
    needed = usual if usual <= 2 else max(2, usual // 2 + 1)
    # Above sparse rows, as in a pivot table, the header is far fuller than any title.
    needed = max(needed, max(sizes[:6]) // 3 + 1)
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
    # A cell may list several items.
    below = {part.strip() for cell in set().union(*columns) for part in re.split("[,;|]", cell)} - {""}
    recurring = sum({part.strip() for part in re.split("[,;|]", cell)} <= below for cell in cells)
    return 2 * recurring >= len(cells)


def _basket_lines(head: Sequence[Row], reading: Reading) -> tuple[int, str | None] | None:
    """If each line lists a basket's items: the first such row, and the `lead` of each."""
    if reading.layout not in (None, "baskets") or (reading.layout is None and not reading.guess):
        return None
    start = next(place for place in range(_first_basket(head), len(head)) if filled(head[place]))
    top, *rest = [cells for row in head[start:] if (cells := filled(row))]
    below = Counter(cell.casefold() for row in rest for cell in row)
    is_keyed = len(rest) > 8 and all(below[row[0].casefold()] == 1 for row in rest)
    is_keyed &= 3 * (len(below) - len(rest)) < 2 * (below.total() - len(rest))
    is_dated = bool(rest) and all(DATE.fullmatch(row[0]) for row in rest)
    lead = "date" if is_dated else "basket" if is_keyed else None
    is_keyed = lead is not None
    recurs = any(cell.casefold() in below for cell in top)
    roles = ("basket", "item", "row id", "numbered item", "item list")
    named = not recurs and any(best_matches(role, top) for role in roles)
    # The header that pandas gives a list of lists.
    numbered = len(top) > 2 and top == [str(n) for n in range(len(top))] and not recurs
    widest = max(map(len, rest), default=0)
    is_caption = named and len(top) <= 1 + is_keyed and widest > len(top) + (not is_keyed and len(rest) < 9)
    if reading.names or (named and not is_caption):
        return None
    if numbered and len(head[start]) > len(top):
        return None
    rows = [row[is_keyed:] for row in (rest if numbered or is_caption else [top, *rest])]
    # Ragged rows with no holes, in which the same items turn up in any place.
    packed = all(all(map(tidy, row[: len(filled(row))])) for row in head[start + 1 :])
    sizes = Counter(map(len, rows))
    ragged = len(sizes) > 2 or (len(sizes) == 2 and 20 * min(sizes.values()) >= len(rows))
    has_header = not (recurs or numbered or is_caption) and len(top) >= widest
    shares = roam(rows, 0.05) or below.keys() <= {cell.casefold() for cell in top}
    if reading.layout == "baskets" or (packed and ragged and shares and not has_header):
        return start + (numbered or is_caption or (has_header and len(rest) > 20 > len(below) / 9)), lead
    return None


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
        worded = TOTAL.fullmatch(cells[0]) and all(
            _NUMBER.fullmatch(cell) or TOTAL.fullmatch(cell) or _REMARK.fullmatch(cell) for cell in cells[1:]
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
    """Whether the row carries the id of a basket above it, or the next one, which a total doesn't."""
    place = list(header).index(keys[0]) if header and keys else len(row)
    own = tidy(row[place]) if place < len(row) else ""
    ids = {tidy(other[place]) for other in rows if other != row and place < len(other)}
    return bool(own) and (own in ids or (own.isdecimal() and str(int(own) - 1) in ids))
