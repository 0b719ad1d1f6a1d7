"""Search just deep enough for the best findings."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from liftsql.analyses.evidence.explanations import Tests, Weighing
from liftsql.analyses.evidence.significance import log_poisson_tail
from liftsql.analyses.related import Grouped, find_twins, one_per_group, sides_named
from liftsql.count.items import Coded, Scope, is_allowed, with_thresholds
from liftsql.count.itemsets import Counts, around, count_itemsets
from liftsql.count.rules import constrained, split
from liftsql.count.search import Search
from liftsql.count.sets import Locator
from liftsql.job import Job
from liftsql.query.deferred import when
from liftsql.query.sql import Relation, Sql, raw, union
from liftsql.query.steps import Steps

STEPS = Steps("analyses/findings")
DEFAULT_MIN_LIFT = 1.2
DEFAULT_MAX_LENGTH = 3
# The share of its level that a search keeps after too few findings.
STEP_DOWN = raw("0.1e0")
# One statement can take only a fixed number of such steps.
STEPS_IN_A_STATEMENT = 2
# This many pairs can make 1.3 million triples at most. A few giant baskets could otherwise make billions.
MOST_PAIRS_EXTENDED = 20_000

# Keeps, of the rules that beat every explanation, one for each itemset that is wanted.
Select = Callable[[Relation, Counts], Relation]


@dataclass(frozen=True)
class Findings:
    grouped: Grouped
    counts: Counts
    # A row for each itemset and explanation that was tried on it.
    outcomes: Relation


@dataclass(frozen=True)
class _Candidates:
    """The itemsets of one search that beat chance."""

    tests: Tests
    counts: Counts
    weighing: Weighing


@dataclass(frozen=True)
class _Judged:
    counts: Counts
    outcomes: Relation
    # A rule for each finding, and both rules of each pair that is linked.
    findings: Relation
    links: Relation


def find(job: Job, tests: Tests, top: int, select: Select) -> Findings:
    """Each segment's `top` findings by `excess`. Pairs come first, and show how rare a longer set may be."""
    search = tests.search
    lowest_floors = STEPS.lowest_floors(
        tests.dataset.baskets.thresholds(search.min_count, search.min_support),
        tests.critical_values,
        tests.support_scale,
        log_p=log_poisson_tail("n", "mean"),
    )
    twins = find_twins(tests.dataset.baskets, lowest_floors, search)
    scope = Scope.of(tests.dataset.baskets, search).without(twins.where("is_spare"))

    def pairs_above(floors: Relation) -> _Candidates:
        # An item that neither side may hold can still explain a pair.
        coded = scope.coded(floors, is_allowed(search.exclude))
        return _candidates(job, tests, coded, longest=2, lengths="length = 2")

    def grouped(found: _Judged) -> Grouped:
        return one_per_group(found.findings, found.links, twins, top)

    def next_floors(floors: Relation, rows: Grouped, step_down: Sql) -> Relation:
        return STEPS.floors(STEPS.next_levels(STEPS.last_rows(floors, rows.heads, top), step_down))

    floors = STEPS.floors(STEPS.first_levels(lowest_floors, scope.segments))
    for steps_left in range(0 if job.live else STEPS_IN_A_STATEMENT, 0, -1):
        rows = grouped(_judged_pairs(job, pairs_above(floors.where("NOT is_safe")), select))
        floors = next_floors(floors, rows, STEPS.even_step(steps_left).sql)
    while True:
        candidates = pairs_above(floors)
        if (
            job.live
            and job.size(floors)
            and not job.rows(STEPS.hopeful(floors, candidates.weighing.rules, top))
        ):
            floors = STEPS.floors(STEPS.lower_levels(floors, STEP_DOWN))
            continue
        pairs = _judged_pairs(job, candidates, select)
        rows = grouped(pairs)
        floors = next_floors(tried := floors, rows, STEP_DOWN)
        if not job.peek(floors.where("NOT is_safe")):
            break

    def with_longer() -> Findings:
        crowded = STEPS.crowded(pairs.counts, MOST_PAIRS_EXTENDED)
        higher = STEPS.floors(STEPS.longer_levels(STEPS.last_rows(tried, rows.heads, top), crowded))
        if raised := [row["min_count"] for row in job.peek(higher.where("NOT is_safe"))]:
            job.summary.note(
                f"Sets of three or more items were searched down to {max(raised):,} baskets. Rarer ones are"
                " too many to test.",
                longer_min_count=max(raised),
            )
        coded = with_thresholds(pairs.counts.coded, higher)
        both = _with_longer(
            job, pairs, _candidates(job, tests, coded, search.max_length, "length > 2"), select
        )
        return Findings(
            rows if both.findings is pairs.findings else grouped(both), both.counts, both.outcomes
        )

    return when(search.max_length > 2, with_longer, Findings(rows, pairs.counts, pairs.outcomes))


def _candidates(job: Job, tests: Tests, coded: Coded, longest: int, lengths: str) -> _Candidates:
    tests = replace(tests, thresholds=coded.thresholds)
    search = replace(tests.search, max_length=longest)
    counts = count_itemsets(job, coded, search)
    rules = _cuts(job, tests, within_reach(job, counts, longest, search), lengths)
    wanted = when(search.is_constrained, lambda: STEPS.among(rules, constrained(rules, search)), rules)
    return _Candidates(tests, counts, tests.against_chance(wanted))


def within_reach(job: Job, counts: Counts, longest: int, search: Search) -> Counts:
    """Under a constraint, most itemsets of the longest hold no item that it names, and make no rule."""

    def narrowed() -> Counts:
        return around(job, counts, longest, counts.coded.items.where("$sides > 0", sides=sides_named(search)))

    return when(search.is_constrained, narrowed, counts)


def _cuts(job: Job, tests: Tests, counts: Counts, lengths: str) -> Relation:
    search = replace(tests.search, min_confidence=0.0, max_consequent=1)
    return tests.prepared(split(job, counts, search).where(lengths), tail="1")


def _judged_pairs(job: Job, found: _Candidates, select: Select) -> _Judged:
    tests, counts = found.tests, found.counts
    locator = tests.locator(counts, found.weighing.rules)
    weighing = tests.as_pairs(found.weighing, locator)

    def beyond_the_constraints() -> tuple[Relation, Locator]:
        """A third item may be any that is linked to the items of a pair that is left."""
        left = STEPS.items_of(weighing.rules, counts.coded)
        links = tests.against_chance(_cuts(job, tests, around(job, counts, 2, left), "length = 2")).rules
        return links, tests.locator(counts, links)

    links, locator = when(
        tests.search.is_constrained, beyond_the_constraints, (found.weighing.rules, locator)
    )
    weighing, _ = tests.against_third_items(weighing, links, locator)
    judged = weighing.judged().held("Making rules")
    findings = select(judged.where("obstacle IS NULL"), counts)
    return _Judged(counts, weighing.outcomes, findings, judged.where("is_link"))


def _with_longer(job: Job, pairs: _Judged, found: _Candidates, select: Select) -> _Judged:
    weighing = found.tests.against_shorter(found.weighing, found.counts)
    if job.live and not job.size(weighing.rules):
        return replace(pairs, outcomes=union("outcomes", [pairs.outcomes, weighing.outcomes]))
    weighing = found.tests.as_longer(
        weighing, found.counts, found.tests.locator(found.counts, weighing.rules)
    )
    findings = select(weighing.judged().where("obstacle IS NULL"), found.counts)
    counts = replace(
        pairs.counts,
        counted=union("counted", [pairs.counts.counted, found.counts.counted.where("array_length(ids) > 2")]),
        itemsets=union("itemsets", [pairs.counts.itemsets, found.counts.itemsets.where("length > 2")]),
    )
    both = replace(union("findings", [pairs.findings, findings]), measures=findings.measures)
    return _Judged(counts, union("outcomes", [pairs.outcomes, weighing.outcomes]), both, pairs.links)
