"""`track`: counts that add up, kept for each cell, and brought up to date by counting only what changed.

The tables count more itemsets than are frequent: also those that have `RESERVE` of the threshold. The log
keeps `most_uncounted`, a number of baskets that no other itemset has more than. Each refresh raises it by the
most that any of those has in the cells that it counts. While it stays under the threshold, every frequent
itemset is among the counted ones, and no older line need be read. Otherwise the whole source is searched.
"""

import json
import math
import zlib
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from liftsql.analyses.empty_results import NO_BASKETS
from liftsql.analyses.searching import DEFAULT_MIN_SUPPORT
from liftsql.analyses.tracked import layout
from liftsql.analyses.tracked.cells import EPOCH, Source, period_start, read_source
from liftsql.analyses.tracked.counting import count_in_cells, members, search_tree
from liftsql.analyses.tracked.layout import CELLS, COUNTS, ITEMS, ITEMSETS, RUNS, TOTALS, Stored, Update
from liftsql.count import baskets as basket_steps
from liftsql.count.search import Search
from liftsql.engines.tables import Change
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.option import flag
from liftsql.options.track import TrackRequest
from liftsql.query.sql import Relation, Sql, bind, identifier, join, raw, union
from liftsql.query.steps import Steps
from liftsql.read.cells import folded, plain_value
from liftsql.read.kinds import kind_of
from liftsql.version import __version__
from liftsql.wording import counted, shortened

STEPS = Steps("analyses/track")
UNWRITTEN = f"{NO_BASKETS} Nothing was written, and any earlier output stays."
RESERVE = 0.5
# With more than this share of the baskets to count, and more than a few, a search is the quicker way.
SEARCHED_SHARE, FEW_BASKETS = 0.1, 10_000


def run(job: Job, request: TrackRequest) -> Update:
    if not job.live:
        raise LiftsqlError("track needs temporary tables, which this user or transaction may not create.")
    stored = layout.find_stored(job, str(request.output_table))
    n_notes, window = len(job.summary.notes), _window(request, stored)
    source = read_source(job, request, window)
    if request.first_day and not source.date_column:
        raise LiftsqlError("--since needs a date among the --by columns, such as --by order_date:day.")
    if request.first_day:
        if update := _Refresh(job, request, stored, source, request.first_day, window is not None).update():
            return update
        if window:
            del job.summary.notes[n_notes:]
            source = read_source(job, request)
    update = _Refresh(job, request, stored, source).update()
    assert update
    return update


def _window(request: TrackRequest, stored: Stored) -> tuple[str, date] | None:
    """Where --since lets the reading start. That takes a real date, and a source that can be read again."""
    if not (request.first_day and stored.is_usable and isinstance(request.source, str)):
        return None
    before = json.loads(stored.run["parameters"])
    dated = next((column for column in before["by"] if column["period"]), None)
    asked = {given.lower().split(":")[0] for given in request.by}
    if dated and dated["kind"] == "date" and dated["name"].lower() in asked and request.source != "-":
        return dated["name"], period_start(request.first_day, dated["period"])
    return None


@dataclass(frozen=True)
class _Counted:
    # All that the totals are to hold, and the rows to add to the counts.
    totals: Relation
    counts: Relation
    most_uncounted: int
    # The itemsets that are no longer counted, after a search.
    dropped: Relation | None = None


@dataclass
class _Refresh:
    """One attempt. With `since` it gives up if it turns out to need the older lines."""

    job: Job
    request: TrackRequest
    stored: Stored
    source: Source
    since: date | None = None
    is_windowed: bool = False
    facts: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        before = json.loads(self.stored.run.get("parameters", "{}"))
        now = json.loads(self.parameters)
        self.changed = [flag(name) for name in now | before if before.get(name) != now.get(name)]
        self.keeps = self.stored.is_usable and not self.changed

    @cached_property
    def parameters(self) -> str:
        """All that the counts depend on, besides the lines."""
        request, transactions = self.request, self.source.transactions
        given = request.given()
        described = {
            "by": [
                {"name": column.name, "kind": kind_of(column.type_name), "period": column.period}
                for column in self.source.columns
            ],
            **{role: transactions.names.get(role) for role in ("basket", "label", "quantity")},
            **{role: name for role, name in transactions.names.items() if role.startswith("label_")},
            "item": {"name": transactions.names["item"], "type": transactions.types["item"]},
            "exact_items": transactions.spellings is None,
            **{name: given.get(name) for name in ("filter", "max_basket_size")},
            "min_support": self.min_support,
            "min_count": request.min_count,
            "max_length": request.max_length,
        }
        return json.dumps(described, ensure_ascii=False)

    @property
    def min_support(self) -> float:
        if self.request.min_support is not None:
            return self.request.min_support
        return 0.0 if self.request.min_count else DEFAULT_MIN_SUPPORT

    def update(self) -> Update | None:
        if self.since and not self.keeps:
            return None
        self._compare_cells()
        self._read_changed_cells()
        result = self._without_search() if self.keeps else None
        if result is None and self.since:
            return None
        return self._changes(result or self._with_search())

    # What changed

    def _compare_cells(self) -> None:
        """Find the cells to count, and those whose counts go. A changed cell is among both."""
        job, dated = self.job, self.source.date_column
        seen = self.source.cells(salt=zlib.crc32(self.parameters.encode()))
        if not (job.size(seen) or (self.is_windowed and self._has_older_lines())):
            raise LiftsqlError(UNWRITTEN)
        none = seen.select("SELECT *, CAST(0 AS BIGINT) AS n_baskets FROM $rows AS cell WHERE false")
        self.old_cells = STEPS.old_cells(self.stored[CELLS], self._by_role()) if self.keeps else none
        recent, old = seen, self.old_cells
        if self.since and dated:
            start = period_start(self.since, dated.period)
            is_recent = f"{dated.role} >= $start OR {dated.role} IS NULL"
            recent, old = seen.where(is_recent, start=start), old.where(is_recent, start=start)
        self.seen, self.fresh, self.stale = seen, STEPS.unmatched(recent, old), STEPS.unmatched(old, recent)
        self.facts |= job.row(STEPS.cell_tally(seen, self.fresh, self.stale))
        if self.facts.pop("n_alike"):
            raise LiftsqlError("Two cells have the same id, which is very rare. Reorder --by.")
        if self.request.since and not self.since:
            self._refuse_lost_history()

    def _by_role(self) -> Sql:
        cells = (bind(f"$name AS {one.role}", name=identifier(one.name)) for one in self.source.columns)
        return join(cells)

    def _has_older_lines(self) -> bool:
        return bool(self.job.rows(self._whole.lines.select("SELECT 1 AS one FROM $rows AS line LIMIT 1")))

    @cached_property
    def _whole(self) -> Source:
        notes = list(self.job.summary.notes)
        source = read_source(self.job, self.request)
        self.job.summary.notes[:] = notes
        return source

    def _refuse_lost_history(self) -> None:
        """--since promises that older cells stay, so a source of recent lines mustn't wipe them."""
        name, dated = self.stored.run.get("date_column"), self.source.date_column
        if not (name and dated and CELLS in self.stored.tables and self.request.first_day):
            return
        start = period_start(self.request.first_day, dated.period)
        columns = json.loads(self.stored.run["parameters"])["by"]
        period = next(column["period"] for column in columns if column["period"])
        days = [
            self.job.row(STEPS.first_day(rows, column))["day"]
            for rows, column in ((self.stored[CELLS], identifier(name)), (self.seen, raw(dated.role)))
        ]
        if days[0] is None or (tracked := EPOCH + timedelta(days[0])) >= start:
            return
        first = date.max if days[1] is None else period_start(EPOCH + timedelta(days[1]), period)
        is_missing = self.keeps and self.job.rows(
            STEPS.missing(self.stale, self.seen, raw(dated.role), start)
        )
        if is_missing or first > tracked:
            raise LiftsqlError(
                "This run has to search all baskets, but the source lacks some that were tracked before"
                " --since. Nothing was written. Give the whole source, or leave out --since to drop them."
            )

    def _read_changed_cells(self) -> None:
        job, source = self.job, self.source
        lines = source.lines_in(job, self.fresh)
        lines = lines.held("Reading the changed cells") if self.keeps else lines
        self.fresh_items = STEPS.fresh_items(lines, item_id=layout.id_of(self._item_text))
        self.lines = STEPS.coded_lines(lines, self.fresh_items)
        baskets = STEPS.placed_baskets(self.lines)
        splits = [STEPS.split_baskets(baskets)]
        if self.keeps and job.size(baskets):
            kept = source.lines_in(job, STEPS.unmatched(self.seen, self.fresh))
            splits.append(STEPS.baskets_elsewhere(kept, baskets))
        for row in (row for split in splits for row in job.rows(split)):
            names = " and ".join(column.name for column in source.columns)
            raise LiftsqlError(
                f"--by: the lines of the basket {shortened(row['basket'])} differ in {names}, and a basket"
                " must lie in one cell. Track only columns that describe the whole basket, or if a basket's"
                " number is used again, add those columns to --basket."
            )
        self.cells = STEPS.new_cells(self.old_cells, self.stale, self.fresh, baskets, source.roles)
        segments = SimpleNamespace(segments=STEPS.all_baskets(self.cells))
        thresholds = basket_steps.STEPS.thresholds(self.request.min_count or 1, self.min_support, segments)
        found = job.rows(thresholds)
        if not found:
            raise LiftsqlError(UNWRITTEN)
        self.n_fresh_baskets = job.size(baskets)
        self.facts |= {name: int(found[0][name]) for name in ("n_baskets", "min_count")}
        job.release(baskets, lines)

    @property
    def _item_text(self) -> Sql:
        """Where spellings are merged, an item keeps its id when another spelling becomes the commonest."""
        transactions = self.source.transactions
        if transactions.spellings is not None:
            return folded(raw("item"))
        return layout.as_text(raw("item"), transactions.types["item"])

    # Counting

    def _without_search(self) -> _Counted | None:
        job, bound, min_count = self.job, self.stored.run["most_uncounted"], self.facts["min_count"]
        is_large = self.n_fresh_baskets > max(FEW_BASKETS, SEARCHED_SHARE * self.facts["n_baskets"])
        if bound >= min_count or (is_large and not self.since):
            return None
        old = self.stored[TOTALS]
        suspects = STEPS.suspects(self.fresh_items, old, bound)
        tree = old.where("length > 1")
        tally = count_in_cells(job, self.lines, self.fresh, tree, self.request.max_length, suspects=suspects)
        if bound + tally.most_uncounted >= min_count:
            return None
        return _Counted(self._totals(old, tally.counts), tally.counts, bound + tally.most_uncounted)

    def _with_search(self) -> _Counted:
        job, request = self.job, self.request
        least = math.ceil(self.facts["min_count"] * RESERVE)
        # At a count of 1, every subset of every basket would be counted.
        least = max(least, min(self.facts["min_count"], 2))
        lines = self.lines
        if self.keeps:
            unchanged = STEPS.unmatched(self.seen, self.fresh)
            older = STEPS.coded_lines(self.source.lines_in(job, unchanged), self._old_items)
            lines = union("all_lines", [lines, older])
        search = Search(min_count=least, max_length=request.max_length, max_results=request.max_results)
        tree = search_tree(job, lines, search)
        counts = count_in_cells(job, self.lines, self.fresh, tree, request.max_length).counts
        if not self.keeps:
            items = STEPS.item_totals(self.fresh_items, counts)
            return _Counted(union("totals", [items, tree]).held(), counts, least - 1)
        old = self.stored[TOTALS]
        items = self._totals(old.where("length = 1"), counts)
        entering = STEPS.absent(tree, old)
        if job.size(entering) and job.size(unchanged):
            needed = STEPS.needed(tree, entering, request.max_length)
            longest = request.max_length
            past = count_in_cells(job, older, unchanged, needed, longest, with_items=False).counts
            counts = union("counts", [counts, STEPS.counts_of(past, entering)])
        dropped = STEPS.absent(old.where("length > 1"), tree)
        return _Counted(union("totals", [items, tree]).held(), counts, least - 1, dropped)

    def _totals(self, old: Relation, counts: Relation) -> Relation:
        """The old totals and those of new items, with the new counts of the cells that changed."""
        if self.job.size(self.stale):
            counts = union("differences", [counts, STEPS.taken_back(self.stored[COUNTS], self.stale)])
        return STEPS.new_totals(old, self.fresh_items, counts)

    # The tables

    @cached_property
    def _old_items(self) -> Relation:
        item, _ = plain_value(self.job, raw("item"), self.source.transactions.types["item"])
        return STEPS.old_items(self.stored[ITEMS], item)

    def _items(self, totals: Relation) -> Relation:
        transactions = self.source.transactions
        old = self._old_items if self.keeps else STEPS.no_items(self.fresh_items)
        labels = transactions.labels
        # The commonest label of recent lines is that of all lines too, unless it differs from the stored one.
        if self.is_windowed and transactions.has_labels and self.job.rows(STEPS.relabelled(old, labels)):
            labels = self._whole.transactions.labels
        return STEPS.new_items(old, self.fresh_items, totals, labels, keeps_labels=self.since is not None)

    def _changes(self, result: _Counted) -> Update:
        job, stored, facts, keeps = self.job, self.stored, self.facts, self.keeps
        frequent = result.totals.where("n >= $least", least=facts["min_count"])
        census = job.row(STEPS.census(result.totals, facts["min_count"]))
        if census["n_alike"]:
            raise LiftsqlError(
                "Two itemsets have the same id, which is very rare. Change the threshold a little."
            )
        facts |= {"n_itemsets": census["n_itemsets"], "most_uncounted": result.most_uncounted}
        facts["n_cells"] = job.size(self.cells)
        facts["action"] = "refreshed" if keeps else "rebuilt" if stored.tables else "built"
        facts["searched"] = not keeps or result.dropped is not None
        entering = STEPS.absent(frequent, stored[ITEMSETS]) if keeps else frequent
        leaving = STEPS.absent(stored[ITEMSETS], frequent) if keeps else None
        has_log = RUNS in stored.tables

        def change(suffix: str, added: Relation, is_whole: bool, **removed: Relation | None) -> Change:
            keys = {
                column: job.prepare(rows.select(f"SELECT {column} FROM $rows AS gone").sql)
                for column, rows in removed.items()
                if rows and not is_whole and job.size(rows)
            }
            query = job.prepare(bind("SELECT * FROM $rows AS added", rows=added))
            key = "cell_id" if suffix == COUNTS else None
            return Change(query, stored.tables.get(suffix), is_whole, keys, key)

        new_members = members(job, entering, result.totals, self.request.max_length)
        changes = {
            RUNS: change(RUNS, self._run(), not has_log),
            COUNTS: change(COUNTS, result.counts, not keeps, cell_id=self.stale, itemset_id=result.dropped),
            TOTALS: change(TOTALS, result.totals, True),
            ITEMSETS: change(ITEMSETS, new_members, not keeps, itemset_id=leaving),
            ITEMS: change(ITEMS, self._items(result.totals), True),
            CELLS: change(CELLS, STEPS.stored_cells(self.cells, self.source.headings), True),
        }
        return Update(changes, self._check_no_other_run, self._report(), facts)

    def _run(self) -> Relation:
        dated, facts = self.source.date_column, self.facts
        return STEPS.run(
            self.cells,
            run=SimpleNamespace(
                **facts,
                run_id=self.stored.run.get("run_id", 0) + 1,
                version=__version__,
                table_format=layout.TABLE_FORMAT,
                parameters=self.parameters,
                since=self.since,
                max_length=self.request.max_length,
                date_column=dated.name if dated else None,
                unfit_cuts=self.source.unfit_cuts,
                has_labels=self.source.transactions.has_labels,
            ),
        )

    def _check_no_other_run(self) -> None:
        if RUNS in self.stored.tables:
            last = self.job.row(layout.STEPS.newest(self.stored[RUNS]))["run_id"]
            if last != self.stored.run.get("run_id", 0):
                raise LiftsqlError("Another run changed these tables meanwhile. Run track again.")

    def _report(self) -> str:
        facts, name = self.facts, self.request.output_table
        cells, n_counted = counted(facts["n_cells"], "cell"), facts["n_cells_counted"]
        if self.keeps:
            n_gone = facts["n_cells_removed"]
            done = f"Refreshed {name}: counted {n_counted:,} of {cells} and removed {n_gone:,}."
            done += " Searched all baskets for itemsets that have become frequent." * facts["searched"]
        elif self.stored.is_usable:
            done = f"Rebuilt {name} in {cells}, because {' and '.join(self.changed)} changed."
        elif self.stored.tables:
            done = f"Rebuilt {name} in {cells}, because its tables were incomplete."
        else:
            done = f"Built {name} in {cells}."
        return (
            f"{done} It tracks the {counted(facts['n_itemsets'], 'itemset')} that at least"
            f" {facts['min_count']:,} of all {counted(facts['n_baskets'], 'basket')} hold."
        )
