"""From counted itemsets to the rules that meet the thresholds and constraints."""

import math

from liftsql.plan.baskets import add_items, add_thresholds
from liftsql.plan.itemsets import Census, count_itemsets
from liftsql.plan.iterate import iterate
from liftsql.plan.limits import flood
from liftsql.plan.measures import add_measures, restart
from liftsql.plan.plan import Plan
from liftsql.plan.search import ANY_LENGTH, Search
from liftsql.query.sql import Relation, Sql, raw


def add_rules(plan: Plan, search: Search) -> int | None:
    """Define `rules`, with their keys, sides and four counts. A live plan returns a bound on their number."""
    add_thresholds(plan, search)
    add_items(plan, search)
    bound = _bound(plan, search, count_itemsets(plan, search))
    restart(plan, "rules", add_splits(plan, search))
    apply_constraints(plan, search)
    if search.min_lift is not None:
        keep_lifted(plan, search.min_lift)
    return bound


def add_splits(plan: Plan, search: Search) -> Relation:
    """Every way to cut a counted itemset into a rule with enough confidence."""
    values = {"min_confidence": search.min_confidence, "max_consequent": search.max_consequent}
    splits = plan.view("rules/splits", **values)
    if search.max_consequent == 1:
        return splits
    rounds = None
    if isinstance(search.max_consequent, int) and isinstance(search.max_length, int):
        rounds = min(search.max_consequent, search.max_length - 1, ANY_LENGTH) - 1
    first = plan.view("rules/first_splits", **values)
    limit = search.itemset_limit
    iterate(
        plan,
        "wide_splits",
        first,
        "rules/wider_splits",
        rounds,
        most=plan.sql("$limit + 1", limit=limit),
        **values,
    )
    fits = plan.sql("(SELECT count(*) FROM $wide_splits AS rule) <= $limit", limit=limit)
    plan.require("wide_splits", fits, flood("rules", limit))
    return plan.view("rules/all_splits")


def apply_constraints(plan: Plan, search: Search) -> None:
    for side, given in (("antecedent", search.antecedent), ("consequent", search.consequent)):
        if given is not None:
            plan.view("rules/holding", "rules", side=raw(side), given=given)


def keep(plan: Plan, name: str, condition: Sql) -> None:
    """Redefine the step `name` as its rows that meet a condition."""
    plan.define(
        name,
        plan.sql("SELECT * FROM $rows AS kept WHERE $condition", rows=plan.step(name), condition=condition),
    )


def keep_lifted(plan: Plan, least: float | Sql) -> None:
    add_measures(plan, "rules", ["lift"])
    keep(plan, "rules", plan.sql("lift >= $least", least=least))


def add_significance(plan: Plan) -> None:
    """Add `significant` to `rules`, which must have `log_alpha`."""
    add_measures(plan, "rules", ["log_fisher_bound"])
    plan.view("rules/significant", "rules")


def add_critical_values(plan: Plan, search: Search) -> None:
    plan.table(
        "rules/critical_values",
        alpha=search.alpha,
        max_length=search.max_length,
        max_consequent=search.max_consequent,
    )


def _bound(plan: Plan, search: Search, census: Census | None) -> int | None:
    if census is None or search.max_consequent == 1:
        return census.n_members if census else None
    assert isinstance(search.max_consequent, int) and isinstance(search.itemset_limit, int)
    bound: int = sum(
        row["n_itemsets"] * math.comb(row["length"], size)
        for row in plan.rows(plan.load("itemsets/lengths"))
        for size in range(1, min(search.max_consequent + 1, row["length"]))
    )
    keeps_all = not (search.min_confidence or search.min_lift or search.antecedent or search.consequent)
    if keeps_all and bound > search.itemset_limit:
        raise flood("rules", search.itemset_limit, bound)
    return bound
