"""`rules`: every rule at or above the thresholds."""

from collections.abc import Callable
from functools import cache

from liftsql.commands.emptiness import why_no_rules
from liftsql.commands.judging import BASKET_SIZE, added_columns, note_total_value, read_described_baskets
from liftsql.commands.lines import Lines
from liftsql.commands.rule_table import RuleTable
from liftsql.commands.searching import search_for
from liftsql.job import Job
from liftsql.options.mining import RulesRequest
from liftsql.options.option import as_tuple, flag
from liftsql.plan.evidence import (
    add_adjustment,
    add_customers,
    add_value,
    hold,
    keep_by_family,
    keep_productive,
)
from liftsql.plan.limits import limit_rows
from liftsql.plan.plan import Plan
from liftsql.plan.rules import add_critical_values, add_rules, keep
from liftsql.plan.search import Search
from liftsql.query.sql import raw
from liftsql.result import Result

FILTERS = ("productive", "family", "min_customers")


def run(job: Job, request: RulesRequest) -> Result:
    if request.recount is not None:
        from liftsql.commands.recount import run as recount

        return recount(job, request)
    plan = job.plan
    table = RuleTable.asked(as_tuple(request.measures), as_tuple(request.sort), added_columns(request))
    lines = read_described_baskets(job, request, with_sizes=request.adjust_for == BASKET_SIZE)
    search = search_for(job, request, lines)
    bound = add_rules(plan, search)
    filters = [flag(name) for name in FILTERS if getattr(request, name)]
    if filters or added_columns(request):
        limit_rows(plan, "rules", "rules", search.itemset_limit, bound)
    if request.productive or table.needs("significant"):
        add_critical_values(plan, search)
        plan.view("rules/with_critical_value", "rules")
    _filter(plan, request)
    if request.top is None or request.top > request.max_results:
        limit_rows(plan, "rules", "rules", search.max_results, bound)
    table.add_shorter_measures(plan, search)
    # Finding the reason changes the plan, so a second asker gets the first answer.
    why_empty = cache(lambda: why_no_rules(plan, search, filters))
    return finish(plan, request, search, table, lines, bound, why_empty)


def _filter(plan: Plan, request: RulesRequest) -> None:
    if request.family:
        keep_by_family(plan, inside=False)
    if request.productive:
        keep_productive(plan)
    if request.customer:
        add_customers(plan)
    if request.min_customers:
        keep(plan, "rules", plan.sql("n_customers >= $least", least=request.min_customers))


def finish(
    plan: Plan,
    request: RulesRequest,
    search: Search,
    table: RuleTable,
    lines: Lines,
    bound: int | None,
    why_empty: Callable[[], str],
) -> Result:
    """Add the columns that --adjust-for and --value bring to `rules`, and make the result."""
    if request.adjust_for:
        by_size = request.adjust_for == BASKET_SIZE
        add_adjustment(plan, search, by_size=by_size, by_stratum=not by_size)
    if request.value:
        add_value(plan, raw("n_both - expected" if request.adjust_for else "n_both - chance_both"))
        hold(plan)
    result = table.result(
        plan,
        top=request.top,
        has_labels=lines.has_labels,
        segment_name=lines.names.get("segment"),
        bound=bound,
        why_empty=why_empty,
    )
    if request.value:
        note_total_value(plan, result)
    return result
