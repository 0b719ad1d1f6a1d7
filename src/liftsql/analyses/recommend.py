"""`recommend`: the items that saved rules suggest for each basket, or without them a history."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from liftsql.analyses import recommend_from_history
from liftsql.analyses.arranging import (
    BY_SIDES,
    columns_of,
    names_in,
    order_by,
    refuse_unknown,
    sort_keys,
    with_labels,
)
from liftsql.analyses.empty_results import no_baskets
from liftsql.analyses.matching import Matches, match
from liftsql.analyses.result import Result
from liftsql.analyses.saved import in_saved_segment, note_segments_without_rules
from liftsql.contingency import COUNTS, LABELS, SIDES
from liftsql.count.baskets import Baskets
from liftsql.count.items import is_allowed
from liftsql.count.limits import limit_rows
from liftsql.errors import LiftsqlError
from liftsql.formulas import measure_names, with_asked_measures
from liftsql.job import Job
from liftsql.options.option import as_tuple
from liftsql.options.recommend import RecommendRequest
from liftsql.query.deferred import (
    among,
    choose,
    coalesce,
    distinct,
    either,
    given,
    is_deferred,
    joined,
    length,
    nth,
    refuse,
    when,
    without,
)
from liftsql.query.sql import Relation, bind, raw
from liftsql.query.steps import Steps
from liftsql.read.labels import told_apart
from liftsql.read.reader import find_saved_items, read_saved_rules, read_transactions
from liftsql.read.saved_rules import SavedRules, refit_rules
from liftsql.read.segments import segment_columns
from liftsql.wording import counted, listed

STEPS = Steps("analyses/recommend")
SHOWN_MEASURES = ["confidence", "lift"]
# The likeliest item first. The rest only makes the order total, so that every run and engine agrees.
_BEST_FIRST = [
    *("confidence DESC", "lift DESC", "n_both DESC"),
    *("item ASC", "length ASC", *BY_SIDES, "n_baskets ASC", "segment_id ASC"),
]
# The measures that mlxtend's shares of baskets settle, whatever the number of baskets was.
_RATIOS = (
    *("support", "confidence", "expected_confidence", "lift", "leverage", "conviction"),
    *("coverage", "zhang", "jaccard", "certainty", "kulczynski"),
)


@dataclass(frozen=True)
class _Shoppers:
    """The lines to serve, and the rules in their terms."""

    lines: Relation
    saved: SavedRules
    # A row for each item of the rules.
    labels: Relation
    has_labels: bool
    segment_names: Sequence[str]
    segment_types: Mapping[str, str]


def run(job: Job, request: RecommendRequest) -> Result:
    has_rules = given(request.rules)

    def kept(result: Result) -> Result:
        """A macro holds both ways, and needs only their rows."""
        bare = Result("", "", result.rows, result.shown, result.order, result.segment_names)
        return bare if is_deferred(has_rules) else result

    return either(
        has_rules,
        lambda: kept(_apply_rules(job, request)),
        lambda: kept(recommend_from_history.run(job, request)),
    )


def _apply_rules(job: Job, request: RecommendRequest) -> Result:
    known = [*COUNTS, *measure_names()]
    asked, sort = names_in(as_tuple(request.measures)), sort_keys(as_tuple(request.sort), known)
    refuse_unknown("--measures", asked, [*known, "all"])
    measures = choose(among("all", asked), known, choose(length(asked) > 0, asked, SHOWN_MEASURES))
    needed = measures + columns_of(sort)
    saved = _read_rules(job, request, needed)
    one_basket = given(request.holding)
    shoppers = either(one_basket, lambda: _holding(job, request, saved), lambda: _source(job, request, saved))
    saved, has_labels = shoppers.saved, shoppers.has_labels
    baskets = Baskets(job, shoppers.lines, length(shoppers.segment_names) > 0, shoppers.segment_names)
    rules = when(
        baskets.segmented,
        lambda: in_saved_segment(job, saved, baskets, shoppers.segment_types),
        saved.rules.select("SELECT *, 0 AS segment_id FROM $rows AS rule"),
    )
    if job.live and not one_basket:
        _note_source(job, baskets, rules, saved)
    rules = with_asked_measures(rules, [*SHOWN_MEASURES, "cross_difference"], needed)
    exclude = find_saved_items(job, saved, shoppers.labels, as_tuple(request.exclude), "--exclude")
    offers = STEPS.offers(
        STEPS.usable_rules(
            rules, min_confidence=request.min_confidence, min_lift=coalesce(request.min_lift, 1.0)
        ),
        columns=raw(joined(distinct(["segment_id", *SIDES, *COUNTS, *SHOWN_MEASURES] + needed), ", ")),
        order=order_by(sort + _BEST_FIRST),
        is_allowed=is_allowed(exclude),
    )
    matches = match(job, offers, baskets, request.top)
    n_rows = job.size(matches.ranked) if job.live else None
    ranked = limit_rows(job, matches.ranked, "recommendations", request.max_results, n_rows)
    if n_rows and not one_basket:
        _note_reach(job, ranked, baskets)
    # There are far fewer offers than recommendations, so they are the ones to get names.
    named = when(has_labels, lambda: STEPS.with_item_label(offers, told_apart(shoppers.labels)), offers)
    named = with_labels(baskets.with_segment(named), SIDES, shoppers.labels, has_labels)
    shown = distinct(([] if saved.has_scaled_counts else ["n_both"]) + measures)
    sides = choose(has_labels, ["item_label", *SIDES, *LABELS], list(SIDES))
    return Result(
        "recommendations",
        "recommendation",
        STEPS.recommendations(ranked, offers=named),
        ["basket", "item", "rank"] + sides + shown,
        order_by(choose(baskets.segmented, ["segment_id ASC"], []) + ["basket ASC", "rank ASC"]),
        segment_names=shoppers.segment_names,
        shows_all=one_basket,
        bound=n_rows,
        why_empty=lambda: _why_empty(job, baskets, matches, saved, one_basket),
        baskets=baskets if request.source is not None else None,
        context={"measures": shown, "one_basket": one_basket},
    )


def _read_rules(job: Job, request: RecommendRequest, measures: list[str]) -> SavedRules:
    saved = read_saved_rules(job, request.rules, request.by)
    refuse(
        not saved.has_counts,
        f"{saved.name} has no counts, so the lift of its rules is unknown."
        " Add them with `liftsql rules SOURCE --recount FILE`.",
    )
    refuse(
        given(request.by) & (length(saved.segment_names) == 0),
        f"The rules of {saved.name} were not saved with --by. Leave it out.",
    )
    unknowable = nth(without(measures, _RATIOS), 0, "")
    refuse(
        saved.has_scaled_counts & (unknowable != ""),
        f"{unknowable} can't be had from {saved.name}, which is in mlxtend's shape and has no counts."
        " Save the rules without --shape mlxtend.",
    )
    return saved


def _source(job: Job, request: RecommendRequest, saved: SavedRules) -> _Shoppers:
    by = choose(given(request.by), request.by, saved.segment_names)
    try:
        source = read_transactions(job, request, {"segment": by}, shows_baskets=True)
    except LiftsqlError as error:
        if request.by or not str(error).startswith("--by"):
            raise
        raise LiftsqlError(f"The rules of {saved.name} were saved by {listed(by)}.\n{error}") from None
    saved = refit_rules(job, request.rules, saved, source.types["item"], source.spellings)
    saved_names = STEPS.saved_names(saved.rules)
    return _Shoppers(
        source.lines,
        saved,
        when(source.has_labels, lambda: STEPS.labels(saved_names, told_apart(source.labels)), saved_names),
        saved.has_labels | source.has_labels,
        source.segment_names,
        {role: name for role, name in source.types.items() if role.startswith("segment_")},
    )


def _holding(job: Job, request: RecommendRequest, saved: SavedRules) -> _Shoppers:
    """Rules with segments give the one basket an answer for each."""
    labels = STEPS.saved_names(saved.rules)
    held = find_saved_items(job, saved, labels, as_tuple(request.holding), "--holding")
    lines = STEPS.given_lines(
        saved.rules, segment_columns(saved.segment_names), item_labels=labels, held=held.sql
    )
    return _Shoppers(lines, saved, labels, saved.has_labels, saved.segment_names, saved.segment_types)


def _note_source(job: Job, baskets: Baskets, placed_rules: Relation, saved: SavedRules) -> None:
    baskets.note_totals()
    if baskets.segmented:
        note_segments_without_rules(job, baskets, placed_rules, saved)


def _note_reach(job: Job, ranked: Relation, baskets: Baskets) -> None:
    served = job.row(bind("SELECT count(*) AS n FROM $rows AS chosen WHERE rank = 1", rows=ranked))["n"]
    job.summary.note(
        f"Found something to recommend for {served:,} of {counted(baskets.totals['n_baskets'], 'basket')}.",
        n_baskets_served=served,
    )


def _why_empty(job: Job, baskets: Baskets, matches: Matches, saved: SavedRules, one_basket: bool) -> str:
    if not one_basket and (reason := no_baskets(baskets)):
        return reason
    if not saved.n_rules:
        return f"No recommendations: {saved.name} holds no rules."
    if not job.rows(bind("SELECT 1 AS one FROM $rows AS held LIMIT 1", rows=matches.held)):
        return (
            f"No recommendations: no rule of {saved.name} that has a lift above 1 and meets the options"
            f" applies to {'this' if one_basket else 'any'} basket."
        )
    return "No recommendations: the items that the rules suggest are already there."
