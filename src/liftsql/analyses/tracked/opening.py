"""Open a tracked set as the source of `rules` or `itemsets`, and check what is asked of it."""

from dataclasses import replace
from functools import partial
from typing import Any

from liftsql.analyses.searching import SIMILAR_NAMES
from liftsql.analyses.tracked import layout
from liftsql.analyses.tracked.cells import split
from liftsql.analyses.tracked.layout import CELLS, ITEMS, RUNS, SIGNATURES, Stored
from liftsql.analyses.tracked.slices import AnyRequest, Slice, SliceBaskets
from liftsql.count.search import ANY_LENGTH
from liftsql.errors import LiftsqlError
from liftsql.filenames import is_query, looks_like_file
from liftsql.job import Job
from liftsql.options.mining import MiningRequest
from liftsql.options.option import as_tuple, flag, options_of
from liftsql.options.source import SourceOptions
from liftsql.options.track import NEEDS_BASKETS, TrackedRulesRequest
from liftsql.query.deferred import beside, choose, coalesce, each, given, isnt, lower, refuse, replaced
from liftsql.query.sql import Relation, bind, raw
from liftsql.query.steps import Steps
from liftsql.query.text import identifier_text
from liftsql.read import by_catalog, by_name
from liftsql.read.cells import plain_value
from liftsql.read.items import item_finder
from liftsql.read.names import match_column
from liftsql.read.reader import read_transactions
from liftsql.read.transactions import Transactions
from liftsql.wording import counted

STEPS = Steps("analyses/tracked/opening")


def open_slice(job: Job, request: AnyRequest) -> Slice[AnyRequest] | None:
    """None unless the source is a tracked set."""
    if isinstance(request, TrackedRulesRequest):
        return _by_name(job, request)
    if not _is_tracked(job, request.source):
        return None
    # Beside the table that the name means, wherever the search path found that.
    *place, table = job.engine.locate(request.source) or ()
    names = {suffix: identifier_text(*place, table + suffix) for suffix in SIGNATURES}
    tables = {suffix: job.engine.table(name) for suffix, name in names.items() if job.engine.locate(name)}
    stored = layout.with_last_run(job, tables)
    if not stored.is_readable:
        raise LiftsqlError(layout.TORN)
    _check_request(request, stored)
    item, item_type = plain_value(job, raw("item"), job.engine.columns(stored[ITEMS].sql.text())["item"])
    items, has_labels = STEPS.known_items(stored[ITEMS], item), bool(stored.run["has_labels"])
    labels, cells = STEPS.known_labels(items), _cells(job, request)
    baskets = SliceBaskets(job, cells, stored.__getitem__, items)
    transactions = replace(
        cells,
        lines=items,
        types={**cells.types, "item": item_type},
        find_items=item_finder(job, items, labels if has_labels else None, item_type),
        labels=labels,
        has_labels=has_labels,
    )
    if job.live:
        _note(job, request, baskets, stored)
    return Slice(job, _with_defaults(request, stored.run["max_length"]), transactions, baskets)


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
    refuse(isnt(given(request.source)), "Give the name that track was given as its output table.")

    def table(suffix: str) -> Relation:
        name = replaced('^(.*?)("?)$', rf"\1{suffix}\2", request.source)
        return (
            by_name.STEPS.named_table(name)
            if job.dialect.is_native
            else by_catalog.Catalogued.open(job, name).rows
        )

    cells, run = _cells(job, request), layout.STEPS.last_run(table(RUNS), table(CELLS)).held()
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
        lines=items,
        find_items=partial(by_name.find_among, job, items),
        labels=STEPS.known_labels(items),
        has_labels=given(request.label),
    )
    return Slice(
        job, _with_defaults(request, ANY_LENGTH), transactions, SliceBaskets(job, cells, table, items)
    )


def _cells(job: Job, request: MiningRequest) -> Transactions:
    """The cells are read as any source is, so that --filter and --by mean just what they do there."""
    roles = {"basket": ("cell_id",), "item": "n_baskets", "label": (), "quantity": None}
    named: dict[str, Any] = {role: beside(request.source, name) for role, name in roles.items()}
    reading = SourceOptions(request.source, filter=request.filter, no_guess=True, **named)
    return replace(read_transactions(job, reading, {"segment": request.by}), origin=None)


def _with_defaults(request: AnyRequest, max_length: int) -> AnyRequest:
    has_threshold = given(request.min_support) & isnt(given(request.by))
    return replace(
        request,
        min_count=choose(has_threshold, request.min_count, coalesce(request.min_count, 1)),
        max_length=coalesce(request.max_length, max_length),
    )


def _check_request(request: MiningRequest, stored: Stored) -> None:
    name, run = request.source, stored.run
    for option in NEEDS_BASKETS:
        is_set = option in options_of(type(request)) and request.is_set(option)
        if is_set and (option, getattr(request, option)) != ("family", SIMILAR_NAMES):
            raise LiftsqlError(
                f"{name} holds tracked counts, and {flag(option)} needs the baskets themselves."
                " Leave it out, or name the table of lines."
            )
    if (request.max_length or 0) > run["max_length"]:
        raise LiftsqlError(
            f"--max-length: {name} tracks up to {run['max_length']} items. Run track with a higher one."
        )
    if request.label and not run["has_labels"]:
        raise LiftsqlError(f"--label: {name} was tracked without labels. Give --label to track.")
    periods = {column["name"]: column["period"] for column in stored.parameters["by"]}
    for typed, cut in map(split, as_tuple(request.by)):
        column = match_column(typed, periods) or ""
        if f"|{column}:{cut}|".lower() in run["unfit_cuts"]:
            raise LiftsqlError(
                f"--by {typed}:{cut}: {name} counts whole {periods[column]}s, which don't lie within one"
                f" {cut}. Track {column}:day."
            )


def _note(job: Job, request: MiningRequest, baskets: SliceBaskets, stored: Stored) -> None:
    totals, run = baskets.totals, stored.run
    facts = {name: totals[name] for name in ("n_baskets", "n_items", *["n_segments"] * baskets.segmented)}
    job.summary.note(
        f"Added up {counted(totals['n_baskets'], 'basket')} of {request.source}, which tracks the"
        f" itemsets that at least {run['min_count']:,} of all its {run['n_baskets']:,} hold."
        + " One that is frequent only within a slice isn't among them."
        * bool(request.filter or request.by),
        **facts,
    )
    for column in stored.parameters["by"] if request.filter else ():
        if column["period"] not in (None, "day"):
            job.summary.note(f"In --filter, {column['name']} is the first day of a whole {column['period']}.")
