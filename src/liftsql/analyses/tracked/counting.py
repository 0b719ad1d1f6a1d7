"""Count itemsets in cells, and find the itemsets to count.

The counted itemsets form a tree: an itemset's `parent_id` is the itemset without its highest `item_id`, and 0
for a single item. An itemset's id is the XOR of its items' ids, so that of a single item is the item's own.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from liftsql.analyses.searching import count_frequent
from liftsql.count.baskets import Baskets
from liftsql.count.search import Search
from liftsql.job import Job
from liftsql.query.sql import Relation, union
from liftsql.query.steps import Steps

STEPS = Steps("analyses/tracked/counting")
# DuckDB counts this many lines at a time, so that its hash tables stay small. A server spills by itself.
BATCH_LINES = 250_000


@dataclass(frozen=True)
class Tally:
    # `cell_id`, `itemset_id` and `n`.
    counts: Relation
    # The most baskets that any itemset outside the tree has here, among those of `suspects`.
    most_uncounted: int


def search_tree(job: Job, lines: Relation, search: Search) -> Relation:
    """The frequent itemsets of two or more items, with their totals. `lines` has `basket` and `item_id`."""
    counts = count_frequent(job, Baskets(job, STEPS.searched_lines(lines)), search)
    return STEPS.tree(counts.itemsets)


def count_in_cells(
    job: Job,
    lines: Relation,
    cells: Relation,
    tree: Relation,
    longest: int,
    suspects: Relation | None = None,
) -> Tally:
    """Count the tree's itemsets, and every item, in the lines of `cells`."""
    wanted = STEPS.wanted_items(tree, suspects or tree)
    parts, most_uncounted = [], 0
    for batch in _batches(job, lines, cells):
        held = STEPS.held_items(batch)
        useful = STEPS.useful_items(held, wanted)
        levels, stored = [STEPS.first_level(held)], [held, useful]
        heads = STEPS.first_level(useful)
        for length in range(2, longest + 1):
            extended = STEPS.extended(heads, useful)
            if suspects:
                most_uncounted = max(most_uncounted, job.row(STEPS.most_uncounted(extended, tree))["n"])
            heads = STEPS.next_level(extended, tree)
            if length < longest:
                stored.append(heads := heads.held())
            levels.append(heads)
            if length < longest and not job.size(heads):
                break
        parts.append(STEPS.cell_counts(union("levels", map(STEPS.level_counts, levels))))
        job.size(parts[-1])
        job.release(*stored)
    return Tally(union("cell_counts", parts), most_uncounted)


def members(job: Job, itemsets: Relation, totals: Relation, longest: int) -> Relation:
    """A row for each item of these itemsets of `totals`."""
    levels = [STEPS.last_items(itemsets)]
    while len(levels) < longest and (len(levels) == 1 or job.size(levels[-1])):
        levels.append(STEPS.earlier_items(levels[-1], totals))
    return STEPS.members(union("walked", levels))


def _batches(job: Job, lines: Relation, cells: Relation) -> Iterator[Relation]:
    bounds = job.rows(STEPS.batches(cells, BATCH_LINES)) if job.dialect.is_native else []
    if len(bounds) < 2:
        yield lines
        return
    for number, row in enumerate(bounds, 1):
        job.progress(f"Counting cells, part {number} of {len(bounds)}")
        yield lines.where("cell_id BETWEEN $low AND $high", **row)
