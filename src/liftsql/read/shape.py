"""What the first rows of a table show about its columns."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import groupby

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.sql import bind, identifier, join
from liftsql.query.steps import Steps
from liftsql.read.cells import NO_ID, key_value
from liftsql.read.grid import DATE, NO, YES, roam
from liftsql.read.kinds import Kind, kind_of
from liftsql.read.numbers import PLACEHOLDERS
from liftsql.read.table import Table
from liftsql.wording import harmless

STEPS = Steps("read/keys")
_ROWS = 2000
_CELLS = 60_000
_NUMBER = re.compile(r"-?\d+([.,]\d+)?([eE]-\d+)?")
# A word in a cell, other than one for pieces or the exponent of 6E+00.
_UNIT = re.compile(r"(?i)(?<![a-z])(?!pcs|stk|x|e[-+]\d)[a-z]")
_MARKS = ("\n", "|", ";", ",", " + ", " / ")


class Shape:
    """Reads its sample only when a question needs it."""

    def __init__(self, job: Job, table: Table, columns: Iterable[str] | None = None) -> None:
        self.job, self.table = job, table
        self._names = list(table.columns if columns is None else columns)
        # For questions that go through the whole table, and may come up twice.
        self.ask = cache(job.rows)

    @property
    def n_rows(self) -> int:
        return len(self.cells(self._names[0]))

    def kind(self, column: str) -> Kind:
        return kind_of(self.table.columns.get(column, ""))

    def rows(self, columns: Sequence[str]) -> list[list[str]]:
        """The cells of each row that say something."""
        rows = zip(*map(self.cells, columns), strict=True)
        return [[cell for cell in row if cell and cell not in NO_ID] for row in rows]

    def n_distinct(self, column: str) -> int:
        return len(set(self.values(column)))

    def cells(self, column: str) -> list[str]:
        return self._sample[column]

    def values(self, column: str) -> list[str]:
        """The cells that say something."""
        return [cell for cell in self.cells(column) if cell and cell not in NO_ID]

    def numbers(self, column: str) -> list[float] | None:
        """None unless all that the column holds is numbers."""
        cells = [cell for cell in self.cells(column) if cell.lower() not in (*PLACEHOLDERS, "?")]
        return [float(c.replace(",", ".")) for c in cells] if all(map(_NUMBER.fullmatch, cells)) else None

    def groups(self, keys: Sequence[str], column: str) -> list[list[str]]:
        """The cells of a column, for each value of a key."""
        found = defaultdict(list)
        for cell, *key in zip(self.cells(column), *map(self.cells, keys), strict=True):
            if all(key):
                found[tuple(key)].append(cell)
        return list(found.values())

    def runs(self, keys: Sequence[str], column: str) -> list[list[str]]:
        """The cells of a column, for each run of rows that share a key."""
        rows = zip(self.cells(column), *map(self.cells, keys), strict=True)
        return [[row[0] for row in run] for key, run in groupby(rows, lambda row: row[1:]) if all(key)]

    def filled_counts(self, columns: Sequence[str]) -> dict[str, int]:
        """In the whole table."""
        cells = (key_value(self.job, self.table, name)[0] for name in columns)
        counts = (bind(f"count(nullif(CAST($c AS VARCHAR), '')) AS n{n}", c=c) for n, c in enumerate(cells))
        seen = self.job.row(bind("SELECT $counts FROM $rows AS t", counts=join(counts), rows=self.table.step))
        return dict(zip(columns, seen.values(), strict=True))

    def disagreement(self, key: str, column: str) -> float:
        """Of the key's values that recur, the share that go with several values of the column."""
        recurring = [set(cells) - {""} for cells in self.groups([key], column) if len(cells) > 1]
        return sum(len(cells) > 1 for cells in recurring) / max(len(recurring), 1)

    def is_unique(self, column: str) -> bool:
        return self.n_distinct(column) == len(self.values(column))

    def is_row_key(self, column: str) -> bool:
        """Unique in the whole table, which may be sorted by another column."""
        repeats = STEPS.repeats(self.table.step, identifier(column))
        return self.is_unique(column) and not self.ask(repeats.sql)[0]["n_repeats"]

    def is_row_id(self, column: str, share: float = 1) -> bool:
        return self.n_distinct(column) >= share * self.n_rows and not self.is_flag(column)

    def is_filled(self, column: str, share: float = 0.95) -> bool:
        return len(self.values(column)) >= share * self.n_rows

    def is_date(self, column: str) -> bool:
        cells = self.values(column)
        return self.kind(column) == "date" or (bool(cells) and all(map(DATE.fullmatch, cells)))

    def holds_amounts(self, column: str) -> bool:
        """Unlike sizes such as `500 g`."""
        cells = self.values(column)
        return 5 * sum(bool(_UNIT.search(cell)) for cell in cells) < len(cells)

    def varies(self, keys: Sequence[str], column: str) -> bool:
        """Whether the rows of a basket seldom repeat a value, as with its items."""
        groups = self.groups(keys, column)
        return sum(len(set(cells)) - 1 for cells in groups) > 0.6 * sum(len(cells) - 1 for cells in groups)

    def clumps(self, column: str) -> bool:
        """Whether rows have the value of the row above far more often than chance would have it."""
        cells = self.values(column)
        changes_by_chance = sum(n * (1 - n / len(cells)) for n in Counter(cells).values())
        return len(list(groupby(cells))) - 1 < 0.77 * changes_by_chance

    def comes_back(self, key: str, item: str) -> bool:
        """Whether an id's runs of rows differ and yet share many items, as parts of one basket don't."""
        runs = zip(self.runs([key], key), self.runs([key], item), strict=True)
        parts = {(ids[0], frozenset(items)) for ids, items in runs}
        lines = [(one, item) for one, items in parts for item in items]
        return self.clumps(key) and len(set(lines)) < 0.85 * len(lines)

    def steady_in_runs(self, key: str) -> list[str]:
        """The other columns that keep their value through a key's runs of rows, the least varied first."""
        if not self.clumps(key):
            return []
        plain = [name for name in self._names if name != key and self.kind(name) not in ("list", "nested")]
        sizes = {name: [len(set(run) - {""}) for run in self.runs([key], name)] for name in plain}
        steady = [name for name in plain if 20 * sum(size != 1 for size in sizes[name]) <= len(sizes[name])]
        return sorted(steady, key=lambda name: (not self.is_date(name), self.n_distinct(name)))

    def heads_its_lines(self, column: str) -> bool:
        """Whether each value stands once, on the first of its lines, as in a pivot table."""
        cells = self.cells(column)
        return bool(cells and cells[0]) and cells.count("") > 2 and self.is_unique(column)

    def is_on_first_lines(self, keys: Sequence[str], column: str, least: int = 2) -> bool:
        """Whether only a basket's first line fills this column, and at least `least` baskets show that."""
        longer = [cells for cells in self.runs(keys, column) if len(cells) > 1]
        return not any(any(cells[1:]) for cells in longer) and sum(bool(c[0]) for c in longer) >= least

    def comes_in_runs(self, column: str) -> bool:
        """Each value makes one run of rows, and some runs are longer than a row."""
        cells = self.values(column)
        return 1 < len(list(groupby(cells))) == len(set(cells)) < len(cells)

    def is_line_number(self, column: str, baskets: Sequence[str]) -> bool:
        """Nearly every basket counts through the same numbers from the start, as in 10, 20, 30."""
        if not baskets or not all(cell.isdecimal() for cell in self.values(column)):
            return False
        steps = sorted(set(self.values(column)), key=int)
        groups = self.groups(baskets, column)
        counting = sum(set(cells) == set(steps[: len(cells)]) for cells in groups)
        return (
            len(groups) > 2
            and int((*steps, "2")[0]) in (0, 1, 10, 100, 1000, 10000)
            and counting >= 0.8 * len(groups)
        )

    def are_flags(self, columns: Sequence[str]) -> bool:
        kinds = set(map(self.kind, columns))
        if len(columns) < 2 or kinds == {"boolean"}:
            return len(columns) >= 2
        return all(map(self.is_flag, columns)) and any(
            cell.lower() in YES for column in columns for cell in self.cells(column)
        )

    def count_columns(self, columns: Sequence[str]) -> list[str]:
        """Those that hold counts and are often zero or blank, if together they are so more often than not."""
        held = {name: self.numbers(name) for name in columns}
        shares = {
            name: sum(map(bool, numbers)) / max(len(self.cells(name)), 1)
            for name, numbers in held.items()
            if numbers is not None
        }
        sparse = {name: share for name, share in shares.items() if share < 0.9}
        return list(sparse) if len(sparse) > 2 and 0 < sum(sparse.values()) <= 0.6 * len(sparse) else []

    def is_sum(self, column: str, others: Sequence[str]) -> bool:
        totals = [sum(self.numbers(name) or ()) for name in (column, *others)]
        return abs(2 * totals[0] - sum(totals)) < 1e-6 * totals[0]

    def share_items(self, columns: Sequence[str]) -> bool:
        """Whether the same names turn up in any of these columns, as items do and answers don't."""
        rows = self.rows(columns)
        has_gaps = any(len(row) < len(columns) for row in rows)
        may_list = has_gaps or all(self.numbers(name) is None for name in columns)
        cells = zip(*map(self.cells, columns), strict=True)
        packed = all(list(whole[: len(row)]) == row for whole, row in zip(cells, rows, strict=True))
        return len(columns) > 2 and may_list and packed and roam(rows, 0.5)

    def share_words(self, column: str, other: str) -> bool:
        """Whether a word of one column turns up in a different row of the other."""
        shared = set(self.values(column)) & set(self.values(other))
        return not all(map(str.isdigit, shared)) and self.cells(column) != self.cells(other)

    def is_category(self, column: str) -> bool:
        """A few values, like the answers to a survey."""
        return len(set(self.cells(column))) <= min(30, len(self.cells(column)) / 4)

    def is_measure(self, column: str) -> bool:
        """Numbers that take too many values to be categories, like an age or a price."""
        numbers = set(self.numbers(column) or ())
        return len(numbers) > (30 if all(map(float.is_integer, numbers)) else 10)

    def separator(self, column: str) -> str | None:
        """What lies between the items in a cell that lists several: `[` for a list in brackets."""
        cells = self.values(column)
        if cells and all(re.fullmatch(r"(?s)\[.*\]|\{.*\}|(c|set)?\(.*\)", cell) for cell in cells):
            return "["
        # The wrong mark cuts names in two and leaves neighbours joined, which makes more different parts.
        marks = [mark for mark in _MARKS if 20 * sum(mark in cell for cell in cells) >= len(cells)]
        marks = marks or [mark for mark in _MARKS[:4] if any(mark in cell for cell in cells)]
        if marks and cells:
            return min(marks, key=lambda mark: len(self._parts(column, mark)))
        return " " if all(re.fullmatch(r"[\d ]+", cell) for cell in cells) else None

    def lists_items(self, column: str) -> bool:
        """Whether the parts of the cells repeat more than the cells do, unlike `Milk, whole`."""
        mark = self.separator(column)
        if mark in (None, "["):
            return mark is not None
        parts, lists = self._parts(column, mark), set(self.values(column))
        return len(parts) < parts.total() and 5 * sum(mark in cell for cell in lists) >= len(lists)

    def question(self, doubt: str, advice: str) -> LiftsqlError:
        """An error that shows the first rows as they were read."""
        columns = [[harmless(cell)[:24] for cell in (n, *self.cells(n)[:3])] for n in self._names[:8]]
        padded = ([cell.ljust(max(map(len, cells))) for cell in cells] for cells in columns)
        more = " | ..." if len(self._names) > len(columns) else ""
        rows = [f"  {' | '.join(row)}{more}".rstrip() for row in zip(*padded, strict=True)]
        return LiftsqlError("\n".join([doubt, advice, "The first rows, as they were read:", *rows]))

    def _parts(self, column: str, mark: str) -> Counter[str]:
        return Counter(part.strip() for cell in set(self.values(column)) for part in cell.split(mark))

    def is_flag(self, column: str) -> bool:
        return {cell.lower() for cell in set(self.cells(column)[:500])} <= {*YES, *NO}

    @cached_property
    def _sample(self) -> dict[str, list[str]]:
        texts = join(bind("CAST($name AS VARCHAR) AS $name", name=identifier(name)) for name in self._names)
        most = min(_ROWS, max(100, _CELLS // len(self._names)))
        query = bind("SELECT $texts FROM $rows LIMIT $most", texts=texts, rows=self.table.step, most=most)
        with self.job.engine.tuned(preserve_insertion_order=True):
            rows = self.job.rows(query)
        return {name: [(row[name] or "").strip() for row in rows] for name in self._names}
