"""The customers behind a rule."""

from liftsql.count.itemsets import Counts
from liftsql.count.sets import Slots, locate_sets
from liftsql.query.sql import Relation
from liftsql.query.steps import Steps

STEPS = Steps("analyses/evidence/customers")


def with_customers(rules: Relation, counts: Counts, slots: Slots) -> Relation:
    """Add `n_customers` and `n_top_customer`."""
    rules = rules.held("Making rules")
    sets = locate_sets(counts.coded, counts.itemsets, slots, rules, "key")
    return STEPS.with_customers(rules, sets)
