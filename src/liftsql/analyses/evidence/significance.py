"""Whether a rule beats chance, and its shorter rules, once the whole search is allowed for."""

from liftsql.count.baskets import Baskets
from liftsql.count.itemsets import Counts
from liftsql.count.search import Search
from liftsql.formulas import with_measures
from liftsql.query.sql import Relation, Sql, raw
from liftsql.query.steps import Steps

STEPS = Steps("analyses/evidence/significance")


def critical_values(baskets: Baskets, search: Search) -> Relation:
    return STEPS.critical_values(baskets, search)


def with_critical_value(rules: Relation, critical_values: Relation) -> Relation:
    """Add `log_alpha`, which the functions below need."""
    return STEPS.with_critical_value(rules, critical_values)


def with_significance(rules: Relation) -> Relation:
    return STEPS.significant(with_measures(rules, ["log_fisher_bound"]))


def with_shorter(rules: Relation, counts: Counts) -> Relation:
    """Add `is_productive` and `expected_by_shorter`."""
    rules = rules.held("Making rules")
    shorter_rules = with_measures(STEPS.shorter_rules(rules, counts), ["log_fisher_bound", "chance_both"])
    return STEPS.with_shorter(rules, shorter_rules)


def log_poisson_tail(count: str, mean: str) -> Sql:
    return STEPS.poisson_bound(count=raw(count), mean=raw(mean)).sql
