"""Match rules to baskets, and rank the items that each basket lacks."""

from dataclasses import dataclass

from liftsql.count import hints
from liftsql.count.baskets import Baskets
from liftsql.job import Job
from liftsql.query.sql import Relation
from liftsql.query.steps import Steps

STEPS = Steps("analyses/matching")
# How many of an antecedent's items past the top are tested by their bits. It affects only the speed.
_SPARE_CHOICES = 4


@dataclass(frozen=True)
class Matches:
    # A row for each basket and each antecedent that it holds.
    held: Relation
    # `basket`, `rank`, and the `place` of the offer.
    ranked: Relation


def match(job: Job, offers: Relation, baskets: Baskets, top: int) -> Matches:
    antecedent_items = STEPS.antecedent_items(offers)
    rule_items = STEPS.rule_items(offers, antecedent_items, baskets)
    choices = STEPS.choices(offers, rule_items)
    held_items = hints.many(job, STEPS.held_items(baskets, rule_items))
    matches = STEPS.matches(held_items, baskets, antecedents=STEPS.antecedents(antecedent_items, rule_items))
    menus = STEPS.menus(choices, top, spare=_SPARE_CHOICES)
    reached = STEPS.reached(hints.many(job, matches), menus, baskets, top, spare=_SPARE_CHOICES)
    return Matches(matches, STEPS.ranked(STEPS.lacking(reached, choices, baskets), baskets, top))
