"""From saved rules and baskets to each basket's best missing items."""

from collections.abc import Sequence
from dataclasses import dataclass

from liftsql.contingency import COUNTS, SIDES
from liftsql.plan.measures import add_measures, restart
from liftsql.plan.plan import Plan
from liftsql.plan.presenting import SortKey, arrange, named_columns, order_terms
from liftsql.query.sql import Sql, join, raw
from liftsql.result import Result

DEFAULT_TOP = 5
SHOWN_MEASURES = ("confidence", "lift")
# How many of an antecedent's items past the top are tested by their bits. It affects only the speed.
_SPARE_CHOICES = 4
# The likeliest item first. The rest only makes the order total, so that every run and engine agrees.
_BEST_FIRST = (
    *(SortKey(name, descending=True) for name in ("confidence", "lift", "n_both")),
    *map(SortKey, ("item", "length", *SIDES, "n_baskets", "segment_id")),
)


@dataclass(frozen=True)
class Wishes:
    """What to recommend. A value that is Sql is a macro's parameter."""

    top: int | Sql = DEFAULT_TOP
    min_confidence: float | Sql = 0.0
    min_lift: float | Sql = 1.0
    # A list of the items never to offer.
    exclude: Sql | None = None
    sort: Sequence[SortKey] = ()
    measures: Sequence[str] = SHOWN_MEASURES
    shows_count: bool = True


def add_recommendations(
    plan: Plan, wishes: Wishes, has_labels: bool = False, segment_name: str | None = None
) -> Result:
    """Apply `saved_rules` (the sides and the four counts) to the steps of `add_baskets`.

    With labels it reads `item_labels`, and with segments `placed_rules` (see `place_rules`). It never looks
    at the data, so the plan may be folded.
    """
    _add_offers(plan, wishes)
    plan.table("recommend/antecedent_items")
    plan.table("recommend/items", "rule_items")
    plan.table("recommend/antecedents")
    plan.table("recommend/choices")
    plan.view("recommend/baskets", "held_items")
    plan.view("recommend/matches")
    plan.table("recommend/menus", top=wishes.top, spare=_SPARE_CHOICES)
    plan.view("recommend/reached", top=wishes.top, spare=_SPARE_CHOICES)
    plan.view("recommend/lacking")
    plan.table("recommend/ranked", top=wishes.top, activity="Matching rules to baskets")

    # There are far fewer offers than recommendations, so they are the ones to get names.
    if has_labels:
        plan.view("recommend/with_item_label", "offers")
    plan.scope["offers"], _ = arrange(plan, plan.step("offers"), [], None, SIDES if has_labels else ())
    labels = [f"{name}_label" for name in ("item", *SIDES)] if has_labels else []
    measures = list(dict.fromkeys([*["n_both"] * wishes.shows_count, *wishes.measures]))
    columns = ["basket", "item", "rank", *labels[:1], *SIDES, *labels[1:], *measures]
    order = ["segment_id"] * bool(plan.scope["segmented"]) + ["basket", "rank"]
    return Result(
        "recommendations",
        "recommendation",
        plan.view("recommend/recommendations"),
        named_columns(columns, segment_name),
        join(order_terms([SortKey(column) for column in order])),
        context={"measures": measures},
    )


def place_rules(plan: Plan, saved_segment: Sql, source_segment: Sql) -> None:
    """Define `placed_rules`, given `rule.segment` and `named.segment` in one type."""
    values = {"saved_segment": saved_segment, "source_segment": source_segment}
    restart(plan, "placed_rules", plan.view("recommend/rules_by_segment", **values))


def _add_offers(plan: Plan, wishes: Wishes) -> None:
    if not plan.scope["segmented"]:
        plan.define("placed_rules", plan.sql("SELECT *, 0 AS segment_id FROM $saved_rules AS rule"))
    named = dict.fromkeys([*SHOWN_MEASURES, *wishes.measures, *(key.column for key in wishes.sort)])
    measures = [name for name in named if name not in COUNTS]
    add_measures(plan, "placed_rules", [*measures, "cross_difference"])
    plan.view(
        "recommend/rules", "usable_rules", min_confidence=wishes.min_confidence, min_lift=wishes.min_lift
    )
    plan.table(
        "recommend/offers",
        columns=join(map(raw, ["segment_id", *SIDES, *COUNTS, *measures])),
        order=join(order_terms([*wishes.sort, *_BEST_FIRST])),
        is_allowed=wishes.exclude is None
        or plan.sql("NOT list_contains($items, item)", items=wishes.exclude),
    )
