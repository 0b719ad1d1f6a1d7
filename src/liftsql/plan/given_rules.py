"""Count rules that are given rather than searched for, however rare they are in these baskets."""

from liftsql.errors import LiftsqlError
from liftsql.plan.baskets import add_thresholds
from liftsql.plan.itemsets import KEY_COLLISION
from liftsql.plan.measures import restart
from liftsql.plan.plan import Plan
from liftsql.plan.search import Search
from liftsql.plan.sets import locate_sets
from liftsql.query.sql import Relation


def in_every_segment(plan: Plan, rules: Relation) -> Relation:
    """Rules without a `segment_id`, once for each segment."""
    return plan.view("given/in_every_segment", rows=rules)


def count_given_rules(plan: Plan, given: Relation, *, with_shorter: bool = False) -> Relation:
    """Define `rules` as the rows of `given` with their keys and four counts, any of which may be 0.

    `given` has distinct rows of `segment_id`, `antecedent` and `consequent`, and may have more columns.
    The plan needs `basket_slots`. It gains `items`, `itemsets` and `counted` as if from a search, so that
    the steps of `evidence` apply; `add_shorter` is one of them only `with_shorter`.
    """
    plan.table("given/numbered_rules", given=given, activity="Collecting the rules to count")
    plan.view("given/named_items")
    add_thresholds(plan, Search(min_count=0))
    plan.table("baskets/items", searched_item_rows=plan.view("given/named_item_rows"), is_searched=True)
    plan.view("baskets/coded_lines")
    plan.table("given/rule_items")
    plan.table("given/rule_keys")
    plan.view("given/set_items")
    if with_shorter:
        plan.view("given/with_shorter_sets", "set_items")
    sets = plan.table("given/given_sets", "itemsets")
    plan.require(
        "itemsets",
        plan.sql("(SELECT count(*) = 0 FROM $itemsets AS itemset WHERE NOT is_one_set)"),
        LiftsqlError(KEY_COLLISION),
    )
    # Every set is looked up, so each stands in for a rule here.
    plan.scope["rules"] = sets
    locate_sets(plan, "key")
    plan.table("given/counted")
    restart(plan, "rules", plan.table("given/counted_rules", "rules"))
    return plan.step("rules")
