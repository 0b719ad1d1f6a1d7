"""The kernel for PostgreSQL and Spark: the order of the steps in `sql/itemsets/portable/`.

An itemset is a few rows of 64-bit words with a bit for each basket, and each level joins the words of
siblings. The data decides where the first words come from:

- Dense: each item has words over all baskets.
- Sparse: the baskets' pairs are counted first. Each frequent pair then has words over the baskets of its
  rarer item only.
"""

from liftsql.errors import LiftsqlError
from liftsql.plan.limits import flood
from liftsql.plan.plan import Plan
from liftsql.plan.portable_kernel import steps
from liftsql.plan.portable_kernel.live import LiveCount
from liftsql.plan.search import ANY_LENGTH, Search
from liftsql.query.sql import Relation


def count(plan: Plan, search: Search) -> None:
    assert isinstance(search.max_length, int) and isinstance(search.itemset_limit, int)
    steps.start(plan)
    if plan.live:
        LiveCount(plan, search.max_length, search.itemset_limit).run()
    else:
        steps.add_counted(plan, _folded_levels(plan, search.max_length, search.itemset_limit))
    plan.table(steps.FOLDER + "itemsets", activity="Naming itemsets")


def _folded_levels(plan: Plan, max_length: int, limit: int) -> list[Relation]:
    """One statement can't look at the data, so it takes the sparse way, which is never far behind."""
    if max_length >= ANY_LENGTH:
        raise LiftsqlError(
            "With --sql, or where temporary tables are forbidden, the search is one statement of a fixed"
            " depth.\nSet --max-length, such as 3."
        )
    levels = [plan.step("singles")]
    if max_length > 2 and plan.dialect == "spark":
        levels.append(steps.level(plan, steps.unfiltered_words(plan)))
    elif max_length > 1:
        plan.scope["lowest_count"] = plan.sql("(SELECT min(min_count) FROM $thresholds AS threshold)")
        levels.append(steps.pairs(plan))
        steps.first_words(plan, levels[-1], steps.tails(plan))
    while len(levels) < max_length:
        fits = plan.sql("(SELECT count(*) FROM $level AS itemset) <= $most", level=levels[-1], most=limit)
        plan.require("words", fits, flood("itemsets", limit))
        levels.append(steps.level(plan, steps.next_words(plan, plan.step("words"))))
    return levels
