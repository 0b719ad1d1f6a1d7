"""From lines to segments, and to the number of baskets and of each item's lines in them."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property

from liftsql.job import Job
from liftsql.query.deferred import choose, each, joined, when
from liftsql.query.sql import Relation, raw
from liftsql.query.steps import Steps
from liftsql.read.omissions import counted_lines
from liftsql.read.segments import parts_of, segment_columns
from liftsql.wording import counted

STEPS = Steps("count/baskets")


class Baskets:
    """The baskets of a source. If `segmented`, those of each value of `segment` are counted apart.

    `by` names the parts that `segment` is made of, as `Transactions.segment_names` does.
    """

    def __init__(self, job: Job, lines: Relation, segmented: bool = False, by: Sequence[str] = ()) -> None:
        self._job, self.segmented, self.by = job, segmented, by
        # The columns that tell baskets apart, and items, and the number of a line's segment.
        self.key = choose(segmented, raw("segment_id, basket"), raw("basket"))
        self.item_key = choose(segmented, raw("segment_id, item"), raw("item"))
        self.segment_id = choose(segmented, raw("segment_id"), raw("0"))
        order = raw(joined(each(parts_of(by) + ["segment"], lambda part: f"{part} ASC NULLS LAST"), ", "))
        self.segment_names = STEPS.segment_names(lines, segment_columns(by), order)
        self._count(when(segmented, lambda: STEPS.segment_lines(lines, self.segment_names), lines))

    def _count(self, all_lines: Relation) -> None:
        self.all_lines = all_lines
        # Those with both a basket and an item.
        self.lines = STEPS.usable_lines(self.all_lines)
        self.counted_lines = counted_lines(self.all_lines)
        self.segments = STEPS.segments(self.all_lines, baskets=self)
        self.item_rows = STEPS.item_rows(self.lines, baskets=self)

    def sample(self, about: int) -> "Baskets":
        """About so many of the baskets, with one line for each item. For a live job."""
        some = copy(self)
        some._count(STEPS.sampled_lines(baskets=self, one_in=max(self.totals["n_baskets"] // about, 1)))
        return some

    @cached_property
    def totals(self) -> dict[str, int]:
        """For a live job."""
        n_items = raw("count(DISTINCT item)" if self.segmented else "count(*)")
        return self._job.row(STEPS.totals(n_items, baskets=self))

    def are_mostly(self, some: Relation) -> bool:
        """Whether a stored relation of baskets is known to have most of them."""
        return self._job.live and self._job.size(some) > 0.8 * self.totals["n_baskets"]

    def thresholds(self, min_count: int, min_support: float = 0.0) -> Relation:
        return STEPS.thresholds(min_count, min_support, baskets=self)

    def with_segment(self, rows: Relation) -> Relation:
        """`rows` with `segment` and its parts, if they have one."""
        return when(
            self.segmented,
            lambda: STEPS.with_segment(rows, segment_columns(self.by, "named."), baskets=self),
            rows,
        )

    def note_totals(self) -> None:
        if not self._job.live:
            return
        totals, summary = self.totals, self._job.summary
        facts = {name: totals[name] for name in ("n_baskets", "n_items", "n_rows", "n_left_out")}
        sentence = (
            f"Counted {counted(totals['n_baskets'], 'basket')} and {counted(totals['n_items'], 'item')}"
        )
        if self.segmented:
            sentence += f" in {counted(totals['n_segments'], 'segment')}"
            facts["n_segments"] = totals["n_segments"]
        summary.note(sentence + ".", **facts)
        if totals["n_left_out"]:
            summary.note(f"Left out {counted(totals['n_left_out'], 'row')} with no basket or no item.")
