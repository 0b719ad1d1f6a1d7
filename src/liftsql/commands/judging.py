"""The options that `rules` and `discover` share, beyond the search itself."""

from liftsql.commands.lines import Lines
from liftsql.commands.searching import read_baskets
from liftsql.job import Job
from liftsql.options.mining import JudgingRequest
from liftsql.plan.evidence import STRATUM_COLUMNS, VALUE_COLUMNS
from liftsql.plan.plan import Plan
from liftsql.plan.sets import Facts, add_basket_slots
from liftsql.result import Result

BASKET_SIZE = "basket-size"
SIMILAR_NAMES = "similar-names"


def stratum_column(adjust_for: str | None) -> str | None:
    return None if adjust_for == BASKET_SIZE else adjust_for


def added_columns(request: JudgingRequest) -> list[str]:
    adjusted = STRATUM_COLUMNS if stratum_column(request.adjust_for) else ["adjusted_lift"]
    return [
        *(adjusted if request.adjust_for else ()),
        *(["n_customers"] if request.customer else ()),
        *(VALUE_COLUMNS if request.value else ()),
    ]


def read_described_baskets(job: Job, request: JudgingRequest, with_sizes: bool) -> Lines:
    stratum = stratum_column(request.adjust_for)
    roles = {"segment": request.by, "stratum": stratum, "customer": request.customer, "value": request.value}
    family = None if request.family == SIMILAR_NAMES else request.family
    lines = read_baskets(job, request, {**roles, "family": family})
    # For the audit in a report.
    job.plan.scope["audited_lines"] = lines
    add_basket_slots(job.plan, Facts(with_sizes, bool(stratum), bool(request.customer), bool(request.value)))
    return lines


def note_total_value(plan: Plan, result: Result) -> None:
    """Rule values overlap, so their sum means nothing; this total counts each line once."""
    if plan.live:
        total = plan.row(plan.load("value/total", rows=result.rows))
        plan.summary.note(
            f"Together these {result.noun}s cover lines worth {total['covered_value']:,.2f}"
            f" of {total['total_value']:,.2f}, each line counted once.",
            **total,
        )
