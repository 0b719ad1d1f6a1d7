"""What an analysis hands to the writers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from liftsql.count.baskets import Baskets
from liftsql.count.itemsets import Counts
from liftsql.query.deferred import among, choose, each, each_placed, joined, lower, quoted
from liftsql.query.sql import Relation, Sql, bind, join, raw
from liftsql.read.segments import parts_of
from liftsql.read.transactions import Transactions

# A result that is known to be this small is put in order even where no order is promised.
CHEAP_TO_ORDER = 100_000


@dataclass(frozen=True)
class Result:
    """Rows that are still in the engine."""

    # The module of `write/terminal/` that shows them, and what one of them is called.
    view: str
    noun: str
    # May have more columns than are shown. Its alias in `order` is `result`.
    rows: Relation
    shown: Sequence[str]
    order: Sql
    # The user's names for the --by columns. The result begins with `segment_1` and so on under those names.
    segment_names: Sequence[str] = ()
    # With this, it begins with `flat_id` under that name.
    id_name: str | None = None
    # The column of `rows` behind a shown one, where their names differ.
    sources: Mapping[str, str] = field(default_factory=dict)
    # Whether every output must keep the order, and whether a terminal shows more than the first rows.
    is_sorted: bool = False
    shows_all: bool = False
    # At least the number of rows, if a live job knows it; and a relation that a macro can count them in.
    bound: int | None = None
    counted_in: Relation | None = None
    # What has the items of each side, where `rows` has `antecedent_key` and `consequent_key`.
    sides: Counts | None = None
    why_empty: Callable[[], str] | None = None
    # What it was made from.
    transactions: Transactions | None = None
    baskets: Baskets | None = None
    # Aggregates over `rows`, and other values, for the terminal's view.
    tallies: Mapping[str, Sql] = field(default_factory=dict)
    context: Mapping[str, Any] = field(default_factory=dict)
    # Further tables that go with --output-table, by the suffix of their names.
    companions: Mapping[str, Sql] = field(default_factory=dict)
    # A last change that only a DataFrame can hold.
    finish_frame: Callable[[Any], Any] = lambda frame: frame

    @property
    def comes_ordered(self) -> bool:
        """Whether even a frame, a Parquet file or a table gets the rows in order."""
        return self.is_sorted | (self.bound is not None and self.bound <= CHEAP_TO_ORDER)

    @property
    def columns(self) -> dict[str, str]:
        """Each output column's name, and the column of `rows` behind it."""
        segment = dict(zip(self.segment_headings, parts_of(self.segment_names), strict=True))
        return (
            ({self.id_name: "flat_id"} if self.id_name else {})
            | segment
            | {name: self._source(name) for name in self.shown}
        )

    def query(self, ordered: bool = False) -> Sql:
        query = bind("SELECT $cells\nFROM $rows AS result", cells=self.cells(), rows=self.rows)
        in_order = bind("\nORDER BY $order", order=self.order)
        return join([query, choose(ordered | self.comes_ordered, in_order, raw(""))], "")

    def first_rows(self, most: int) -> Sql:
        """With the hidden columns too, under the names that they have in `rows`."""
        query = "SELECT * FROM $rows AS result ORDER BY $order LIMIT $most"
        return bind(query, rows=self.rows, order=self.order, most=most)

    def cells(self) -> Sql:
        cells = each(self.shown, lambda name: f"result.{quoted(self._source(name))} AS {quoted(name)}")
        parts = each_placed(
            self.segment_headings, lambda name, place: f"result.segment_{place} AS {quoted(name)}"
        )
        flat_id = f"result.flat_id AS {self.id_name}, " if self.id_name else ""
        return raw(f"{flat_id}{joined(parts + cells, ', ')}")

    def _source(self, name: str) -> str:
        column = name
        for shown, source in self.sources.items():
            column = choose(name == shown, source, column)
        return column

    @property
    def segment_headings(self) -> list[str]:
        """A --by column gives way to one of ours that has its name."""
        return each(
            self.segment_names, lambda name: choose(among(lower(name), self.shown), f"{name}_segment", name)
        )


@dataclass(frozen=True)
class Document:
    """One object rather than rows: a dict in Python, JSON in a pipe."""

    view: str
    data: dict[str, Any]
    context: Mapping[str, Any] = field(default_factory=dict)
