"""Search just deep enough for the best findings."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from liftsql.analyses.evidence.explanations import Tests
from liftsql.analyses.evidence.significance import log_poisson_tail
from liftsql.analyses.related import Grouped, find_twins, one_per_group
from liftsql.count.items import code_items
from liftsql.count.itemsets import Counts, count_itemsets
from liftsql.count.rules import constrained, split
from liftsql.job import Job
from liftsql.query.deferred import when
from liftsql.query.sql import Relation, Sql, raw
from liftsql.query.steps import Steps

STEPS = Steps("analyses/findings")
DEFAULT_MIN_LIFT = 1.2
DEFAULT_MAX_LENGTH = 3
# How much lower each search for pairs goes while there are too few findings.
STEP_DOWN = raw("0.2e0")
# One statement has a fixed number of such searches.
STEPS_IN_A_STATEMENT = 2

# Keeps, of the rules that beat every explanation, one for each itemset that is wanted.
Select = Callable[[Relation, Counts], Relation]


@dataclass(frozen=True)
class Findings:
    grouped: Grouped
    counts: Counts
    # A row for each itemset and explanation that was tried on it.
    outcomes: Relation


def find(job: Job, tests: Tests, top: int, select: Select) -> Findings:
    """Each segment's `top` findings by `excess`."""
    baskets, search = tests.dataset.baskets, tests.search
    lowest_floors = STEPS.lowest_floors(
        baskets.thresholds(search.min_count, search.min_support),
        tests.critical_values,
        tests.support_scale,
        log_p=log_poisson_tail("n", "mean"),
    )
    twins = find_twins(baskets, lowest_floors, search)

    def searched(floors: Relation, longest: int) -> Findings:
        return _searched(job, replace(tests, thresholds=floors), longest, twins, top, select)

    def after_pairs(floors: Relation, step_down: Sql) -> Relation:
        """Pairs are cheap, and any rows at all give a floor that is safe for the longer sets."""
        pairs = searched(floors.where("NOT is_safe"), 2)
        return STEPS.next_floors(floors, pairs.grouped.heads, top, step_down)

    floors = STEPS.first_floors(lowest_floors)
    if not job.live:
        for steps_left in range(STEPS_IN_A_STATEMENT, 0, -1):
            floors = after_pairs(floors, STEPS.even_step(steps_left).sql)
        return searched(floors, search.max_length)
    while job.rows(floors.where("NOT is_ready")):
        floors = after_pairs(floors, STEP_DOWN)
    while True:
        found = searched(floors, search.max_length)
        floors = STEPS.next_floors(floors, found.grouped.heads, top, STEP_DOWN)
        if not job.rows(floors.where("NOT is_safe")):
            return found


def _searched(job: Job, tests: Tests, longest: int, twins: Relation, top: int, select: Select) -> Findings:
    assert tests.thresholds
    search = replace(tests.search, max_length=longest, min_confidence=0.0, max_consequent=1)
    coded = code_items(tests.dataset.baskets, tests.thresholds, search, spare=twins.where("is_spare"))
    counts = count_itemsets(job, coded, search)
    rules = tests.prepared(split(job, counts, search), tail="1")
    weighing = tests.against_chance(
        when(search.is_constrained, lambda: STEPS.among(rules, constrained(rules, search)), rules)
    )
    links = when(
        search.is_constrained,
        lambda: tests.against_chance(rules.where("length = 2")).rules,
        weighing.rules.where("length = 2"),
    )
    weighing = tests.against_the_rest(weighing, counts, links, longest)
    judged = weighing.judged().held("Making rules")
    findings = select(judged.where("obstacle IS NULL"), counts)
    return Findings(one_per_group(findings, judged.where("is_link"), twins, top), counts, weighing.outcomes)
