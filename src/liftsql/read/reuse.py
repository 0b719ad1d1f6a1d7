"""Whether one id stands for several baskets: tills restart their numbers, and spreadsheets round them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.sql import Relation, Sql, bind, identifier, join, raw
from liftsql.query.steps import Steps
from liftsql.read.cells import ROUNDED_ID, basket_key, key_value
from liftsql.read.dates import day_of
from liftsql.read.kinds import kind_of
from liftsql.read.shape import Shape
from liftsql.read.table import Table
from liftsql.read.vocabulary import best_matches
from liftsql.wording import harmless, shortened

STEPS = Steps("read/keys")
DAY = ":day"
# A visit may run past midnight, so a few baskets that span two days prove nothing.
_MOST_SPANNING = 0.05
# A column that no header explains may be a status, which changes for a good many orders.
_MOST_SPANNING_UNEXPLAINED = 0.5
# Long ids with only the 6 digits that a spreadsheet shows, or the 15 that it keeps.
_CUT_SHORT = r"[1-9]\d{5}0{6,}(\.0)?|[1-9]\d{14}0+(\.0)?"


@dataclass(frozen=True)
class Span:
    """The baskets that have several values of a column."""

    column: str
    count: int
    share: float
    example: str


def spans(shape: Shape, keys: Sequence[str], columns: Sequence[str], rows: Relation) -> list[Span]:
    """Those of the baskets in `rows`, wherever in the table their other lines are."""
    job, columns = shape.job, [name for name in columns if name not in keys]
    if not (columns and keys):
        return []
    table = with_days(job, shape.table, [*keys, *columns])
    key = basket_key(job, table, tuple(keys))[0]
    wanted = STEPS.basket_ids(with_days(job, replace(shape.table, step=rows), keys).step, key)
    cells = {n: key_value(job, table, name)[0] for n, name in enumerate(columns)}
    traits = join(bind(f"CAST($cell AS VARCHAR) AS trait{n}", cell=cell) for n, cell in cells.items())
    ranges = raw(", ".join(f"min(trait{n}) AS low{n}, max(trait{n}) AS high{n}" for n in cells))
    counts = join(STEPS.spanning(low=raw(f"low{n}"), high=raw(f"high{n}"), n=raw(str(n))).sql for n in cells)
    seen = job.row(STEPS.spanning_baskets(STEPS.trait_lines(table.step, key, wanted, traits), ranges, counts))
    return [
        Span(name, count, count / seen["n_baskets"], f"{harmless(seen[f'example{n}'])[:200]} as its {name}")
        for n, name in enumerate(columns)
        if (count := seen[f"n{n}"])
    ]


def traits(shape: Shape) -> list[str]:
    """The day, store, till and customer, of which a basket has one each."""
    columns = shape.table.columns
    # A count of seconds may tick on during one sale.
    dates = [name for name in best_matches("date", columns)[:1] if max(shape.numbers(name) or [0]) < 1e8]
    others = (name for role in ("store", "till", "customer") for name in best_matches(role, columns)[:1])
    return [*(day_key(shape, name) for name in dates), *others]


def reused(shape: Shape, keys: Sequence[str], item: str | None) -> Span | None:
    """The column that a key lacks, judged by the baskets of the first rows."""
    table, known = shape.table, traits(shape)
    # Files that share baskets are parts of one export if the dates agree, or if rows are dealt out to them.
    if table.part and not any(map(shape.is_date, (name.removesuffix(DAY) for name in known))):
        known += [table.part] * (table.typed_by_people or shape.clumps(keys[0]))
    others = [name for name in shape.steady_in_runs(keys[0]) if name not in (item, table.part)]
    others = [key for name in others[:8] if (key := day_key(shape, name)) not in known] if item else []
    first_rows = table.step.select("SELECT * FROM $rows AS head LIMIT 20000")
    with shape.job.engine.tuned(preserve_insertion_order=True):
        for span in spans(shape, keys, [*known, *others], first_rows):
            is_known = span.column in known
            most = _MOST_SPANNING if is_known else _MOST_SPANNING_UNEXPLAINED
            # Rows may be sorted by a column that describes the item, such as its category.
            is_many = span.count > 1 and span.share > most
            if is_many and (is_known or spans(shape, [str(item)], [span.column], first_rows)):
                return span
    return None


def refuse_rounded(shape: Shape, column: str) -> None:
    table, cells = shape.table, set(shape.values(column))
    found = [cell for cell in cells if re.fullmatch(ROUNDED_ID, cell)]
    # A count of nanoseconds has trailing zeros too, and more of them.
    if len(cells) > 9 and all(re.fullmatch(_CUT_SHORT, cell) for cell in cells):
        found = [cell for cell in cells if len(cell.removesuffix(".0").rstrip("0")) in (6, 15)]
    if not found and table.may_be_rounded and shape.kind(column) == "text":
        rows = shape.ask(STEPS.rounded_id(table.step, identifier(column), ROUNDED_ID).sql)
        found = [row["id"] for row in rows]
    if found:
        raise LiftsqlError(
            f"The column {column!r} of {table.name} holds {shortened(min(found))}: a spreadsheet has "
            "rounded these long ids, so different baskets share one. Export the column again as text."
        )


def day_key(shape: Shape, column: str) -> str:
    """How --basket names a column, without the time of day if it has one."""
    is_timed = shape.is_date(column) and any(":" in cell for cell in shape.values(column))
    return column + DAY if is_timed else column


def with_days(job: Job, table: Table, keys: Sequence[str]) -> Table:
    """The table with a column for each key such as `sold_at:day`."""
    days = [key for key in keys if key not in table.columns]
    if not days:
        return table
    added = join(bind("$day AS $name", day=_day(job, table, key), name=identifier(key)) for key in days)
    step = table.step.select("SELECT source.*, $added FROM $rows AS source", added=added)
    columns = {**table.columns, **dict.fromkeys(days, "VARCHAR")}
    return replace(table, step=step, columns=columns, integers=None)


def _day(job: Job, table: Table, key: str) -> Sql:
    column = key.removesuffix(DAY)
    if kind_of(table.columns[column]) == "date":
        return bind("CAST($day AS VARCHAR)", day=day_of(identifier(column)))
    text = bind("trim(CAST($cell AS VARCHAR))", cell=identifier(column))
    if not job.dialect.is_native:
        return bind("left($text, 10)", text=text)
    return bind(r"nullif(regexp_replace($text, '(^|,? |T)\d+:\d\d.*', ''), '')", text=text)
