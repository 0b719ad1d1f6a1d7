"""`rules`: every rule at or above the thresholds, or saved rules counted again."""

from dataclasses import replace

from liftsql.analyses.empty_results import why_no_rules
from liftsql.analyses.evidence.adjustment import note_size_lift, with_adjustment
from liftsql.analyses.evidence.customers import with_customers
from liftsql.analyses.evidence.family import keep_by_family
from liftsql.analyses.evidence.improvement import IMPROVEMENT_COLUMNS, with_improvement
from liftsql.analyses.evidence.significance import (
    critical_values,
    with_critical_value,
    with_shorter,
    with_significance,
)
from liftsql.analyses.evidence.value import with_value
from liftsql.analyses.recount import RECOUNT_COLUMNS, recount
from liftsql.analyses.result import Result
from liftsql.analyses.rule_table import RuleTable, added_columns
from liftsql.analyses.searching import (
    BASKET_SIZE,
    Dataset,
    count_frequent,
    may_flood,
    read_dataset,
    rule_search,
)
from liftsql.analyses.tracked.opening import open_slice
from liftsql.count.itemsets import Counts
from liftsql.count.limits import limit_rows
from liftsql.count.rules import find_rules, most_rules
from liftsql.count.search import Search
from liftsql.job import Job
from liftsql.options.mining import RulesRequest
from liftsql.options.option import as_tuple, flag
from liftsql.query.deferred import choose, given, length, when
from liftsql.query.sql import Relation, raw

FILTERS = ("productive", "family", "min_customers")


def run(job: Job, request: RulesRequest) -> Result:
    is_recount, added = request.recount is not None, added_columns(request)
    table = RuleTable.asked(
        as_tuple(request.measures),
        as_tuple(request.sort),
        added,
        improvement=not is_recount,
        on_request=RECOUNT_COLUMNS if is_recount else (),
    )
    if tracked := open_slice(job, request):
        request, dataset = tracked.request, tracked.dataset
    else:
        dataset = read_dataset(job, request, with_sizes=request.adjust_for == BASKET_SIZE)
    if is_recount:
        return _recounted(job, request, table, dataset)
    search = rule_search(job, request, dataset.transactions, request.max_consequent)
    counts = tracked.count(search) if tracked else count_frequent(job, dataset.baskets, search)
    bound = most_rules(job, counts, search)
    if job.live and not tracked and request.adjust_for != BASKET_SIZE:
        note_size_lift(job, counts)
    rules = find_rules(job, counts, search)
    # These store the rules, which must not be a flood even if few are kept.
    is_costly = request.productive | given(request.family) | (length(added) > 0)
    rules = when(is_costly, lambda: limit_rows(job, rules, "rules", search.itemset_limit, bound), rules)
    is_tested = table.needs(["significant"])
    critical = critical_values(dataset.baskets, tracked.tested(search) if tracked else search)
    rules = when(is_tested | request.productive, lambda: with_critical_value(rules, critical), rules)
    rules = _filtered(rules, request, dataset, counts)
    rules = kept = when(
        may_flood(request.top, search.max_results),
        lambda: limit_rows(job, rules, "rules", search.max_results, bound),
        rules,
    )
    rules = when(
        table.needs(IMPROVEMENT_COLUMNS), lambda: with_improvement(job, rules, counts, search), rules
    )
    rules = when(is_tested, lambda: with_significance(rules), rules)

    def why_empty() -> str:
        if tracked:
            return tracked.why_empty()
        return why_no_rules(job, counts, search, [flag(name) for name in FILTERS if request.is_set(name)])

    result = _finished(job, rules, request, table, dataset, counts, search)
    return replace(result, bound=bound, counted_in=kept, sides=counts, why_empty=why_empty)


def _filtered(rules: Relation, request: RulesRequest, dataset: Dataset, counts: Counts) -> Relation:
    rules = when(
        given(request.family),
        lambda: keep_by_family(rules, dataset.transactions, counts.coded, inside=False),
        rules,
    )
    rules = when(request.productive, lambda: with_shorter(rules, counts).where("is_productive"), rules)
    rules = when(dataset.has_customers, lambda: with_customers(rules, counts, dataset.slots), rules)
    widespread = rules.where("n_customers >= $least", least=request.min_customers)
    return choose(given(request.min_customers), widespread, rules)


def _recounted(job: Job, request: RulesRequest, table: RuleTable, dataset: Dataset) -> Result:
    found = recount(job, request, dataset)
    rules = with_customers(found.rules, found.counts, dataset.slots) if dataset.has_customers else found.rules
    result = _finished(job, rules, request, table, dataset, found.counts, Search())
    shown = [*table.measures, *["saved_lift"] * (found.had_counts and not request.measures)]
    context = {**result.context, "measures": shown}
    return replace(result, bound=found.n_rules, why_empty=lambda: found.why_empty, context=context)


def _finished(
    job: Job,
    rules: Relation,
    request: RulesRequest,
    table: RuleTable,
    dataset: Dataset,
    counts: Counts,
    search: Search,
) -> Result:
    """Add the columns that --adjust-for and --value bring, and make the result."""
    is_adjusted, by_size, slots = given(request.adjust_for), request.adjust_for == BASKET_SIZE, dataset.slots
    rules = when(
        is_adjusted,
        lambda: with_adjustment(rules, counts, slots, search, by_size=by_size, by_stratum=dataset.has_strata),
        rules,
    )
    excess = choose(is_adjusted, raw("n_both - expected"), raw("n_both - chance_both"))
    rules, note_total_value = with_value(job, rules, counts, slots, excess, given(request.value))
    result = table.result(rules, dataset, request.top)
    note_total_value(result)
    return result
