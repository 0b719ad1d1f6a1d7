"""What a run of `track` changes in each table, its row of the log, and what it tells its user."""

from collections.abc import Callable, Mapping
from functools import partial
from types import SimpleNamespace
from typing import Any

from liftsql.analyses.tracked import layout, months, reserve
from liftsql.analyses.tracked.cells import Source
from liftsql.analyses.tracked.changes import Changes
from liftsql.analyses.tracked.counting import members
from liftsql.analyses.tracked.layout import (
    CELLS,
    COUNTS,
    ITEMS,
    ITEMSETS,
    MONTHS,
    RUNS,
    TOTALS,
    Stored,
    Update,
)
from liftsql.analyses.tracked.reserve import Counted
from liftsql.engines.tables import Change
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.track import TrackRequest
from liftsql.query.sql import Relation, bind, union
from liftsql.query.steps import Steps
from liftsql.version import __version__
from liftsql.wording import counted

STEPS = Steps("analyses/tracked/update")
_KEYS = {COUNTS: "cell_id", MONTHS: "month_id"}


def update_of(
    job: Job, request: TrackRequest, changes: Changes, result: Counted, whole: Callable[[], Source]
) -> Update:
    stored, cells, keeps = changes.stored, changes.compared, changes.parameters.are_kept
    facts = _facts(job, changes, result)

    def change(suffix: str, added: Relation, is_whole: bool, **removed: Relation | None) -> dict[str, Change]:
        keys = {
            column: job.prepare(rows.select(f"SELECT {column} FROM $rows AS gone").sql)
            for column, rows in removed.items()
            if rows and not is_whole and job.size(rows)
        }
        query = job.prepare(bind("SELECT * FROM $rows AS added", rows=added))
        return {suffix: Change(query, stored.tables.get(suffix), is_whole, keys, _KEYS.get(suffix))}

    frequent = result.totals.where("n >= $least", least=changes.min_count)
    entering = reserve.STEPS.absent(frequent, stored[ITEMSETS]) if keeps else frequent
    leaving = reserve.STEPS.absent(stored[ITEMSETS], frequent) if keeps else None
    outdated = months.outdated(cells.old, changes.cells, cells.stale, cells.fresh)
    # Without transactions they are written in this order, so that a write that broke off shows.
    tables = change(RUNS, _run(request, changes, facts), RUNS not in stored.tables)
    tables |= change(COUNTS, result.counts, not keeps, cell_id=cells.stale, itemset_id=result.dropped)
    if not keeps or result.dropped or job.size(outdated):
        sums = _month_sums(changes, result, outdated)
        tables |= change(MONTHS, sums, not keeps, month_id=outdated, itemset_id=result.dropped)
    tables |= change(TOTALS, result.totals, True)
    new_members = members(job, entering, result.totals, request.max_length)
    tables |= change(ITEMSETS, new_members, not keeps, itemset_id=leaving)
    tables |= change(ITEMS, _items(job, changes, result.totals, whole), True)
    tables |= change(CELLS, STEPS.stored_cells(changes.cells, changes.source.headings), True)
    return Update(tables, partial(_check_no_other_run, job, stored), _report(request, changes, facts), facts)


def _facts(job: Job, changes: Changes, result: Counted) -> dict[str, Any]:
    census = job.row(STEPS.census(result.totals, changes.min_count))
    if census["n_alike"]:
        raise LiftsqlError(
            "Two itemsets have the same id, which is very rare. Change the threshold a little."
        )
    first = "rebuilt" if changes.stored.tables else "built"
    return {
        "action": "refreshed" if changes.parameters.are_kept else first,
        "searched": result.searched,
        "n_cells": job.size(changes.cells),
        "n_cells_counted": job.size(changes.compared.fresh),
        "n_cells_removed": changes.compared.n_removed,
        "n_baskets": changes.n_baskets,
        "n_itemsets": census["n_itemsets"],
        "min_count": changes.min_count,
        "most_uncounted": result.most_uncounted,
    }


def _month_sums(changes: Changes, result: Counted, outdated: Relation) -> Relation:
    if not changes.parameters.are_kept:
        return months.closed(result.months, changes.cells)
    kept = months.kept_counts(changes.stored[COUNTS], changes.cells, changes.compared.fresh, outdated)
    counts = union("counts", [result.counts, reserve.STEPS.counts_of(kept, result.totals)])
    return months.closed(months.by_month(counts, changes.cells), changes.cells)


def _items(job: Job, changes: Changes, totals: Relation, whole: Callable[[], Source]) -> Relation:
    transactions, is_partial = changes.source.transactions, changes.compared.since is not None
    labels = transactions.labels
    # The commonest label of recent lines is that of all lines too, unless it differs from the stored one.
    if is_partial and transactions.has_labels and job.rows(STEPS.relabelled(changes.old_items, labels)):
        labels = whole().transactions.labels
    return STEPS.new_items(changes.old_items, changes.fresh_items, totals, labels, keeps_labels=is_partial)


def _run(request: TrackRequest, changes: Changes, facts: Mapping[str, Any]) -> Relation:
    run = SimpleNamespace(
        **facts,
        run_id=changes.stored.run.get("run_id", 0) + 1,
        version=__version__,
        table_format=layout.TABLE_FORMAT,
        parameters=changes.parameters.text,
        since=changes.compared.since,
        max_length=request.max_length,
        unfit_cuts=changes.source.unfit_cuts,
        has_labels=changes.source.transactions.has_labels,
    )
    return STEPS.run(changes.cells, run)


def _check_no_other_run(job: Job, stored: Stored) -> None:
    last = job.row(layout.STEPS.newest(stored[RUNS]))["run_id"] if RUNS in stored.tables else 0
    if last != stored.run.get("run_id", 0):
        raise LiftsqlError("Another run changed these tables meanwhile. Run track again.")


def _report(request: TrackRequest, changes: Changes, facts: Mapping[str, Any]) -> str:
    name, cells = request.output_table, counted(facts["n_cells"], "cell")
    if changes.parameters.are_kept:
        done = f"Refreshed {name}: counted {facts['n_cells_counted']:,} of {cells}"
        done += f" and removed {facts['n_cells_removed']:,}." if facts["n_cells_removed"] else "."
        done += " Searched all baskets for itemsets that have become frequent." * facts["searched"]
    elif changes.stored.is_usable:
        done = f"Rebuilt {name} in {cells}, because {' and '.join(changes.parameters.changed)} changed."
    elif changes.stored.tables:
        done = f"Rebuilt {name} in {cells}, because its tables were incomplete."
    else:
        done = f"Built {name} in {cells}."
    return (
        f"{done} It tracks the {counted(facts['n_itemsets'], 'itemset')} that at least"
        f" {changes.min_count:,} of all {counted(changes.n_baskets, 'basket')} hold."
    )
