"""`discover`: the few findings that no simpler explanation accounts for."""

from dataclasses import replace

from liftsql.analyses import discover_notes
from liftsql.analyses.empty_results import no_baskets
from liftsql.analyses.evidence.customers import with_customers
from liftsql.analyses.evidence.explanations import Tests
from liftsql.analyses.evidence.family import keep_by_family
from liftsql.analyses.evidence.improvement import IMPROVEMENT_COLUMNS, with_improvement
from liftsql.analyses.evidence.value import with_value
from liftsql.analyses.findings import DEFAULT_MAX_LENGTH, DEFAULT_MIN_LIFT, STEPS, find
from liftsql.analyses.related import RANKING
from liftsql.analyses.result import Result
from liftsql.analyses.rule_table import RuleTable, added_columns
from liftsql.analyses.searching import TRAITS, Dataset, read_dataset, rule_search
from liftsql.analyses.substitutes import find_substitutes
from liftsql.count.itemsets import Counts
from liftsql.count.rules import constrained
from liftsql.count.search import Search
from liftsql.formulas import with_measures
from liftsql.job import Job
from liftsql.options.mining import DiscoverRequest
from liftsql.options.option import as_tuple
from liftsql.query.deferred import choose, coalesce, either, given, isnt, when
from liftsql.query.sql import Relation, raw

DEFAULT_TOP = 20
FINDING_COLUMNS = [
    *("adjusted_lift", "excess", "adjusted_lift_low", "adjusted_expected_confidence", "best_explanation"),
    "related",
]


def run(job: Job, request: DiscoverRequest) -> Result:
    top, added = coalesce(request.top, DEFAULT_TOP), FINDING_COLUMNS + added_columns(request)
    table = RuleTable.asked(
        as_tuple(request.measures), as_tuple(request.sort), added, improvement=isnt(request.substitutes)
    )
    dataset = read_dataset(job, request, with_sizes=True, recognise=TRAITS)
    longest = choose(request.substitutes, 2, DEFAULT_MAX_LENGTH)
    search = rule_search(job, request, dataset.transactions, 1, default_support=0.0, default_length=longest)
    search = replace(search, min_lift=coalesce(request.min_lift, DEFAULT_MIN_LIFT))
    tests = Tests.on(dataset, search)

    def select(rules: Relation, counts: Counts) -> Relation:
        return _selected(rules, counts, request, dataset, search)

    found = either(
        request.substitutes,
        lambda: find_substitutes(tests, top, select),
        lambda: find(job, tests, top, select),
    )
    # Every finding has passed a stricter test than that of `significant`.
    rules = found.grouped.with_related(job).select("SELECT *, true AS significant FROM $rows AS finding")
    if job.live:
        discover_notes.note_all(job, request, tests, found)
    rules = when(
        table.needs(IMPROVEMENT_COLUMNS), lambda: with_improvement(job, rules, found.counts, search), rules
    )
    rules, note_total_value = with_value(
        job, rules, found.counts, dataset.slots, raw("excess"), given(request.value)
    )
    result = replace(
        table.result(rules, dataset, None, RANKING, lists=["related"]),
        view="findings",
        noun="finding",
        is_sorted=True,
        shows_all=isnt(given(request.by)) | given(request.top),
        why_empty=lambda: no_baskets(dataset.baskets) or _nothing_real(request),
    )
    note_total_value(result)
    return result


def _selected(
    rules: Relation, counts: Counts, request: DiscoverRequest, dataset: Dataset, search: Search
) -> Relation:
    """Of each itemset, the best rule that the options allow. Substitutes are wanted inside a family."""
    rules = when(dataset.has_customers, lambda: with_customers(rules, counts, dataset.slots), rules)
    widespread = rules.where("n_customers >= $least", least=request.min_customers)
    rules = constrained(choose(given(request.min_customers), widespread, rules), search)
    rules = with_measures(rules, ["confidence"]).where("confidence >= $least", least=search.min_confidence)
    rules = when(
        given(request.family),
        lambda: keep_by_family(rules, dataset.transactions, counts.coded, inside=request.substitutes),
        rules,
    )
    return STEPS.best_direction(rules)


def _nothing_real(request: DiscoverRequest) -> str:
    if request.substitutes:
        return "Found no substitutes: no two items meet clearly less often than would be expected."
    return "Found nothing real: chance or a simpler explanation accounts for every pattern searched."
