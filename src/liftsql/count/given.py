"""Count rules that are given rather than searched for, however rare they are in these baskets."""

from dataclasses import dataclass

from liftsql.count import itemsets as itemset_steps
from liftsql.count.baskets import Baskets
from liftsql.count.items import code_every_item
from liftsql.count.itemsets import KEY_COLLISION, Counts
from liftsql.count.sets import Sets, Slots, locate_sets
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.sql import Relation, bind
from liftsql.query.steps import Steps

STEPS = Steps("count/given")


@dataclass(frozen=True)
class Given:
    # The given rows with a `rule_id`, their keys and their four counts, any of which may be 0.
    rules: Relation
    # As if from a search, so that whatever can be said of found rules can be said of these.
    counts: Counts
    sets: Sets
    # A row for each item of each rule.
    named_items: Relation


def in_every_segment(rules: Relation, baskets: Baskets) -> Relation:
    """Rules without a `segment_id`, once for each segment."""
    return STEPS.in_every_segment(rules, baskets)


def count_given(
    job: Job, given: Relation, baskets: Baskets, slots: Slots, *, with_shorter: bool = False
) -> Given:
    """`given` has distinct rows of `segment_id`, `antecedent` and `consequent`, and may have more columns.

    `with_shorter` also counts each set with one item taken out.
    """
    numbered_rules = STEPS.numbered_rules(given)
    named_items = STEPS.named_items(numbered_rules)
    coded = code_every_item(baskets, STEPS.named_item_rows(named_items, baskets))
    rule_items = STEPS.rule_items(named_items, coded)
    rule_keys = STEPS.rule_keys(rule_items)
    set_items = STEPS.set_items(rule_items, rule_keys)
    itemsets = STEPS.given_sets(STEPS.with_shorter_sets(set_items) if with_shorter else set_items)
    are_distinct = bind("(SELECT count(*) = 0 FROM $sets AS itemset WHERE NOT is_one_set)", sets=itemsets)
    itemsets = job.require(itemsets, are_distinct, LiftsqlError(KEY_COLLISION))
    sets = locate_sets(coded, itemsets, slots, itemsets, "key")
    counted = STEPS.counted(itemsets, sets)
    counts = Counts(coded, counted, itemsets, itemset_steps.STEPS.frequent_items(counted, coded))
    return Given(STEPS.counted_rules(numbered_rules, rule_keys, counted, baskets), counts, sets, named_items)
