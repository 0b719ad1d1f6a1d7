"""The steps of `explain --by`: one rule in each segment, and how far its odds ratios lie apart."""

from liftsql.plan.baskets import add_baskets
from liftsql.plan.given_rules import count_given_rules, in_every_segment
from liftsql.plan.measures import add_measures
from liftsql.plan.plan import Plan
from liftsql.plan.rules import keep
from liftsql.plan.sets import Facts, add_basket_slots
from liftsql.query.sql import raw


def add_segment_rules(plan: Plan) -> None:
    """After `add_explanation`, define `segment_rules` and the one row of `homogeneity`."""
    add_baskets(plan, segmented=True, summarize=False)
    add_basket_slots(plan, Facts())
    count_given_rules(plan, in_every_segment(plan, plan.step("asked")))
    rows = add_measures(plan, "rules", ["diagonal_product", "off_diagonal_product", "margin_product"])
    named = plan.view("results/with_segment", rows=rows)

    keep(plan, "rules", raw("margin_product > 0"))
    plan.view("explain/fitted", rows=plan.step("rules"))
    # Chi-square is no guide to a cell that expects less than one basket.
    keep(plan, "fitted", raw("smallest_fit >= 1"))
    plan.table("explain/fitted", rows=plan.step("fitted"))
    plan.view("explain/homogeneity")
    plan.view("explain/segment_rules", rows=named)
    plan.computed["segment_rules"] = set(plan.computed["rules"])
