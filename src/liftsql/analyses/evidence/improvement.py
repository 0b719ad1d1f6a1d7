"""A rule against the most confident of its shorter rules."""

from dataclasses import replace

from liftsql.count.itemsets import Counts
from liftsql.count.iterate import iterate
from liftsql.count.rules import split
from liftsql.count.search import ANY_LENGTH, Search
from liftsql.formulas import with_measures
from liftsql.job import Job
from liftsql.query.sql import Relation
from liftsql.query.steps import Steps

STEPS = Steps("analyses/evidence/improvement")
IMPROVEMENT_COLUMNS = ["improvement", "boost", "lift_increase", "redundant"]


def with_improvement(job: Job, rules: Relation, counts: Counts, search: Search) -> Relation:
    rules = with_measures(rules, ["confidence"]).held("Making rules")
    extensions = STEPS.extensions(
        rules, counts, every_split=split(job, counts, replace(search, min_confidence=0.0))
    )
    best_confidences = iterate(
        job,
        "best_confidences",
        STEPS.empty_rules(rules),
        lambda previous: STEPS.longer_rules(previous, extensions),
        rounds=lambda: search.max_length - 1 if search.max_length < ANY_LENGTH else None,
    )
    return STEPS.with_improvement(rules, best_confidences)
