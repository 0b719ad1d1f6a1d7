"""Keep a refresh exact without reading older lines.

The tables count more itemsets than are frequent: also a reserve of those that had half the threshold. The log
keeps `most_uncounted`, a number of baskets that no other itemset has more than. Each refresh raises it by the
most that any of those has in the cells that it counts. While it stays under the threshold, every frequent
itemset is among the counted ones. Otherwise all baskets are searched.
"""

import math
from dataclasses import dataclass

from liftsql.analyses.tracked.changes import Changes
from liftsql.analyses.tracked.counting import count_in_cells, search_tree
from liftsql.analyses.tracked.layout import COUNTS, TOTALS, counts_in
from liftsql.analyses.tracked.months import by_month
from liftsql.count.search import Search
from liftsql.job import Job
from liftsql.options.track import TrackRequest
from liftsql.query.sql import Relation, union
from liftsql.query.steps import Steps

STEPS = Steps("analyses/tracked/reserve")
RESERVE = 0.5
# Counting an itemset in the older cells is costly, so it waits until one has this share of the threshold.
RENEWAL = 0.75
# With more than this share of the baskets to count, and more than a few, a search is the quicker way.
SEARCHED_SHARE, FEW_BASKETS = 0.1, 10_000


@dataclass(frozen=True)
class Counted:
    # The rows to add to the counts, and the same added up by month.
    counts: Relation
    months: Relation
    # All that the totals are to hold.
    totals: Relation
    most_uncounted: int
    searched: bool
    # The itemsets that are no longer counted, if the reserve was renewed.
    dropped: Relation | None = None


def count(job: Job, request: TrackRequest, changes: Changes, may_search: bool) -> Counted | None:
    """None if it takes a search, and may not make one."""
    if not changes.parameters.are_kept:
        return _from_nothing(job, request, changes)
    is_large = changes.n_fresh_baskets > max(FEW_BASKETS, SEARCHED_SHARE * changes.n_baskets)
    if not (is_large and may_search) and (counted := _without_search(job, request, changes)):
        return counted
    return _with_search(job, request, changes) if may_search else None


def _from_nothing(job: Job, request: TrackRequest, changes: Changes) -> Counted:
    tree, bound = _search(job, request, changes.lines, changes.min_count)
    counts = count_in_cells(job, changes.lines, changes.compared.fresh, tree, request.max_length).counts
    months = by_month(counts, changes.cells)
    totals = union("totals", [STEPS.item_totals(changes.fresh_items, months), tree]).held()
    return Counted(counts, months, totals, bound, searched=True)


def _without_search(job: Job, request: TrackRequest, changes: Changes) -> Counted | None:
    bound, old = changes.stored.run["most_uncounted"], changes.stored[TOTALS]
    if bound >= changes.min_count:
        return None
    tree, suspects = old.where("length > 1"), STEPS.suspects(changes.fresh_items, old, bound)
    tally = count_in_cells(job, changes.lines, changes.compared.fresh, tree, request.max_length, suspects)
    bound += tally.most_uncounted
    return _with_old_tree(job, changes, tally.counts, bound, False) if bound < changes.min_count else None


def _with_search(job: Job, request: TrackRequest, changes: Changes) -> Counted:
    cells, old, longest = changes.compared, changes.stored[TOTALS], request.max_length
    older, old_tree = changes.unchanged_lines(job), old.where("length > 1")
    tree, bound = _search(job, request, union("all_lines", [changes.lines, older]), changes.min_count)
    entering = STEPS.absent(tree, old)
    most = job.row(STEPS.highest(entering))["n"]
    if most < RENEWAL * changes.min_count:
        counts = count_in_cells(job, changes.lines, cells.fresh, old_tree, longest).counts
        return _with_old_tree(job, changes, counts, max(bound, most), True)
    counts = count_in_cells(job, changes.lines, cells.fresh, tree, longest).counts
    totals = union("totals", [_totals(job, changes, old.where("length = 1"), counts), tree]).held()
    if job.size(cells.unchanged):
        past = count_in_cells(job, older, cells.unchanged, STEPS.needed(tree, entering, longest), longest)
        counts = union("counts", [counts, STEPS.counts_of(past.counts, entering)])
    return Counted(counts, by_month(counts, changes.cells), totals, bound, True, STEPS.absent(old_tree, tree))


def _search(job: Job, request: TrackRequest, lines: Relation, min_count: int) -> tuple[Relation, int]:
    """The frequent itemsets and the reserve, and a number of baskets that no other itemset passes."""
    # At a count of 1, every subset of every basket would be counted.
    least = max(math.ceil(min_count * RESERVE), min(min_count, 2))
    search = Search(min_count=least, max_length=request.max_length, max_results=request.max_results)
    return search_tree(job, lines, search), least - 1


def _with_old_tree(job: Job, changes: Changes, counts: Relation, bound: int, searched: bool) -> Counted:
    totals = _totals(job, changes, changes.stored[TOTALS], counts)
    return Counted(counts, by_month(counts, changes.cells), totals, bound, searched)


def _totals(job: Job, changes: Changes, old: Relation, counts: Relation) -> Relation:
    """The old totals and those of new items, with the new counts of the cells that changed."""
    if job.size(stale := changes.compared.stale):
        counts = union("differences", [counts, STEPS.taken_back(counts_in(changes.stored[COUNTS], stale))])
    return STEPS.new_totals(old, changes.fresh_items, counts)
