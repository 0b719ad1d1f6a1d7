"""From counted itemsets to the rules that meet the thresholds and constraints."""

import math
from dataclasses import replace

from liftsql.count import hints
from liftsql.count.itemsets import Counts
from liftsql.count.iterate import iterate
from liftsql.count.limits import flood
from liftsql.count.search import Allowed, Search
from liftsql.formulas import with_measures
from liftsql.job import Job
from liftsql.query.deferred import length, when
from liftsql.query.sql import Relation, bind, raw
from liftsql.query.steps import Steps
from liftsql.read.transactions import ItemList

STEPS = Steps("count/rules")


def find_rules(job: Job, counts: Counts, search: Search) -> Relation:
    """The rules with their keys, sides and four counts."""
    rules = constrained(split(job, counts, search), search)
    return when(
        search.min_lift > 0,
        lambda: with_measures(rules, ["lift"]).where("lift >= $least", least=search.min_lift),
        rules,
    )


def split(job: Job, counts: Counts, search: Search) -> Relation:
    """Every way to cut a counted itemset into a rule with enough confidence."""
    splits = STEPS.splits(counts, hints.many(job, counts.itemsets), search)
    return when(search.max_consequent > 1, lambda: _widened(job, splits, counts, search), splits)


def _widened(job: Job, splits: Relation, counts: Counts, search: Search) -> Relation:
    limit = search.itemset_limit
    wide_splits = iterate(
        job,
        "wide_splits",
        STEPS.first_splits(splits),
        lambda previous: STEPS.wider_splits(previous, counts, search),
        rounds=lambda: min(search.max_consequent, search.max_length - 1) - 1,
        most=limit + 1,
    )
    fits = bind("(SELECT count(*) FROM $rules AS rule) <= $limit", rules=wide_splits, limit=limit)
    return STEPS.all_splits(splits, counts, wide_splits=job.require(wide_splits, fits, flood("rules", limit)))


def constrained(rules: Relation, search: Search) -> Relation:
    def holding(rules: Relation, side: str, items: ItemList) -> Relation:
        return when(
            length(items.keys) > 0, lambda: STEPS.holding(rules, side=raw(side), given=items.sql), rules
        )

    def within(rules: Relation, side: str, allowed: Allowed) -> Relation:
        return when(
            allowed.is_limited,
            lambda: STEPS.within(replace(rules, shared=True), raw(side), raw(f"{side}_key"), allowed.items),
            rules,
        )

    rules = holding(holding(rules, "antecedent", search.antecedent), "consequent", search.consequent)
    return within(within(rules, "consequent", search.consequent_in), "antecedent", search.antecedent_in)


def most_rules(job: Job, counts: Counts, search: Search) -> int | None:
    """A bound on the number of rules, if the job is live. It refuses a flood that is certain."""
    if not job.live or search.max_consequent == 1:
        return counts.n_members
    bound: int = sum(
        row["n_itemsets"] * math.comb(row["length"], size)
        for row in job.rows(STEPS.lengths(counts))
        for size in range(1, min(search.max_consequent + 1, row["length"]))
    )
    keeps_all = not (search.min_confidence or search.min_lift or search.is_constrained)
    if keeps_all and bound > search.itemset_limit:
        raise flood("rules", search.itemset_limit, bound)
    return bound
