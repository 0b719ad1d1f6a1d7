"""Compare a source's cells with the stored ones, and read the lines of those that changed."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from types import SimpleNamespace

from liftsql.analyses.empty_results import NO_BASKETS
from liftsql.analyses.tracked.cells import EPOCH, Source, period_start
from liftsql.analyses.tracked.layout import CELLS, ITEMS, Stored, as_text, id_of
from liftsql.analyses.tracked.parameters import Parameters
from liftsql.count import baskets as basket_steps
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.sql import Relation, Sql, bind, identifier, join, raw
from liftsql.query.steps import Steps
from liftsql.read.cells import folded, plain_value
from liftsql.wording import shortened

STEPS = Steps("analyses/tracked/changes")
UNWRITTEN = f"{NO_BASKETS} Nothing was written, and any earlier output stays."


@dataclass(frozen=True)
class Comparison:
    # The source's cells, and the stored ones that can be built on.
    seen: Relation
    old: Relation
    # Those to count, and those whose counts go. A changed cell is among both.
    fresh: Relation
    stale: Relation
    n_removed: int
    # The cells before this day were taken as they are.
    since: date | None

    @cached_property
    def unchanged(self) -> Relation:
        return STEPS.unmatched(self.seen, self.fresh)


@dataclass(frozen=True)
class Changes:
    source: Source
    stored: Stored
    parameters: Parameters
    compared: Comparison
    # The lines of the fresh cells, with `item_id`; their items; and the stored items.
    lines: Relation
    fresh_items: Relation
    old_items: Relation
    n_fresh_baskets: int
    # All cells as they are to be stored, their baskets, and the fewest that make an itemset frequent.
    cells: Relation
    n_baskets: int
    min_count: int

    def unchanged_lines(self, job: Job) -> Relation:
        return STEPS.coded_lines(self.source.lines_in(job, self.compared.unchanged), self.old_items)


def compare_cells(
    job: Job, source: Source, stored: Stored, parameters: Parameters, since: date | None
) -> Comparison:
    seen, dated = source.cells(parameters.salt), source.date_column
    if parameters.are_kept:
        columns = (bind(f"$name AS {one.role}", name=identifier(one.name)) for one in source.columns)
        old = STEPS.old_cells(stored[CELLS], join(columns))
    else:
        old = STEPS.no_cells(seen)
    now, before = seen, old
    if since and dated:
        is_recent, start = (
            f"{dated.role} >= $start OR {dated.role} IS NULL",
            period_start(since, dated.period),
        )
        now, before = seen.where(is_recent, start=start), old.where(is_recent, start=start)
    fresh, stale = STEPS.unmatched(now, before), STEPS.unmatched(before, now)
    tally = job.row(STEPS.cell_tally(seen, stale))
    if tally["n_alike"]:
        raise LiftsqlError("Two cells have the same id, which is very rare. Reorder --by.")
    return Comparison(seen, old, fresh, stale, tally["n_removed"], since)


def refuse_lost_history(job: Job, source: Source, stored: Stored, cells: Comparison, since: date) -> None:
    """--since promises that older cells stay, so a source of recent lines mustn't wipe them."""
    before, dated = stored.date_column, source.date_column
    if not (before and dated and CELLS in stored.tables):
        return
    start, day = period_start(since, dated.period), raw(dated.role)
    first_stored = _first_day(job, stored[CELLS], identifier(before["name"]))
    if first_stored >= start:
        return
    first_seen = period_start(_first_day(job, cells.seen, day), before["period"])
    if first_seen > first_stored or job.rows(STEPS.missing(cells.stale, cells.seen, day, start)):
        raise LiftsqlError(
            "This run has to read all baskets, but the source lacks some that were tracked before"
            " --since. Nothing was written. Give the whole source, or leave out --since to drop them."
        )


def _first_day(job: Job, cells: Relation, column: Sql) -> date:
    day = job.row(STEPS.first_day(cells, column))["day"]
    return date.max if day is None else EPOCH + timedelta(day)


def read_changes(
    job: Job, source: Source, stored: Stored, parameters: Parameters, cells: Comparison
) -> Changes:
    typed = source.lines_in(job, cells.fresh)
    typed = typed.held("Reading the changed cells") if parameters.are_kept else typed
    items = STEPS.fresh_items(typed, item_id=id_of(_item_text(source)))
    lines = STEPS.coded_lines(typed, items)
    baskets = STEPS.placed_baskets(lines)
    _refuse_split(job, source, STEPS.split_baskets(baskets))
    old_items = STEPS.no_items(items)
    if parameters.are_kept:
        item, _ = plain_value(job, raw("item"), source.transactions.types["item"])
        old_items = STEPS.old_items(stored[ITEMS], item)
        if job.size(baskets) and job.size(cells.seen) > job.size(cells.fresh):
            _refuse_split(
                job, source, STEPS.baskets_elsewhere(source.lines_in(job, cells.unchanged), baskets)
            )
    new_cells = STEPS.new_cells(cells.old, cells.stale, cells.fresh, baskets, source.roles)
    whole = SimpleNamespace(segments=STEPS.all_baskets(new_cells))
    found = job.rows(basket_steps.STEPS.thresholds(parameters.min_count, parameters.min_support, whole))
    if not found:
        raise LiftsqlError(UNWRITTEN)
    n_fresh, n_baskets, min_count = job.size(baskets), int(found[0]["n_baskets"]), int(found[0]["min_count"])
    job.release(baskets, typed)
    return Changes(
        source, stored, parameters, cells, lines, items, old_items, n_fresh, new_cells, n_baskets, min_count
    )


def _item_text(source: Source) -> Sql:
    """Where spellings are merged, an item keeps its id when another spelling becomes the commonest."""
    if source.transactions.spellings is not None:
        return folded(raw("item"))
    return as_text(raw("item"), source.transactions.types["item"])


def _refuse_split(job: Job, source: Source, split: Relation) -> None:
    for row in job.rows(split):
        names = " or ".join(column.name for column in source.columns)
        raise LiftsqlError(
            f"--by: the lines of the basket {shortened(row['basket'])} differ in {names}, and a basket"
            " must lie in one cell. Track only columns that describe the whole basket, or if a basket's"
            " number is used again, add those columns to --basket."
        )
