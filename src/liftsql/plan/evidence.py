"""Columns of `rules` that take more than a rule's own four counts."""

from dataclasses import replace

from liftsql.plan.iterate import iterate
from liftsql.plan.measures import add_measures, restart
from liftsql.plan.plan import Plan
from liftsql.plan.rules import add_splits, keep
from liftsql.plan.search import ANY_LENGTH, Search
from liftsql.plan.sets import locate_sets
from liftsql.query.sql import Relation, Sql, join, raw

IMPROVEMENT_COLUMNS = ("improvement", "boost", "lift_increase", "redundant")
STRATUM_COLUMNS = ("adjusted_lift", "mh_odds_ratio", "mh_chi_square", "mh_p_value", "reversed")
VALUE_COLUMNS = ("rule_value", "average_basket_value", "estimated_excess_value")


def hold(plan: Plan, name: str = "rules") -> None:
    """Store the step `name`, because what follows reads it more than once."""
    step = plan.step(name)
    if not step.stored:
        plan.define(
            name, plan.sql("SELECT * FROM $rows AS held", rows=step), stored=True, activity="Making rules"
        )


def add_shorter(plan: Plan) -> None:
    """Add `is_productive` and `expected_by_shorter` to `rules`, which must have `log_alpha`."""
    hold(plan)
    restart(plan, "shorter_rules", plan.view("rules/shorter_rules"))
    add_measures(plan, "shorter_rules", ["log_fisher_bound", "chance_both"])
    plan.view("rules/with_shorter", "rules")


def keep_productive(plan: Plan) -> None:
    add_shorter(plan)
    keep(plan, "rules", raw("is_productive"))


def add_improvement(plan: Plan, search: Search) -> None:
    add_measures(plan, "rules", ["confidence"])
    hold(plan)
    every_split = add_splits(plan, replace(search, min_confidence=0.0))
    plan.table(
        "rules/improvement/extensions", every_split=every_split, activity="Comparing with shorter rules"
    )
    rounds = (
        search.max_length - 1
        if isinstance(search.max_length, int) and search.max_length < ANY_LENGTH
        else None
    )
    seed = plan.view("rules/improvement/empty_rules")
    iterate(plan, "best_confidences", seed, "rules/improvement/longer_rules", rounds)
    plan.view("rules/improvement/with_improvement", "rules")


def keep_by_family(plan: Plan, inside: bool) -> None:
    hold(plan)
    plan.view("rules/family/by_family", "rules", one_family=within_a_family(plan), inside=inside)


def within_a_family(plan: Plan) -> Relation:
    """The keys of `rules` whose items are all of one family: by a column if there is one, else by name."""
    plan.view("rules/family/members", "family_members")
    if "item_families" in plan.scope:
        return plan.view("rules/family/of_one_family")
    names = plan.scope.get("item_labels") or plan.sql("(SELECT item, item AS label FROM $items AS known)")
    return plan.view("rules/family/named_alike", names=names)


def add_customers(plan: Plan) -> None:
    """Add `n_customers` and `n_top_customer`."""
    hold(plan)
    locate_sets(plan, "key")
    plan.view("rules/with_customers", "rules")


def add_value(plan: Plan, excess: Sql) -> None:
    """`excess` is a rule's number of baskets beyond what the job expects of it."""
    add_measures(plan, "rules", ["chance_both"])
    hold(plan)
    locate_sets(plan, "key")
    plan.table("value/item_values", exact_sum=plan.load("value/exact_sum"))
    plan.view("value/with_value", "rules", excess=excess)


def add_adjustment(plan: Plan, search: Search, *, by_size: bool, by_stratum: bool) -> None:
    """Add `expected` and `adjusted_lift`, and for strata the Mantel-Haenszel columns.

    `basket_slots` must know the same facts.
    """
    add_measures(plan, "rules", ["cross_difference", "chance_both"])
    hold(plan)
    locate_sets(plan, "antecedent_key", "consequent_key", *(["key"] if by_stratum else []))
    expectations: list[Sql] = []
    if by_stratum:
        plan.table("adjust/set_strata")
        restart(plan, "rule_strata", plan.view("adjust/rule_strata"))
        add_measures(
            plan,
            "rule_strata",
            ["cross_difference", "diagonal_product", "off_diagonal_product", "margin_product"],
        )
        restart(plan, "mantel_haenszel", plan.view("adjust/mantel_haenszel"))
        add_measures(plan, "mantel_haenszel", ["p_value"], given=["chi_square", "absolute_z"])
        plan.view("adjust/by_stratum", "rules")
        expectations.append(raw("expected_by_stratum"))
    if by_size:
        hold(plan)
        plan.table("adjust/size_moments", longest=search.max_length)
        plan.view("adjust/by_size", "rules")
        expectations += [raw("expected_by_size"), raw("chance_both")]
    expected = (
        plan.load("adjust/cautious_expectation", expectations=join(expectations))
        if by_size
        else expectations[0]
    )
    plan.view("adjust/adjusted_lift", "rules", expected=expected)
