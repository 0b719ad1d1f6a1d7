"""The steps of `compare`: count the rules of either side on both, and test what differs."""

from liftsql.contingency import COUNTS
from liftsql.plan.given_rules import count_given_rules, in_every_segment
from liftsql.plan.limits import limit_rows
from liftsql.plan.measures import add_measures, restart
from liftsql.plan.plan import Plan
from liftsql.plan.rules import add_rules
from liftsql.plan.search import Search
from liftsql.plan.sets import Facts, add_basket_slots
from liftsql.query.sql import Relation, join, raw

SIDE_MEASURES = ("confidence", "lift", "odds_ratio")
SIDE_COLUMNS = tuple(f"{name}_{side}" for side in ("before", "after") for name in (*COUNTS, *SIDE_MEASURES))


def add_changes(plan: Plan, search: Search) -> Relation:
    """Define `compared`, every rule of either side, and `changes`. Segment 1 is before, and 2 is after."""
    _add_compared(plan, search)
    # Half of alpha goes to the odds ratios, and half to the items that one side lacks.
    alpha = plan.sql("($alpha / 2)", alpha=search.alpha)
    plan.table("compare/basket_sizes")
    plan.view(
        "compare/allowances", alpha=alpha, max_length=search.max_length, max_consequent=search.max_consequent
    )
    plan.table("compare/with_cells", "compared")

    plan.table("compare/table_pairs")
    plan.view("compare/shifts")
    plan.table("compare/tails", activity="Testing the differences")
    restart(plan, "one_sided_items", plan.view("compare/one_sided_items"))
    add_measures(plan, "one_sided_items", ["fisher_p"])
    plan.table("compare/range_changes", alpha=alpha)
    return plan.table("compare/changes")


def _add_compared(plan: Plan, search: Search) -> None:
    bound = add_rules(plan, search)
    limit_rows(plan, "rules", "rules", search.itemset_limit, bound)
    plan.table("compare/mined", activity="Making rules")
    lone = plan.sql("SELECT antecedent, consequent FROM $mined AS rule WHERE NOT is_on_both")
    add_basket_slots(plan, Facts(size=True))
    count_given_rules(plan, in_every_segment(plan, plan.define("lone", lone)))
    restart(plan, "rules", plan.view("compare/on_both_sides"))
    add_measures(plan, "rules", [*SIDE_MEASURES, "leverage"])
    columns = (
        raw(f"{alias}.{name} AS {name}_{side}")
        for alias, side in (("earlier", "before"), ("later", "after"))
        for name in (*COUNTS, *SIDE_MEASURES, "leverage")
    )
    plan.view("compare/paired", columns=join(columns))
