"""Estimate how many itemsets follow from a level, by following a few of them down."""

from liftsql.plan.plan import Plan
from liftsql.plan.portable_kernel import steps
from liftsql.plan.portable_kernel.steps import FOLDER
from liftsql.query.sql import Relation

SAMPLE_SIZE = 100


def descendants(plan: Plan, level: Relation, words: Relation, rounds: int, enough: float) -> float:
    """About how many itemsets the next `rounds` levels have. It stops once they are more than `enough`."""
    weighted = plan.define(
        "weighted", plan.sql("SELECT *, 1e0 AS weight FROM $level AS itemset", level=level)
    )
    total, stored = 0.0, []
    for _ in range(rounds):
        plan.shared(FOLDER + "ranked", weighted=weighted)
        sample = plan.table(FOLDER + "sample", size=SAMPLE_SIZE, activity="Estimating the size of the search")
        drawn = "SELECT held.* FROM $words AS held JOIN $sample AS drawn ON drawn.key = held.key"
        words = steps.next_words(plan, words, plan.define("heads", plan.sql(drawn, words=words)))
        stored += [sample, words]
        children = (
            "SELECT child.*, drawn.weight FROM $level AS child JOIN $sample AS drawn ON drawn.key = parent"
        )
        weighted = plan.define("weighted", plan.sql(children, level=steps.level(plan, words)))
        found = plan.row(plan.sql("SELECT coalesce(sum(weight), 0) AS n FROM $weighted AS itemset"))["n"]
        total += found
        if not found or total > enough:
            break
    plan.release(*stored)
    return total
