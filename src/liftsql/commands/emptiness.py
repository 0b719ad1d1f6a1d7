"""Say why a result is empty, and which threshold would give one."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from liftsql.errors import LimitError
from liftsql.plan.measures import add_measures, restart
from liftsql.plan.plan import Plan
from liftsql.plan.rules import add_rules, add_splits, apply_constraints
from liftsql.plan.search import Search
from liftsql.query.sql import raw
from liftsql.wording import counted


def no_baskets(plan: Plan) -> str:
    if plan.totals["n_baskets"]:
        return ""
    return "There are no baskets: the source, after any --filter, has no row with both a basket and an item."


def why_no_itemsets(plan: Plan, search: Search) -> str:
    if reason := no_baskets(plan):
        return reason
    allowed = (
        plan.sql("NOT list_contains($items, item)", items=search.exclude) if search.exclude else raw("true")
    )
    most = plan.row(plan.load("itemsets/highest_count", allowed=allowed))["n"]
    if most is None:
        return "No itemsets: every item is excluded."
    if most >= _lowest_threshold(plan) and not plan.scope["segmented"]:
        return "No itemsets of this kind are that short. Raise --max-length."
    return f"No itemsets: the commonest item is in {counted(most, 'basket')}. Try --min-count {most}."


def why_no_rules(plan: Plan, search: Search, filters: Sequence[str] = ()) -> str:
    if reason := no_baskets(plan):
        return reason
    if plan.totals["largest_basket"] < 2:
        return "No rules: no basket holds two items, so no threshold would give any. Is --basket right?"
    loose = replace(search, min_confidence=0.0, min_lift=None)
    restart(plan, "rules", add_splits(plan, loose))
    apply_constraints(plan, loose)
    if rule := _nearest(plan, search, "confidence DESC, lift DESC"):
        if change := _strength_flags(rule):
            return f"No rules: itemsets are frequent enough, but none gives a rule that strong. Try {change}."
        return f"No rules: some meet the thresholds, but none passes {' and '.join(filters)}."
    try:
        rule = _at_lower_counts(plan, search, loose)
    except LimitError:
        return "No rules: no items meet that often. Lower --min-support or --min-count."
    if rule is None:
        return "No rules: the items allowed never share a basket, so no threshold would give any."
    change = f"--min-count {rule['n_both']} {_strength_flags(rule)}".strip()
    return (
        f"No rules: no items meet that often. Try {change}"
        f" (a support of {_rounded_down(rule['n_both'] / rule['n_baskets'])})."
    )


def _at_lower_counts(plan: Plan, search: Search, loose: Search) -> dict[str, Any] | None:
    """The commonest of the shortest rules, from searches that go lower until one finds any."""
    shortest = plan.sql(
        "SELECT $antecedent + $consequent AS n",
        **{
            side: plan.sql("array_length($items)", items=items) if items else 1
            for side, items in (("antecedent", search.antecedent), ("consequent", search.consequent))
        },
    )
    max_length = plan.row(shortest)["n"]
    count = plan.row(plan.sql("SELECT max(min_count) AS n FROM $thresholds AS threshold"))["n"]
    while count > 1:
        count = max(1, min(count, plan.totals["n_baskets"]) // 4)
        add_rules(plan, replace(loose, min_support=0.0, min_count=count, max_length=max_length))
        if rule := _nearest(plan, search, "n_both DESC, confidence DESC"):
            return rule
    return None


def _nearest(plan: Plan, search: Search, order: str) -> dict[str, Any] | None:
    add_measures(plan, "rules", ["confidence", "lift"])
    values = {"min_confidence": search.min_confidence, "min_lift": search.min_lift or 0.0}
    rows = plan.rows(plan.load("rules/best_at_hand", nearest_first=raw(order), **values))
    return rows[0] if rows else None


def _strength_flags(rule: dict[str, Any]) -> str:
    flags = [] if rule["is_confident"] else [f"--min-confidence {_rounded_down(rule['confidence'])}"]
    return " ".join(flags + ([] if rule["has_lift"] else [f"--min-lift {_rounded_down(rule['lift'])}"]))


def _rounded_down(number: float) -> str:
    """Two significant digits that, as a threshold, still let the number pass."""
    digits = max(0, 1 - math.floor(math.log10(number)))
    return f"{math.floor(number * 10**digits * (1 - 1e-15) + 1e-12) / 10**digits:.{digits}f}"


def _lowest_threshold(plan: Plan) -> int:
    return int(plan.row(plan.sql("SELECT min(min_count) AS n FROM $thresholds AS threshold"))["n"])
