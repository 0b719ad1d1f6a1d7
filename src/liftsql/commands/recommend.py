"""`recommend`: the items that saved rules suggest for each basket."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import replace

from liftsql.commands.emptiness import no_baskets
from liftsql.commands.searching import read_baskets
from liftsql.contingency import COUNTS
from liftsql.errors import LiftsqlError, LimitError
from liftsql.formulas import measure_names
from liftsql.job import Job
from liftsql.options.option import as_tuple
from liftsql.options.recommend import RecommendRequest
from liftsql.plan.baskets import add_baskets
from liftsql.plan.plan import Plan
from liftsql.plan.presenting import parse_sort, split_names, unknown_name
from liftsql.plan.recommendations import SHOWN_MEASURES, Wishes, add_recommendations, place_rules
from liftsql.query.sql import Sql, raw
from liftsql.read.items import item_finder
from liftsql.read.saved_rules import SavedRules, comparable_segments, read_rules, refit_rules
from liftsql.result import Result
from liftsql.wording import counted

# How --by COL:month and its like write their segments.
_PERIODS = {"month": r"\d{4}-\d\d", "quarter": r"\d{4}-Q[1-4]", "year": r"\d{4}"}
# The measures that mlxtend's shares of baskets settle, whatever the number of baskets was.
_RATIOS = (
    *("support", "confidence", "expected_confidence", "lift", "leverage", "conviction"),
    *("coverage", "zhang", "jaccard", "certainty", "kulczynski"),
)


def run(job: Job, request: RecommendRequest) -> Result:
    plan, wishes = job.plan, _wishes(request)
    saved = _read_rules(job, request)
    if saved.has_scaled_counts:
        wishes = _without_counts(wishes, saved)
    read = _read_holding if request.holding else _read_source
    saved, has_labels = read(job, request, saved)
    if request.exclude:
        wishes = replace(wishes, exclude=_find_items(job, saved, as_tuple(request.exclude), "--exclude"))
    result = add_recommendations(plan, wishes, has_labels, saved.segment_name)
    n_rows = plan.size(plan.step("ranked")) if plan.live else None
    if n_rows and n_rows > request.max_results:
        raise LimitError(
            f"These settings give {n_rows:,} recommendations, past the limit of {request.max_results:,}."
            " Lower --top, or raise --max-results."
        )
    if n_rows and not request.holding:
        _note_reach(plan)
    return replace(
        result,
        bound=n_rows,
        shows_all=bool(request.holding),
        why_empty=lambda: _why_empty(plan, request, saved),
        context={**result.context, "one_basket": bool(request.holding)},
    )


def _wishes(request: RecommendRequest) -> Wishes:
    known = [*COUNTS, *measure_names()]
    measures = split_names(as_tuple(request.measures)) or SHOWN_MEASURES
    if "all" in measures:
        measures = known
    for name in measures:
        if name not in known:
            raise unknown_name("--measures", name, known)
    return Wishes(
        top=request.top,
        min_confidence=request.min_confidence,
        min_lift=request.min_lift or Wishes.min_lift,
        sort=parse_sort(as_tuple(request.sort), known),
        measures=measures,
    )


def _without_counts(wishes: Wishes, saved: SavedRules) -> Wishes:
    for name in (*wishes.measures, *(key.column for key in wishes.sort)):
        if name not in _RATIOS:
            raise LiftsqlError(
                f"{name} can't be had from {saved.name}, which is in mlxtend's shape and has no counts."
                " Save the rules without --shape mlxtend."
            )
    return replace(wishes, shows_count=False)


def _read_rules(job: Job, request: RecommendRequest) -> SavedRules:
    saved = read_rules(job, request.rules, "")
    if not saved.has_counts:
        raise LiftsqlError(
            f"{saved.name} has no counts, so the lift of its rules is unknown."
            " Add them with `liftsql rules SOURCE --recount FILE`."
        )
    if request.by and not saved.segment_name:
        raise LiftsqlError(f"The rules of {saved.name} were not saved with --by. Leave it out.")
    return saved


def _read_source(job: Job, request: RecommendRequest, saved: SavedRules) -> tuple[SavedRules, bool]:
    """Define the source's baskets; give the rules in their terms, and whether items have labels."""
    by = request.by or saved.segment_name
    try:
        lines = read_baskets(job, request, {"basket_ids": "shown", "segment": by})
    except LiftsqlError as error:
        if request.by or not str(error).startswith("--by"):
            raise
        raise LiftsqlError(f"The rules of {saved.name} were saved by {by!r}.\n{error}") from None
    saved = refit_rules(job, request.rules, saved, lines.item_type, lines.spellings)
    job.plan.scope["saved_rules"] = saved.rules
    _add_names(job.plan, lines.has_labels)
    if by:
        _match_segments(job, saved, lines.names["segment"], lines.types["segment"])
        saved = replace(saved, segment_name=lines.names["segment"])
    return saved, saved.has_labels or lines.has_labels


def _read_holding(job: Job, request: RecommendRequest, saved: SavedRules) -> tuple[SavedRules, bool]:
    """Like `_read_source`. Rules with segments give the basket an answer for each."""
    plan = job.plan
    plan.scope["saved_rules"] = saved.rules
    _add_names(plan, source_has_labels=False)
    plan.view("recommend/given_lines", "lines", held=_find_items(job, saved, request.holding, "--holding"))
    add_baskets(plan, segmented=bool(saved.segment_name), summarize=False)
    if saved.segment_name:
        place_rules(plan, raw("rule.segment"), raw("named.segment"))
    return saved, saved.has_labels


def _add_names(plan: Plan, source_has_labels: bool) -> None:
    """Define `item_labels` with a row for each item of the rules."""
    if source_has_labels:
        plan.view("recommend/saved_names")
        plan.table("recommend/labels", "item_labels")
    else:
        plan.table("recommend/saved_names", "item_labels")


def _find_items(job: Job, saved: SavedRules, typed: Sequence[object], option: str) -> Sql:
    """The items of the rules that a user means by these ids or labels, as a list."""
    known = job.plan.step("item_labels")
    find = item_finder(job, known, known, saved.item_type, where=f"no rule of {saved.name} names")
    return find(typed, option, must_exist=False).sql


def _match_segments(job: Job, saved: SavedRules, column: str, column_type: str) -> None:
    plan = job.plan
    place_rules(
        plan,
        *comparable_segments(job, raw("rule.segment"), saved.segment_type, raw("named.segment"), column_type),
    )
    if not plan.live:
        return
    seen = plan.row(plan.load("recommend/segments_without_rules"))
    for cut, form in _PERIODS.items():
        is_saved, is_read = (bool(re.fullmatch(form, seen[side] or "")) for side in ("saved", "example"))
        if is_saved and not is_read and seen["n_baskets"] == plan.totals["n_baskets"] > 0:
            raise LiftsqlError(
                f"The rules of {saved.name} are for segments such as {seen['saved']}, which the source's"
                f" {column} doesn't have. Give --by {shlex.quote(f'{column}:{cut}')}."
            )
    if seen["n_baskets"]:
        plan.summary.note(
            f"{saved.name} has no rules for {counted(seen['n_segments'], 'segment')} of the source,"
            f" with {counted(seen['n_baskets'], 'basket')}."
        )


def _note_reach(plan: Plan) -> None:
    served = plan.row(plan.sql("SELECT count(*) AS n FROM $ranked AS chosen WHERE rank = 1"))["n"]
    plan.summary.note(
        f"Found something to recommend for {served:,} of {counted(plan.totals['n_baskets'], 'basket')}.",
        n_baskets_served=served,
    )


def _why_empty(plan: Plan, request: RecommendRequest, saved: SavedRules) -> str:
    if not request.holding and (reason := no_baskets(plan)):
        return reason
    if not saved.n_rules:
        return f"No recommendations: {saved.name} holds no rules."
    if not plan.rows(plan.sql("SELECT 1 AS one FROM $matches AS held LIMIT 1")):
        return (
            f"No recommendations: no rule of {saved.name} that has a lift above 1 and meets the options"
            f" applies to {'this' if request.holding else 'any'} basket."
        )
    return "No recommendations: the items that the rules suggest are already there."
