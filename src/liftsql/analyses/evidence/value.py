"""What a rule's items sold for."""

from collections.abc import Callable

from liftsql.analyses.result import Result
from liftsql.count import sets as set_steps
from liftsql.count.itemsets import Counts
from liftsql.count.sets import Slots, locate_sets
from liftsql.formulas import with_measures
from liftsql.job import Job
from liftsql.query.deferred import choose
from liftsql.query.sql import Relation, Sql
from liftsql.query.steps import Steps

STEPS = Steps("analyses/evidence/value")
VALUE_COLUMNS = ["rule_value", "average_basket_value", "estimated_excess_value"]


def with_value(
    job: Job, rules: Relation, counts: Counts, slots: Slots, excess: Sql, has_value: bool
) -> tuple[Relation, Callable[[Result], None]]:
    """The rules with their values, and a function that notes the value of a whole result.

    `excess` is a rule's number of baskets beyond what the job expects of it.
    """
    held = with_measures(rules, ["chance_both"]).held("Making rules")
    sets = locate_sets(counts.coded, counts.itemsets, slots, held, "key")
    item_values = STEPS.item_values(counts, slots, sets, exact_sum=set_steps.STEPS.exact_sum().sql)

    def note_total(result: Result) -> None:
        """Rule values overlap, so their sum means nothing; this total counts each line once."""
        if job.live and has_value:
            total = job.row(STEPS.total(result.rows, slots, sets, item_values))
            job.summary.note(
                f"Together these {result.noun}s cover lines worth {total['covered_value']:,.2f}"
                f" of {total['total_value']:,.2f}, each line counted once.",
                **total,
            )

    return choose(has_value, STEPS.with_value(held, excess, sets, item_values).held(), rules), note_total
