"""What a command hands to the outputs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from liftsql.query.sql import Relation, Sql, bind, identifier, join

# A result that is known to be this small is put in order even where no order is promised.
CHEAP_TO_ORDER = 100_000


@dataclass(frozen=True)
class Result:
    """Rows that are still in the engine."""

    # The module of `terminal/` that shows them, and what one of them is called.
    view: str
    noun: str
    # May have more columns than are shown. Its alias in `order` is `result`.
    rows: Relation
    # Each output column's name, and the column of `rows` behind it.
    columns: Mapping[str, str]
    order: Sql
    # Whether every output must keep the order, and whether a terminal shows more than the first rows.
    is_sorted: bool = False
    shows_all: bool = False
    # At least the number of rows, if known.
    bound: int | None = None
    why_empty: Callable[[], str] | None = None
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
        return self.is_sorted or (self.bound is not None and self.bound <= CHEAP_TO_ORDER)

    def query(self, ordered: bool = False) -> Sql:
        shown = join(
            bind("result.$column AS $name", column=identifier(column), name=identifier(name))
            for name, column in self.columns.items()
        )
        query = bind("SELECT $shown\nFROM $rows AS result", shown=shown, rows=self.rows)
        if ordered or self.comes_ordered:
            return bind("$query\nORDER BY $order", query=query, order=self.order)
        return query


@dataclass(frozen=True)
class Document:
    """One object rather than rows: a dict in Python, JSON in a pipe."""

    view: str
    data: dict[str, Any]
    context: Mapping[str, Any] = field(default_factory=dict)
