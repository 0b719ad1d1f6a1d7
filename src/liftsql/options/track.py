"""The request of `track`, and that of the macro which reads its tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any

from liftsql.errors import LiftsqlError
from liftsql.options.mining import RulesRequest
from liftsql.options.option import Option
from liftsql.options.source import ResourceOptions, SourceOptions

# The options of `rules` and `itemsets` that mean nothing once the baskets are counted.
NEEDS_BASKETS = (
    *("basket", "item", "quantity", "layout", "catalog", "catalog_key", "max_basket_size", "drop"),
    *("adjust_for", "customer", "min_customers", "value", "family", "recount", "kind"),
)


@dataclass(frozen=True, kw_only=True)
class TrackRequest(ResourceOptions, SourceOptions):
    by: Annotated[
        str | Sequence[str],
        Option(
            "Columns",
            "texts",
            "A column to filter by later; cut dates with COL:day, :week, :month, :quarter or :year."
            " Repeatable.",
            "COL",
        ),
    ] = ()
    min_support: Annotated[
        float | None,
        Option(
            "Thresholds", "number", "The least share of all baskets; 0.01 by default.", "SHARE", low=0, high=1
        ),
    ] = None
    min_count: Annotated[
        int | None,
        Option("Thresholds", "integer", "The least number of baskets in all.", "N", low=1, high=1e18),
    ] = None
    max_length: Annotated[
        int, Option("Thresholds", "integer", "The most items in an itemset.", "N", low=1, high=64)
    ] = 2
    since: Annotated[
        Any,
        Option("Source", "value", "Take the cells before this date as they are.", "DATE"),
    ] = None
    output_table: Annotated[
        str | None, Option("Output", "text", "The name of the tables, in the source's database.", "NAME")
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.by:
            raise LiftsqlError("Give --by for each column that you will filter by, such as --by order_date.")
        if self.output_table is None:
            raise LiftsqlError("Give --output-table, the name under which the counts are kept.")
        _ = self.first_day

    @property
    def first_day(self) -> date | None:
        try:
            return None if self.since is None else date.fromisoformat(str(self.since).split(" ")[0])
        except ValueError:
            raise LiftsqlError(f"--since {self.since!r} is not a date. Write it as 2025-03-25.") from None


@dataclass(frozen=True, kw_only=True)
class TrackedRulesRequest(RulesRequest):
    """`rules` on a source that is known to be tracked. A macro can't look, so its name must say so."""

    not_in_sql = (*NEEDS_BASKETS, "no_guess")
