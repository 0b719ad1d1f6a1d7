"""Some cells of a tracked set, added up and given the form that a search's counts have."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, TypeVar

from liftsql.analyses.searching import Dataset
from liftsql.analyses.tracked import layout, months
from liftsql.analyses.tracked.layout import CELLS, COUNTS, ITEMSETS, MONTHS, RUNS
from liftsql.count import items as item_steps
from liftsql.count.baskets import Baskets
from liftsql.count.items import Coded, is_allowed
from liftsql.count.itemsets import Counts, checked_counts
from liftsql.count.search import Search
from liftsql.count.sets import basket_slots
from liftsql.job import Job
from liftsql.options.mining import MiningRequest
from liftsql.query.deferred import given
from liftsql.query.sql import Relation
from liftsql.query.steps import Steps
from liftsql.read.transactions import Transactions

STEPS = Steps("analyses/tracked/slices")
AnyRequest = TypeVar("AnyRequest", bound=MiningRequest)


class SliceBaskets(Baskets):
    """The baskets of some cells. Each of the `lines` is a cell: its id as `basket`, its size as `item`."""

    def __init__(
        self, job: Job, cells: Transactions, table: Callable[[str], Relation], items: Relation
    ) -> None:
        """`table` gives each stored table by its suffix."""
        super().__init__(job, cells.lines, given(cells.segment_names), cells.segment_names)
        chosen = STEPS.chosen_cells(baskets=self)
        self.table, self.items = table, items
        self.segments = STEPS.slice_segments(chosen)
        self.sums = STEPS.sums(months.slice_counts(table(COUNTS), table(MONTHS), table(CELLS), chosen))
        self.item_rows = STEPS.slice_items(self.sums, items)

    @cached_property
    def totals(self) -> dict[str, int]:
        return self._job.row(STEPS.slice_totals(baskets=self))


@dataclass(frozen=True)
class Slice(Generic[AnyRequest]):
    job: Job
    # With the defaults of a slice: every tracked itemset that it holds.
    request: AnyRequest
    transactions: Transactions
    baskets: SliceBaskets

    @property
    def dataset(self) -> Dataset:
        return Dataset(self.transactions, self.baskets, basket_slots(self.job, self.baskets), False, False)

    def count(self, search: Search) -> Counts:
        """What a search of the slice's baskets would find among the tracked itemsets."""
        baskets, itemsets = self.baskets, self.baskets.table(ITEMSETS)
        thresholds = baskets.thresholds(search.min_count, search.min_support)
        tracked = STEPS.tracked_items(baskets, itemsets)
        items = item_steps.STEPS.items(tracked, thresholds, is_searched=is_allowed(search.exclude))
        found = STEPS.slice_itemsets(baskets, itemsets, STEPS.with_ids(items, baskets.items), search)
        return checked_counts(self.job, found, Coded(baskets, thresholds, items), search)

    def tested(self, search: Search) -> Search:
        """For `significant`: any set of the slice's items, up to the tracked length, could be tracked."""
        run = layout.STEPS.last_run(self.baskets.table(RUNS), self.baskets.table(CELLS))
        return replace(search, max_length=STEPS.longest(run, asked=search.max_length).sql)  # type: ignore[arg-type]

    def why_empty(self) -> str:
        if not self.baskets.totals["n_baskets"]:
            return "There are no baskets: no cell passes --filter."
        return "No tracked itemset gives a result here. Lower the thresholds here, or those of track."
