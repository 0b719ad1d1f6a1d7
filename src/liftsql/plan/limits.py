"""Refusals of jobs that are too large."""

from liftsql.errors import LimitError
from liftsql.plan.plan import Plan
from liftsql.query.sql import Sql

# An estimate refuses a job only if it is this many times the limit; nearer than that, a count decides.
ESTIMATE_MARGIN = 1.3


def flood(noun: str, limit: object, estimate: float | None = None) -> LimitError:
    """The error for a search that passes its limit."""
    size = f"the limit of {limit:,}" if isinstance(limit, int) else "the limit"
    amount = f"about {estimate:.2g} {noun} or more, past" if estimate else f"more {noun} than"
    helps = (
        "--min-support, --min-count or --min-confidence"
        if noun == "rules"
        else "--min-support or --min-count"
    )
    return LimitError(
        f"These settings give {amount} {size} (--max-results).\n"
        f"Raise {helps}, or set --max-length or --max-basket-size."
    )


def limit_rows(plan: Plan, name: str, noun: str, limit: int | Sql, bound: int | None) -> None:
    """Refuse if the step `name` has more rows than `limit`. It has at most `bound`, if known."""
    if isinstance(limit, int) and bound is not None and bound <= limit:
        return
    # Counting streams, so it takes no memory, and it stops at the limit.
    fits = plan.sql(
        "(SELECT count(*) FROM (SELECT 1 AS one FROM $rows AS result LIMIT $limit + 1) AS few) <= $limit",
        rows=plan.step(name),
        limit=limit,
    )
    plan.require(name, fits, flood(noun, limit))
