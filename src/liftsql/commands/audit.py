"""`audit`: what is in the data, and what would distort the rules."""

from typing import Any

from liftsql.job import Job
from liftsql.options.audit import AuditRequest
from liftsql.query.sql import raw
from liftsql.read.checks import Check, run_checks
from liftsql.read.lines import Lines, add_lines
from liftsql.result import Result, literal_rows


def run(job: Job, request: AuditRequest) -> Result:
    rows = audit_rows(job, add_lines(job, request))
    for row in rows:
        # An item's name may hold a NUL, which SQL text can't carry.
        row.update({name: row[name].replace("\0", "\ufffd") for name in ("detail", "option")})
    step = job.plan.define("audit", literal_rows(rows))
    columns = {name: name for name in Check._fields}
    order = raw("result.place ASC")
    return Result("audit", "check", step, columns, order, is_sorted=True, shows_all=True, bound=len(rows))


def audit_rows(job: Job, lines: Lines) -> list[dict[str, Any]]:
    """A row of `check`, `value`, `detail` and `option` for each check. `lines` comes from `add_lines`."""
    return [check._asdict() for check in run_checks(job, lines)]
