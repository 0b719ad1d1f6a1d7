"""`discover`: the few findings that no simpler explanation accounts for."""

from dataclasses import replace

from liftsql.commands.emptiness import no_baskets
from liftsql.commands.judging import (
    SIMILAR_NAMES,
    added_columns,
    note_total_value,
    read_described_baskets,
    stratum_column,
)
from liftsql.commands.rule_table import RuleTable
from liftsql.commands.searching import search_for
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.mining import DiscoverRequest
from liftsql.options.option import as_tuple
from liftsql.plan.evidence import add_value, hold, within_a_family
from liftsql.plan.findings import (
    DEFAULT_MAX_LENGTH,
    DEFAULT_MIN_LIFT,
    DEFAULT_TOP,
    Scrutiny,
    add_findings,
    add_substitutes,
    rank_findings,
)
from liftsql.plan.plan import Plan
from liftsql.query.sql import raw
from liftsql.result import Result

FINDING_COLUMNS = ("adjusted_lift", "excess")


def run(job: Job, request: DiscoverRequest) -> Result:
    plan, top = job.plan, request.top or DEFAULT_TOP
    added = [*FINDING_COLUMNS, *added_columns(request)]
    table = RuleTable.asked(
        as_tuple(request.measures), as_tuple(request.sort), added, not request.substitutes
    )
    lines = read_described_baskets(job, request, with_sizes=True)
    if request.substitutes and (request.max_length or 2) > 2:
        raise LiftsqlError("--substitutes are pairs; leave out --max-length.")
    asked = replace(request, max_length=2) if request.substitutes else request
    search = search_for(job, asked, lines, default_support=0.0, default_length=DEFAULT_MAX_LENGTH)
    search = replace(search, min_lift=request.min_lift or DEFAULT_MIN_LIFT)
    scrutiny = Scrutiny(
        by_stratum=bool(stratum_column(request.adjust_for)),
        by_customer=bool(request.customer),
        min_customers=request.min_customers,
        by_family=bool(request.family),
    )
    if request.substitutes:
        add_substitutes(plan, search, scrutiny)
    else:
        add_findings(plan, search, top, scrutiny)
    ranking = rank_findings(plan, top)
    if plan.live and not (request.family or request.substitutes):
        _note_variants(plan)
    table.add_shorter_measures(plan, search)
    if request.value:
        add_value(plan, raw("excess"))
        hold(plan)
    result = table.result(
        plan,
        view="findings",
        noun="finding",
        has_labels=lines.has_labels,
        segment_name=lines.names.get("segment"),
        why_empty=lambda: no_baskets(plan) or _nothing_real(request),
        default_sort=ranking,
    )
    if request.value:
        note_total_value(plan, result)
    return replace(result, is_sorted=True, shows_all=not request.by or request.top is not None)


def _note_variants(plan: Plan) -> None:
    """A teacup with the same teacup in green is real, but no news to the shop."""
    hold(plan)
    n_alike = plan.row(plan.sql("SELECT count(*) AS n FROM $kin AS kin", kin=within_a_family(plan)))["n"]
    if n_alike > 1 and 2 * n_alike >= plan.size(plan.step("rules")):
        plan.summary.note(
            f"By their names, {n_alike:,} of these findings link variants of one product."
            f" --family {SIMILAR_NAMES} leaves such findings out."
        )


def _nothing_real(request: DiscoverRequest) -> str:
    if request.substitutes:
        return (
            "Found no substitutes: no two items meet clearly less often than chance and basket size predict."
        )
    return "Found nothing real: chance, basket size and shorter rules account for every pattern searched."
