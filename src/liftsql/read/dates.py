"""Read dates that were typed as text, and cut dates by day, week, month, quarter or year."""

from collections.abc import Collection

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.sql import Relation, Sql, bind
from liftsql.query.steps import Steps
from liftsql.read.cells import BLANKS
from liftsql.read.names import match_column
from liftsql.read.numbers import PLACEHOLDERS
from liftsql.wording import shortened

STEPS = Steps("read/typed")
# How each cut writes its periods.
CUT_FORMS = {
    "day": r"\d{4}-\d\d-\d\d",
    "week": r"\d{4}-W\d\d",
    "month": r"\d{4}-\d\d",
    "quarter": r"\d{4}-Q[1-4]",
    "year": r"\d{4}",
}
CUTS = tuple(CUT_FORMS)
CUT_SUFFIX = f"(?i):({'|'.join(CUTS)})$"
# %y comes first because %Y would take 11 for the year 11.
ORDERS = {"dmy": ["%d %m %y", "%d %m %Y"], "mdy": ["%m %d %y", "%m %d %Y"], "ymd": ["%y %m %d"]}


class NotDatesError(LiftsqlError):
    """A column holds something other than dates."""


def split_cut(given: str, columns: Collection[str], option: str) -> tuple[str, str | None]:
    """`InvoiceDate:month` as the column and the cut. A column's own name may hold a colon."""
    name, colon, cut = given.rpartition(":")
    if not colon or given in columns:
        return given, None
    if cut.lower() in CUTS:
        return name, cut.lower()
    if match_column(name, columns) and not match_column(given, columns):
        raise LiftsqlError(
            f"{option}: a date is cut by :day, :week, :month, :quarter or :year, not by :{cut}."
        )
    return given, None


def day_of(moment: Sql) -> Sql:
    """A zoned timestamp has the day that it has in UTC, whatever the session's zone."""
    return bind("(DATE '1970-01-01' + CAST(floor(epoch_us($moment) / 864e8) AS INTEGER))", moment=moment)


def parsed_date(cell: Sql, order: str) -> Sql:
    """A typed date as a TIMESTAMP, or NULL."""
    return STEPS.parsed_date(cell=cell, blanks=BLANKS, formats=ORDERS[order]).sql


def cut_date(date: Sql, cut: str) -> Sql:
    """A day is a DATE, and every longer period a text."""
    day = day_of(date)
    periods = (STEPS.week(day), STEPS.month(day), STEPS.quarter(day), STEPS.year(day))
    return {period.name: period.sql for period in periods}.get(cut, day)


def typed_date(
    job: Job, rows: Relation | Sql, cell: Sql, what: str, order: str | None, unit: str = "day"
) -> Sql:
    """`cell` as a TIMESTAMP, after checking it in all of `rows`. Doubt finer than `unit` is no matter."""
    if not job.dialect.is_native:
        return _year_first(cell, what, order)

    dmy, mdy, ymd = (parsed_date(bind("typed"), name) for name in ORDERS)
    seen = job.row(STEPS.date_forms(rows, cell, PLACEHOLDERS, unit, dmy, mdy, ymd))
    if seen["not_date"] is not None:
        raise NotDatesError(
            f"{what} holds {shortened(seen['not_date'])}, which is not a date. Write dates as 2011-03-25."
        )
    if seen["all_iso"]:
        return bind("TRY_CAST($cell AS TIMESTAMP)", cell=cell)
    fitting = [name for name in ([order] if order else ORDERS) if seen[f"not_{name}"] is None]
    if not fitting and order:
        raise LiftsqlError(
            f"{what} holds {shortened(seen[f'not_{order}'])}, which doesn't fit --date-order {order}."
        )
    if not fitting:
        raise LiftsqlError(
            f"{what} holds both {shortened(seen['not_mdy'])} and {shortened(seen['not_dmy'])}. "
            "Write all its dates in one order, best as 2011-03-25."
        )
    if {"dmy", "mdy"} <= set(fitting) and seen["two_ways"] is not None:
        raise LiftsqlError(
            f"{what} holds {shortened(seen['two_ways'])}, and no date there shows whether the day or "
            "the month comes first. Give --date-order dmy or --date-order mdy."
        )
    if not order and 0 < len(fitting) < len(ORDERS):
        job.summary.note(f"{what} was read as with --date-order {fitting[0]}.", date_order=fitting[0])
    return parsed_date(cell, fitting[0])


def _year_first(cell: Sql, what: str, order: str | None) -> Sql:
    """A server would read any other date by its session's settings."""
    fix = "Write them as 2011-03-25, or name a view that turns them into dates."
    if order not in (None, "ymd"):
        raise LiftsqlError(f"{what} holds dates as text, and --date-order {order} needs DuckDB. {fix}")
    return bind(
        "CASE WHEN $cell IS NULL OR TRY_CAST(left(trim($cell), 4) AS DOUBLE) >= 1000"
        " THEN CAST($cell AS TIMESTAMP) WHEN CAST(error($refusal) AS BOOLEAN) THEN NULL END",
        cell=cell,
        refusal=f"{what} holds dates that don't begin with the year. {fix}",
    )
