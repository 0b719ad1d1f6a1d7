"""Refusals of jobs that are too large."""

from liftsql.errors import LimitError
from liftsql.job import Job
from liftsql.query.sql import Relation, bind

# An estimate refuses a job only if it is this many times the limit; nearer than that, a count decides.
ESTIMATE_MARGIN = 1.3
_REMEDIES = {
    "itemsets": "Raise --min-support or --min-count, or set --max-length or --max-basket-size.",
    "rules": "Raise --min-support, --min-count or --min-confidence,"
    " or set --max-length or --max-basket-size.",
    "recommendations": "Lower --top, or raise --max-results.",
}


def flood(noun: str, limit: int, estimate: float | None = None) -> LimitError:
    """The error for a job that passes its limit."""
    amount = f"about {estimate:.2g} {noun} or more, past" if estimate else f"more {noun} than"
    return LimitError(
        f"These settings give {amount} the limit of {limit:,} (--max-results).\n{_REMEDIES[noun]}"
    )


def limit_rows(job: Job, rows: Relation, noun: str, limit: int, bound: int | None = None) -> Relation:
    """`rows`, unless there are more than `limit`. There are at most `bound`, if that is known."""
    if (bound is not None and bound <= limit) or not (job.live or job.dialect.keeps_ctes):
        return rows
    if job.live:
        # Counting streams, so it takes no memory, and it stops at the limit.
        first = bind("(SELECT 1 AS one FROM $rows AS result LIMIT $limit + 1)", rows=rows, limit=limit)
    else:
        # Within one statement, storing the rows costs less than making them again to count them.
        rows = rows.select("SELECT * FROM $rows AS result LIMIT $limit + 1", limit=limit).held()
        first = bind("$rows", rows=rows)
    fits = bind("(SELECT count(*) FROM $first AS few) <= $limit", first=first, limit=limit)
    return job.require(rows, fits, flood(noun, limit))
