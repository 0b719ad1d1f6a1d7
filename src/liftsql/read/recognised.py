"""The customer, the store and the date, where a column's name shows them. They never make a job fail."""

from collections.abc import Collection, Iterable, Mapping

from liftsql.job import Job
from liftsql.query.deferred import matches
from liftsql.query.sql import Relation, Sql, bind, join, raw
from liftsql.query.steps import Steps
from liftsql.read.cells import float_as_id
from liftsql.read.dates import ORDERS, day_of, parsed_date
from liftsql.read.kinds import NUMERIC, is_of_kind, kind_of
from liftsql.read.numbers import PLACEHOLDERS
from liftsql.read.table import Table
from liftsql.read.vocabulary import best_matches
from liftsql.wording import shortened

STEPS = Steps("read/recognised")
TYPES = {"customer": "VARCHAR", "store": "VARCHAR", "date": "DATE"}
# Roles whose column may be recognised as well, like those of the basket.
MAY_SHARE = ("segment", "stratum")
_NOBODY = (0, -1)
_UNKNOWN = {
    "store": [*PLACEHOLDERS, "unknown"],
    # A column called `member` may only say whether the shopper is one.
    "customer": [
        *(*PLACEHOLDERS, *map(str, _NOBODY), "0.0", "-1.0", "unknown", "guest", "anonymous", "anon"),
        *("walk-in", "walk in", "walkin", "cash", "yes", "no", "true", "false"),
    ],
}


def find_recognised(table: Table, roles: Iterable[str], taken: Collection[str | None]) -> dict[str, str]:
    """For each role, the one column that isn't `taken` and suits it best, if there is such."""
    found = {}
    for role in roles:
        free = [name for name, kind in table.columns.items() if name not in taken and suits(role, kind)]
        if len(best := best_matches(role, free)) == 1:
            found[role] = best[0]
    return found


def suits(role: str, type_name: str) -> bool:
    if role == "date":
        return is_of_kind(type_name, "text", "enum", "integer", "date")
    return is_of_kind(type_name, "text", "enum", *NUMERIC) | matches("(?i)^uuid$", type_name)


def note_recognised(job: Job, found: Mapping[str, str]) -> None:
    if found:
        said = ", ".join(f"{name!r} for the {role}" for role, name in found.items())
        job.summary.note(f"Guessed by name: {said}.", recognised=dict(found))


def recognised_cell(job: Job, cell: Sql, type_name: str, role: str) -> tuple[Sql, str]:
    """The cell and its type. A date that people typed is still text."""
    kind = kind_of(type_name)
    if kind == "date":
        return day_of(cell), "DATE"
    text = job.engine.by_code_point(
        float_as_id(cell) if kind == "float" else bind("CAST($cell AS VARCHAR)", cell=cell)
    )
    if role == "date" or (role == "store" and kind == "integer"):
        return text, "VARCHAR"
    if kind == "integer":
        known = "CASE WHEN $cell NOT IN ($nobody) THEN $text END"
        return bind(known, cell=cell, nobody=join(_NOBODY), text=text), "VARCHAR"
    return known_name(role, text), "VARCHAR"


def known_name(role: str, text: Sql) -> Sql:
    return STEPS.known_name(text, unknown=join(_UNKNOWN[role])).sql


def with_days(job: Job, lines: Relation, others: Sql, name: str, order: str | None) -> tuple[Relation, bool]:
    """`lines` with their `date`, which is text, as a DATE; and whether any may have one.

    `others` are the columns of `line` to keep.
    """
    if job.dialect.is_native:
        plain_day = STEPS.iso_day(text=raw("line.date")).sql
        dmy, mdy, ymd = (parsed_date(raw("typed"), one if order is None else order) for one in ORDERS)
        days = STEPS.typed_days(lines, plain_day, PLACEHOLDERS, dmy, mdy, ymd)
    else:
        plain_day = raw("CAST(NULL AS DATE)")
        days = STEPS.year_first_days(lines, placeholders=join(PLACEHOLDERS))
    dated = STEPS.dated_lines(lines, others, plain_day, days)
    if not job.live:
        return dated, True
    if unread := job.row(STEPS.unread_day(days))["typed"]:
        fix = "Write them as 2011-03-25" + ", or give --date-order" * (job.dialect.is_native and not order)
        job.summary.note(
            f"Dates such as {shortened(unread)} in {name!r} can't be read for certain, and count as unknown."
            f" {fix}."
        )
    return dated, bool(
        job.rows(bind("SELECT 1 FROM $rows AS line WHERE date IS NOT NULL LIMIT 1", rows=dated))
    )
