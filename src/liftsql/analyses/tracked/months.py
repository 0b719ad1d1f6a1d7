"""The counts added up by month, so that a slice of whole months reads few rows.

The last month is left out: it changes every night, and adding it up again would take longer than the rest.
"""

from liftsql.analyses.tracked.layout import counts_in
from liftsql.query.sql import Relation, union
from liftsql.query.steps import Steps

STEPS = Steps("analyses/tracked/months")


def by_month(counts: Relation, cells: Relation) -> Relation:
    return STEPS.month_sums(counts, STEPS.with_month(cells))


def closed(months: Relation, cells: Relation) -> Relation:
    """The rows of `by_month` that are stored."""
    return STEPS.closed_sums(months, STEPS.with_month(cells))


def outdated(old_cells: Relation, cells: Relation, stale: Relation, fresh: Relation) -> Relation:
    """The months whose stored sums are wrong or missing after a change of cells."""
    changed = union("changed", (rows.select("SELECT cell_id FROM $rows AS cell") for rows in (stale, fresh)))
    return STEPS.outdated(STEPS.with_month(old_cells), STEPS.with_month(cells), STEPS.with_month(changed))


def kept_counts(counts: Relation, cells: Relation, fresh: Relation, months: Relation) -> Relation:
    """The stored counts of the cells of these months that aren't counted again."""
    return counts_in(counts, STEPS.kept_cells(STEPS.with_month(cells), fresh, months))


def slice_counts(counts: Relation, months: Relation, cells: Relation, chosen: Relation) -> Relation:
    """Rows of `segment_id`, `itemset_id` and `n` that add up to the counts of the `chosen` cells."""
    placed = STEPS.placed_cells(STEPS.with_month(cells), chosen)
    whole = STEPS.whole_months(placed)
    return STEPS.slice_counts(counts_in(counts, STEPS.other_cells(placed, whole)), months, whole)
