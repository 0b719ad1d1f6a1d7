"""Fetch the first rows of a result, and pass them to its view."""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any, TextIO

from rich import box
from rich.console import Console
from rich.table import Table

from liftsql.analyses.result import Document, Result
from liftsql.job import Job
from liftsql.query.sql import bind, join, raw
from liftsql.wording import counted, harmless, number
from liftsql.write.sentences import percents

FIRST_ROWS = 20
MOST_ROWS = 1000
SHARES = {"support", "confidence", "expected_confidence", "confidence_before", "confidence_after"}


@dataclass(frozen=True)
class Preview:
    result: Result
    # With the hidden columns too, under the names that they have in `result.rows`.
    rows: list[dict[str, Any]]
    total: int
    tallies: Mapping[str, Any]

    @property
    def segment_column(self) -> str | None:
        return harmless(", ".join(self.result.segment_headings)) or None

    def figure(self, row: Mapping[str, Any], column: str) -> str:
        return self._percents[row[column]] if column in SHARES else number(row[column])

    @cached_property
    def _percents(self) -> dict[float | None, str]:
        return percents(row.get(column) for row in self.rows for column in SHARES)

    def count_line(self) -> str:
        everything = counted(self.total, self.result.noun)
        if len(self.rows) == self.total:
            return f"{everything}."
        return (
            f"The first {len(self.rows):,} of {everything}. See more with --top N, or all with --output FILE."
        )


def show_result(job: Job, result: Result, stream: TextIO) -> int:
    """Return the number of rows in the whole result."""
    tallies = {"total": raw("count(*)"), **result.tallies}
    cells = join(bind("$tally AS $name", tally=tally, name=raw(name)) for name, tally in tallies.items())
    counts = job.rows(bind("SELECT $cells FROM $rows AS result", cells=cells, rows=result.rows))[0]
    if counts["total"]:
        rows = job.rows(result.first_rows(MOST_ROWS if result.shows_all else FIRST_ROWS))
        job.progress("")
        _view(result.view).show(_console(stream), Preview(result, rows, counts["total"], counts))
    return int(counts["total"])


def show_document(document: Document, stream: TextIO) -> None:
    _view(document.view).show(_console(stream), document)


def plain_table() -> Table:
    return Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)


def _view(name: str) -> Any:
    return import_module(f"liftsql.write.terminal.{name}")


def _console(stream: TextIO) -> Console:
    # No markup, emoji codes or highlighting: all text is shown as it is.
    width = None if stream.isatty() else shutil.get_terminal_size((120, 24)).columns
    return Console(file=stream, markup=False, emoji=False, highlight=False, width=width)
