"""`discover`: the few findings that no simpler explanation accounts for."""

from dataclasses import replace

from liftsql.analyses.arranging import BY_SIDES, keep_top
from liftsql.analyses.empty_results import no_baskets
from liftsql.analyses.evidence.family import keep_by_family, within_a_family
from liftsql.analyses.evidence.improvement import IMPROVEMENT_COLUMNS, with_improvement
from liftsql.analyses.evidence.significance import with_significance
from liftsql.analyses.evidence.value import with_value
from liftsql.analyses.findings import (
    DEFAULT_MAX_LENGTH,
    DEFAULT_MIN_LIFT,
    STEPS,
    Findings,
    find,
    one_per_itemset,
)
from liftsql.analyses.result import Result
from liftsql.analyses.rule_table import RuleTable, added_columns
from liftsql.analyses.searching import SIMILAR_NAMES, Dataset, read_dataset, rule_search
from liftsql.analyses.substitutes import find_substitutes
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
# Sums of doubles differ in their last digits from run to run, which must not decide a tie.
_RANKED = "SELECT *, floor(abs(excess) * 1e6 + 0.5e0) AS rank_by FROM $rows AS rule"
_RANKING = ["rank_by DESC", *BY_SIDES]


def run(job: Job, request: DiscoverRequest) -> Result:
    top, added = coalesce(request.top, DEFAULT_TOP), FINDING_COLUMNS + added_columns(request)
    table = RuleTable.asked(
        as_tuple(request.measures), as_tuple(request.sort), added, improvement=isnt(request.substitutes)
    )
    dataset = read_dataset(job, request, with_sizes=True)
    longest = choose(request.substitutes, 2, DEFAULT_MAX_LENGTH)
    search = rule_search(job, request, dataset.transactions, 1, default_support=0.0, default_length=longest)
    search = replace(search, min_lift=coalesce(request.min_lift, DEFAULT_MIN_LIFT))

    def select(found: Findings) -> Relation:
        return _selected(found, request, dataset, search)

    def substitutes() -> Findings:
        found = find_substitutes(dataset, search)
        return Findings(select(found), found.counts)

    found = either(request.substitutes, substitutes, lambda: find(job, dataset, search, top, select))
    rules = keep_top(found.rules.select(_RANKED), _RANKING, top, dataset.baskets.segmented)
    rules = STEPS.with_effect(rules)
    if job.live and not (request.family or request.substitutes):
        rules = rules.held()
        _note_variants(job, within_a_family(rules, dataset.transactions, found.counts.coded), job.size(rules))
    rules = when(
        table.needs(IMPROVEMENT_COLUMNS), lambda: with_improvement(job, rules, found.counts, search), rules
    )
    rules = when(table.needs(["significant"]), lambda: with_significance(rules), rules)
    rules, note_total_value = with_value(
        job, rules, found.counts, dataset.slots, raw("excess"), given(request.value)
    )
    result = replace(
        table.result(rules, dataset, None, _RANKING, lists=["related"]),
        view="findings",
        noun="finding",
        is_sorted=True,
        shows_all=isnt(given(request.by)) | given(request.top),
        why_empty=lambda: no_baskets(dataset.baskets) or _nothing_real(request),
    )
    note_total_value(result)
    return result


def _selected(found: Findings, request: DiscoverRequest, dataset: Dataset, search: Search) -> Relation:
    """Of each itemset, the best rule that the options allow. Substitutes are wanted inside a family."""
    widespread = found.rules.where("n_customers >= $least", least=request.min_customers)
    rules = constrained(choose(given(request.min_customers), widespread, found.rules), search)
    rules = with_measures(rules, ["confidence"]).where("confidence >= $least", least=search.min_confidence)
    rules = when(
        given(request.family),
        lambda: keep_by_family(rules, dataset.transactions, found.counts.coded, inside=request.substitutes),
        rules,
    )
    return one_per_itemset(rules)


def _note_variants(job: Job, variants: Relation, n_findings: int) -> None:
    """A teacup with the same teacup in green is real, but no news to the shop."""
    n_alike = len(job.rows(variants))
    if n_alike > 1 and 2 * n_alike >= n_findings:
        job.summary.note(
            f"By their names, {n_alike:,} of these findings link variants of one product."
            f" --family {SIMILAR_NAMES} leaves such findings out."
        )


def _nothing_real(request: DiscoverRequest) -> str:
    if request.substitutes:
        return (
            "Found no substitutes: no two items meet clearly less often than chance and basket size predict."
        )
    return "Found nothing real: chance, basket size and shorter rules account for every pattern searched."
