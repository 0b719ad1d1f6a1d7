"""A tracked set as the source of `rules` or `itemsets`: add up the counts of the cells that pass --filter."""

import json
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Generic, TypeVar

from liftsql.analyses.searching import SIMILAR_NAMES, Dataset
from liftsql.analyses.tracked import layout
from liftsql.analyses.tracked.layout import CELLS, COUNTS, ITEMS, ITEMSETS, RUNS, SIGNATURES
from liftsql.count import items as item_steps
from liftsql.count import itemsets as itemset_steps
from liftsql.count.baskets import Baskets
from liftsql.count.items import Coded, is_allowed
from liftsql.count.itemsets import KEY_COLLISION, Counts
from liftsql.count.search import ANY_LENGTH, Search
from liftsql.count.sets import basket_slots
from liftsql.engines.base import Row
from liftsql.errors import LiftsqlError
from liftsql.filenames import is_query, looks_like_file
from liftsql.job import Job
from liftsql.options.mining import MiningRequest
from liftsql.options.option import as_tuple, flag, options_of
from liftsql.options.source import SourceOptions
from liftsql.options.track import TrackedRulesRequest
from liftsql.query.deferred import choose, coalesce, each, given, isnt, lower, replaced
from liftsql.query.sql import Relation, bind, raw
from liftsql.query.steps import Steps
from liftsql.query.text import identifier_text
from liftsql.read import by_name
from liftsql.read.cells import plain_value
from liftsql.read.items import item_finder
from liftsql.read.names import match_column
from liftsql.read.reader import read_transactions
from liftsql.read.transactions import Transactions
from liftsql.wording import counted

STEPS = Steps("analyses/tracked/slices")
AnyRequest = TypeVar("AnyRequest", bound=MiningRequest)
# These describe the lines, and `track` has dealt with them.
_NEEDS_BASKETS = (
    *("basket", "item", "quantity", "layout", "catalog", "catalog_key", "max_basket_size", "drop"),
    *("adjust_for", "customer", "min_customers", "value", "family", "recount", "kind"),
)


class SliceBaskets(Baskets):
    """The baskets of some cells. Each of the `lines` is a cell: its id as `basket`, its size as `item`."""

    def __init__(self, job: Job, cells: Transactions, counts: Relation, items: Relation) -> None:
        super().__init__(job, cells.lines, given(cells.segment_names), cells.segment_names)
        chosen = STEPS.chosen_cells(baskets=self)
        self.segments = STEPS.slice_segments(chosen)
        self.sums = STEPS.sums(
            counts,
            chosen,
            segment_id=choose(self.segmented, raw("cell.segment_id"), raw("0")),
            and_segment=choose(self.segmented, raw(", cell.segment_id"), raw("")),
        )
        self.item_rows = STEPS.slice_items(self.sums, items)

    @cached_property
    def totals(self) -> dict[str, int]:
        return self._job.row(STEPS.slice_totals(baskets=self))


@dataclass(frozen=True)
class Slice(Generic[AnyRequest]):
    job: Job
    # With the defaults of a slice: every tracked itemset that it holds.
    request: AnyRequest
    transactions: Transactions
    baskets: Baskets
    items: Relation
    itemsets: Relation
    run: Relation

    @property
    def dataset(self) -> Dataset:
        return Dataset(self.transactions, self.baskets, basket_slots(self.job, self.baskets), False, False)

    def count(self, search: Search) -> Counts:
        """What a search of the slice's baskets would find among the tracked itemsets."""
        job, baskets = self.job, self.baskets
        thresholds = baskets.thresholds(search.min_count, search.min_support)
        tracked = STEPS.tracked_items(baskets, self.itemsets)
        items = item_steps.STEPS.items(tracked, thresholds, is_searched=is_allowed(search.exclude))
        found = STEPS.slice_itemsets(baskets, self.itemsets, STEPS.with_ids(items, self.items), search)
        census = itemset_steps.STEPS.census(found)
        coded = Coded(baskets, thresholds, items, baskets.lines, baskets.lines)
        are_distinct = bind("(SELECT n_keys = n_itemsets FROM $census AS census)", census=census)
        itemsets = job.require(found, are_distinct, LiftsqlError(KEY_COLLISION))
        size = job.row(census) if job.live else {}
        singles = itemset_steps.STEPS.frequent_items(found, coded)
        return Counts(coded, found, itemsets, singles, size.get("n_itemsets"), size.get("n_members"))

    def tested(self, search: Search) -> Search:
        """For `significant`: any set of the slice's items, up to the tracked length, could be tracked."""
        longest = STEPS.longest(self.run, asked=search.max_length).sql
        return replace(search, max_length=longest)  # type: ignore[arg-type]

    def why_empty(self) -> str:
        if not self.baskets.totals["n_baskets"]:
            return "There are no baskets: no cell passes --filter."
        return "No tracked itemset gives a result here. Lower the thresholds here, or those of track."


def open_slice(job: Job, request: AnyRequest) -> Slice[AnyRequest] | None:
    """None unless the source is a tracked set."""
    if isinstance(request, TrackedRulesRequest):
        return _by_name(job, request)
    if not _is_tracked(job, request.source):
        return None
    name = request.source
    for option in _NEEDS_BASKETS:
        is_set = option in options_of(type(request)) and request.is_set(option)
        if is_set and (option != "family" or getattr(request, option) != SIMILAR_NAMES):
            raise LiftsqlError(
                f"{name} holds tracked counts, and {flag(option)} needs the baskets themselves."
                " Leave it out, or name the table of lines."
            )
    # Beside the table that the name means, wherever the search path found that.
    *place, table = job.engine.locate(name) or ()
    tables = {suffix: job.engine.table(identifier_text(*place, table + suffix)) for suffix in SIGNATURES}
    stored = layout.with_last_run(job, tables)
    if not stored.is_usable:
        raise LiftsqlError(layout.TORN)
    _check_request(job, request, stored.run)
    item, item_type = plain_value(job, raw("item"), job.engine.columns(stored[ITEMS].sql.text())["item"])
    items = STEPS.known_items(stored[ITEMS], item)
    labels = STEPS.known_labels(items)
    has_labels = bool(stored.run["has_labels"])
    transactions = replace(
        _cells(job, request),
        find_items=item_finder(job, items, labels if has_labels else None, item_type),
        labels=labels,
        has_labels=has_labels,
    )
    baskets = SliceBaskets(job, transactions, stored[COUNTS], items)
    transactions = replace(transactions, lines=items, types={**transactions.types, "item": item_type})
    if job.live:
        _note(job, request, baskets, stored.run)
    request = _with_defaults(request, stored.run["max_length"])
    return Slice(
        job,
        request,
        transactions,
        baskets,
        items,
        stored[ITEMSETS],
        layout.STEPS.last_run(stored[RUNS], stored[CELLS]),
    )


def _is_tracked(job: Job, source: object) -> bool:
    engine = job.engine
    if not (isinstance(source, str) and engine.has_database and engine.is_connected):
        return False
    if looks_like_file(source) or is_query(source):
        return False
    try:
        is_there = engine.locate(source)
    except LiftsqlError:
        return False
    return bool(is_there) and SIGNATURES[CELLS].fits(engine.columns(f"SELECT * FROM {engine.table(source)}"))


def _by_name(job: Job, request: AnyRequest) -> Slice[AnyRequest]:
    """A macro can't look at the log, so the statement checks it, and `label` says whether to show labels."""

    def table(suffix: str) -> Relation:
        return by_name.STEPS.named_table(replaced('^(.*?)("?)$', rf"\1{suffix}\2", request.source))

    cells = _cells(job, request)
    run = layout.STEPS.last_run(table(RUNS), table(CELLS)).held()
    by = each(as_tuple(request.by), lambda column: f"|{lower(column)}|")
    checks = {
        layout.UNKNOWN_FORMAT: bind("table_format <= $known", known=layout.TABLE_FORMAT),
        layout.TORN: raw("is_sound"),
        "--max-length is more than the length that is tracked.": bind(
            "max_length >= $asked", asked=coalesce(request.max_length, 1)
        ),
        "--by cuts a date finer than it is tracked.": STEPS.fits_cells(by).sql,
    }
    for message, holds in checks.items():
        passes = bind("(SELECT $holds FROM $run AS run)", holds=holds, run=run)
        cells = replace(cells, lines=job.require(cells.lines, passes, LiftsqlError(message)))
    items = STEPS.known_items(table(ITEMS), raw("item"))
    transactions = replace(
        cells,
        find_items=partial(by_name.find_among, job, items),
        labels=STEPS.known_labels(items),
        has_labels=given(request.label),
    )
    baskets = SliceBaskets(job, transactions, table(COUNTS), items)
    transactions = replace(transactions, lines=items)
    return Slice(job, _with_defaults(request, ANY_LENGTH), transactions, baskets, items, table(ITEMSETS), run)


def _cells(job: Job, request: MiningRequest) -> Transactions:
    """The cells are read as any source is, so that --filter and --by mean just what they do there."""
    reading = SourceOptions(
        request.source, filter=request.filter, basket="cell_id", item="n_baskets", no_guess=True
    )
    return replace(read_transactions(job, reading, {"segment": request.by}), origin=None)


def _with_defaults(request: AnyRequest, max_length: int) -> AnyRequest:
    has_threshold = given(request.min_support) & isnt(given(request.by))
    return replace(
        request,
        min_count=choose(has_threshold, request.min_count, coalesce(request.min_count, 1)),
        max_length=coalesce(request.max_length, max_length),
    )


def _check_request(job: Job, request: MiningRequest, run: Row) -> None:
    name = request.source
    if (request.max_length or 0) > run["max_length"]:
        raise LiftsqlError(
            f"--max-length: {name} tracks up to {run['max_length']} items. Run track with a higher one."
        )
    if request.label and not run["has_labels"]:
        raise LiftsqlError(f"--label: {name} was tracked without labels. Give --label to track.")
    periods = {column["name"]: column["period"] for column in json.loads(run["parameters"])["by"]}
    for cut in filter(None, map(layout.CUT.fullmatch, as_tuple(request.by))):
        column = match_column(cut[1], periods) or ""
        if f"|{column}:{cut[2]}|".lower() in run["unfit_cuts"]:
            raise LiftsqlError(
                f"--by {cut[0]}: {name} counts whole {periods[column]}s, which don't lie within one"
                f" {cut[2].lower()}. Track {column}:day."
            )


def _note(job: Job, request: MiningRequest, baskets: SliceBaskets, run: Row) -> None:
    totals = baskets.totals
    facts = {name: totals[name] for name in ("n_baskets", "n_items", *["n_segments"] * baskets.segmented)}
    job.summary.note(
        f"Added up {counted(totals['n_baskets'], 'basket')} of {request.source}, which tracks the"
        f" itemsets that at least {run['min_count']:,} of all its {run['n_baskets']:,} hold."
        + " One that is frequent only within a slice isn't among them."
        * bool(request.filter or request.by),
        **facts,
    )
    for column in json.loads(run["parameters"])["by"] if request.filter else ():
        if column["period"] not in (None, "day"):
            job.summary.note(f"In --filter, {column['name']} is the first day of a whole {column['period']}.")
