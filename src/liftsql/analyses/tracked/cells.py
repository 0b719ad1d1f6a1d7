"""Read a source as lines in cells: one cell for each combination of values of the --by columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from liftsql.analyses.tracked.layout import CELL_COLUMNS, as_text, id_of
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.option import as_tuple
from liftsql.options.track import TrackRequest
from liftsql.query.sql import Relation, Sql, bind, identifier, join, raw
from liftsql.query.steps import Steps
from liftsql.read.cells import with_roles
from liftsql.read.dates import CUT_SUFFIX, CUTS, NotDatesError, day_of, typed_date
from liftsql.read.kinds import kind_of
from liftsql.read.omissions import counted_lines
from liftsql.read.reader import read_transactions
from liftsql.read.segments import parts_of
from liftsql.read.transactions import Transactions

STEPS = Steps("analyses/tracked/cells")
EPOCH = date(1970, 1, 1)
# The cuts that a cell of each period lies within.
_COARSER = {
    "day": CUTS,
    "week": ("week",),
    "month": ("month", "quarter", "year"),
    "quarter": ("quarter", "year"),
    "year": ("year",),
}
_LOOKS_LIKE_DATE = re.compile(
    r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d)([ T].*)?"
)


@dataclass(frozen=True)
class CellColumn:
    # In the source and the stored cells, and in the lines.
    name: str
    role: str
    # In the source. A column with a `period` becomes a DATE, the first day of that period.
    type_name: str
    period: str | None

    @property
    def text(self) -> Sql:
        """The value, or its absence, as text that can be told from the next column's."""
        text = as_text(raw(self.role), "DATE" if self.period else self.type_name)
        return bind("coalesce(CAST(length($text) AS VARCHAR) || ':' || $text, '-')", text=text)


@dataclass(frozen=True)
class Source:
    transactions: Transactions
    columns: Sequence[CellColumn]
    # `basket`, `item` (NULL for an empty basket), and each column's role.
    lines: Relation

    @property
    def date_column(self) -> CellColumn | None:
        return next((column for column in self.columns if column.period), None)

    @property
    def roles(self) -> Sql:
        return join(raw(column.role) for column in self.columns)

    @property
    def headings(self) -> Sql:
        return join(bind(f"{one.role} AS $name", name=identifier(one.name)) for one in self.columns)

    @property
    def unfit_cuts(self) -> str:
        """The values of --by that would split a cell, each between two bars."""
        return "|" + "".join(
            f"{column.name.lower()}:{cut}|"
            for column in self.columns
            for cut in CUTS
            if column.period and cut not in _COARSER[column.period]
        )

    def cells(self, salt: int) -> Relation:
        """Each cell with its id and a checksum of its lines, which `salt` changes too."""
        text, dated = join((column.text for column in self.columns), " || "), self.date_column
        cell_id = STEPS.dated_id(raw(dated.role), id_of(text, 12)).sql if dated else id_of(text, 12)
        return STEPS.seen_cells(self.lines, self.roles, cell_id, salt)

    def has_lines(self, job: Job) -> bool:
        return bool(job.rows(self.lines.select("SELECT 1 AS one FROM $rows AS line LIMIT 1")))

    def lines_in(self, job: Job, cells: Relation) -> Relation:
        """The lines of these cells, with their `cell_id`."""
        counts = join(raw(f"count(*) - count({column.role}) AS {column.role}") for column in self.columns)
        n_blank = job.row(bind("SELECT $counts FROM $cells AS cell", counts=counts, cells=cells))
        # A plain = lets an engine skip the other days, and a hash lets PostgreSQL join NULLs without a loop.
        tests = (
            STEPS.same_or_blank(raw(column.role)).sql
            if n_blank[column.role]
            else raw(f"cell.{column.role} = line.{column.role}")
            for column in self.columns
        )
        return STEPS.cell_lines(self.lines, cells, is_same=join(tests, " AND "))


def read_source(job: Job, request: TrackRequest, window: tuple[str, date] | None = None) -> Source:
    """With a `window`, a column of dates or times and a day, the rows well before that day aren't read."""
    if window:
        name, day = job.dialect.quoted(window[0]), max(window[1], date(1, 1, 2)) - timedelta(days=1)
        # A day more, because the engine compares a zoned time by the session's clock.
        recent = f"{name} >= CAST('{day}' AS DATE) OR {name} IS NULL"
        request = replace(request, filter=(*as_tuple(request.filter), recent))
    asked = dict(zip(parts_of(request.by), map(split, request.by), strict=True))
    transactions = read_transactions(job, request, {role: name for role, (name, _) in asked.items()})
    lines, columns, cells = counted_lines(transactions.lines), [], {}
    for role, (_, period) in asked.items():
        column = CellColumn(transactions.names[role], role, transactions.types[role], period)
        column, cells[role] = _typed(job, lines, column, request)
        columns.append(column)
    _check_names([column.name.lower() for column in columns])
    lines = with_roles("placed_lines", lines, {"basket": raw("basket"), "item": raw("item"), **cells})
    is_parsed = any(column.period and kind_of(column.type_name) != "date" for column in columns)
    return Source(transactions, columns, lines.held("Reading dates") if is_parsed else lines)


def period_start(day: date, period: str | None) -> date:
    if period == "week":
        return day - timedelta(days=day.weekday())
    months = {"month": 1, "quarter": 3, "year": 12}.get(period or "")
    return day.replace(month=day.month - (day.month - 1) % months, day=1) if months else day


def split(given: str) -> tuple[str, str | None]:
    """A value of --by as its column and its cut."""
    name, *cut = re.split(CUT_SUFFIX, given)
    return name, cut[0].lower() if cut else None


def _check_names(names: list[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise LiftsqlError(
                f"--by names {name!r} twice. Keep the finer cut: a slice can take a coarser one."
            )
        if name in CELL_COLUMNS:
            raise LiftsqlError(f"--by: the tracked tables have their own {name!r}. Rename it in a view.")


def _typed(job: Job, lines: Relation, column: CellColumn, request: TrackRequest) -> tuple[CellColumn, Sql]:
    """Dates become a DATE whatever their type, so that a range of them can be filtered."""
    cell, kind, period = raw(column.role), kind_of(column.type_name), column.period or "day"
    what = f"--by: the column {column.name!r}"
    if kind != "date":
        if not (column.period or (kind == "text" and _holds_dates(job, lines, cell))):
            return column, cell
        if kind not in ("text", "integer"):
            raise LiftsqlError(
                f"{what} is of type {column.type_name}, and only dates can be cut by {period}."
            )
        try:
            cell = typed_date(job, lines, bind("CAST($cell AS VARCHAR)", cell=cell), what, request.date_order)
        except NotDatesError:
            if column.period:
                raise
            return column, cell
    elif column.type_name != "DATE" and not column.period:
        job.summary.note(f"{column.name} holds times, and is tracked by day.")
    day = cell if column.type_name == "DATE" else day_of(cell)
    if period == "week":
        day = STEPS.monday(day).sql
    elif period == "month":
        day = STEPS.first_of_month(day).sql
    elif period != "day":
        day = STEPS.first_of_months(day, n_months=3 if period == "quarter" else 12).sql
    return replace(column, period=period), day


def _holds_dates(job: Job, lines: Relation, cell: Sql) -> bool:
    sample = job.rows(STEPS.some_values(lines, cell))
    return bool(sample) and all(_LOOKS_LIKE_DATE.fullmatch(row["value"]) for row in sample)
