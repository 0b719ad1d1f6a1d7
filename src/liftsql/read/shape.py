"""What the first rows of a table show about its layout."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from liftsql.job import Job
from liftsql.query.sql import bind, identifier, join
from liftsql.read.kinds import kind_of
from liftsql.read.table import Table

YES = ("1", "1.0", "true", "t", "yes", "y", "x")
NO = ("0", "0.0", "false", "f", "no", "n", "?", "", "nan", "na")
SEPARATORS = "|;,"
_ROWS = 500


class Shape:
    """Reads its sample only when a question needs it."""

    def __init__(self, job: Job, table: Table) -> None:
        self._job, self._table = job, table

    def cells(self, column: str) -> list[str]:
        return self._sample[column]

    def are_flags(self, columns: Sequence[str]) -> bool:
        kinds = {kind_of(self._table.columns[column]) for column in columns}
        if len(columns) < 2 or kinds == {"boolean"}:
            return len(columns) >= 2
        if kinds & {"date", "list", "nested"}:
            return False
        seen = {cell.lower() for column in columns for cell in self.cells(column)}
        return seen <= {*YES, *NO} and not seen.isdisjoint(YES)

    def are_categories(self, columns: Sequence[str]) -> bool:
        """Several columns of a few values each, like the answers to a survey."""
        counts = [(len(set(self.cells(column))), len(self.cells(column))) for column in columns]
        return len(counts) > 2 and all(
            rows >= 20 and distinct <= min(30, rows / 4) for distinct, rows in counts
        )

    def is_unique(self, column: str) -> bool:
        return len(set(self.cells(column))) == len(self.cells(column))

    def is_row_id(self, column: str, least_rows: int) -> bool:
        cells = self.cells(column)
        return (
            len(cells) >= least_rows
            and self.is_unique(column)
            and not {c.lower() for c in cells} <= {*YES, *NO}
        )

    def is_key(self, column: str) -> bool:
        """Unique in all rows: the first of a file that is sorted by item have a basket each, too."""
        query = "SELECT count($name) = count(DISTINCT $name) AS is_key FROM $rows"
        return bool(self._job.rows(bind(query, name=identifier(column), rows=self._table.step))[0]["is_key"])

    def is_basket_then_item(self, first: str, second: str) -> bool:
        """Each value of the first makes one run of rows, and values of the second come back in other runs."""
        baskets, items = self.cells(first), self.cells(second)
        runs, item_runs = len(list(groupby(baskets))), len(list(groupby(items)))
        # Pairs of items share their words, as a basket and an item don't.
        shares_words = any(cell and not cell.isdigit() for cell in set(baskets) & set(items))
        return (
            1 < runs == len(set(baskets)) < len(baskets) and item_runs > len(set(items)) and not shares_words
        )

    def separator(self, column: str) -> str | None:
        """What lies between the items in a cell that lists several: `[` for a list in brackets."""
        cells = [cell for cell in self.cells(column) if cell]
        if cells and all(cell.startswith("[") and cell.endswith("]") for cell in cells):
            return "["
        counts = {mark: sum(mark in cell for cell in cells) for mark in SEPARATORS}
        best = max(counts, key=counts.__getitem__)
        if counts[best]:
            return best
        return " " if all(re.fullmatch(r"[\d ]+", cell) for cell in cells) else None

    def lists_items(self, column: str) -> bool:
        """Whether the parts of the cells repeat more than the cells do, unlike `Milk, whole`."""
        mark = self.separator(column)
        if mark in (None, "["):
            return mark is not None
        lists = {cell for cell in self.cells(column) if cell}
        parts = [part.strip() for cell in lists for part in cell.split(mark)]
        return len(set(parts)) < len(parts) and 5 * sum(mark in cell for cell in lists) >= len(lists)

    @cached_property
    def _sample(self) -> dict[str, list[str]]:
        names = list(self._table.columns)
        texts = join(bind("CAST($name AS VARCHAR) AS $name", name=identifier(name)) for name in names)
        query = bind("SELECT $texts FROM $rows LIMIT $most", texts=texts, rows=self._table.step, most=_ROWS)
        with self._job.engine.tuned(preserve_insertion_order=True):
            rows = self._job.rows(query)
        return {name: [(row[name] or "").strip() for row in rows] for name in names}
