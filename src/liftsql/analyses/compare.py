"""`compare`: the rules and items that changed between two values of a column."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from liftsql.analyses.arranging import BY_SIDES, keep_top, order_by, sort_keys, with_labels
from liftsql.analyses.result import Result
from liftsql.analyses.rule_table import leading_columns
from liftsql.analyses.searching import DEFAULT_MIN_SUPPORT, SEGMENT_MIN_COUNT, may_flood, rule_search
from liftsql.analyses.shifts import Shifts
from liftsql.contingency import COUNTS, ITEM_CHANGES, SIDES
from liftsql.count.baskets import Baskets
from liftsql.count.items import code_items, is_allowed
from liftsql.count.itemsets import count_itemsets
from liftsql.count.limits import limit_rows
from liftsql.count.rules import constrained, find_rules, most_rules
from liftsql.count.search import Search
from liftsql.count.sets import Slots, basket_slots, locate_sets
from liftsql.errors import LiftsqlError
from liftsql.formulas import with_measures
from liftsql.job import Job
from liftsql.options.compare import CompareRequest
from liftsql.options.option import as_tuple
from liftsql.query.deferred import choose, coalesce, given, refuse, replaced, when
from liftsql.query.sql import Relation, bind, raw
from liftsql.query.steps import Steps
from liftsql.read.reader import read_transactions
from liftsql.wording import counted, listed, nearest

STEPS = Steps("analyses/compare")
BLANK = "(blank)"
SEGMENT_TEXT = raw(f"coalesce(CAST(segment AS VARCHAR), '{BLANK}')")
SIDE_MEASURES = ("confidence", "lift", "odds_ratio")
SIDE_COLUMNS = [f"{name}_{side}" for side in ("before", "after") for name in (*COUNTS, *SIDE_MEASURES)]
COLUMNS = ["change", *SIDE_COLUMNS, "p_value", "unsold_item"]
DEFAULT_SORT = ["section ASC", "extent DESC", *BY_SIDES]
# n baskets lie at most about sqrt(n) standard errors from chance, so fewer than this can hardly pass.
FEWEST_BASKETS = 20
# Each further pair costs time, and takes some of alpha from the others.
MOST_PAIRS, LOWEST_SUPPORT = 2000, 0.0001
# An item has far more baskets than its rules, and needs less of alpha.
ITEMS_SHARE = 0.1
# A rule gets no more of alpha for having more baskets than this.
AMPLE_BASKETS = 200


@dataclass(frozen=True)
class _Comparison:
    # One row each: the baskets of the two sides, and the `min_count` of a rule on both together.
    sides: Relation
    floor: Relation
    # What was compared, and the part of it that changed.
    rules: Relation
    items: Relation
    changes: Relation


def run(job: Job, request: CompareRequest) -> Result:
    keys = sort_keys(as_tuple(request.sort), [*SIDES, *COLUMNS]) + DEFAULT_SORT
    roles = {"segment": request.by, "customer": request.customer}
    transactions = read_transactions(job, request, roles, recognise=("customer",))
    before, after = _sides(job, transactions.lines, request)
    baskets = Baskets(job, STEPS.sided_lines(transactions.lines, before, after, segment_text=SEGMENT_TEXT))
    baskets.note_totals()
    has_thresholds = given(request.min_support) | given(request.min_count)
    with_count = replace(request, min_count=coalesce(request.min_count, SEGMENT_MIN_COUNT))
    search = rule_search(job, with_count, transactions, request.max_consequent)
    slots = basket_slots(job, baskets, size=True, stratum=True, customer=True)
    found = _compare(job, baskets, slots, search, has_thresholds)
    changes = when(
        may_flood(request.top, search.max_results),
        lambda: limit_rows(job, found.changes, "rules", search.max_results),
        found.changes,
    )
    n_compared = job.size(found.rules) + job.size(found.items) if job.live else None
    if job.live:
        _note_comparison(job, found, before, after, None if not has_thresholds else search)
        _note_shoppers(job, slots, transactions.names.get("customer"))
    rows = keep_top(changes, keys, request.top, segmented=False)
    return Result(
        "compare",
        "change",
        with_labels(rows, SIDES, transactions.labels, transactions.has_labels),
        leading_columns(transactions.has_labels) + COLUMNS,
        order_by(keys),
        is_sorted=True,
        shows_all=True,
        bound=n_compared,
        why_empty=lambda: (
            "No change: chance, basket size and customers' habits can explain all differences between"
            " the two sides."
            if n_compared
            else "Neither side has a rule or an item in enough baskets to compare."
            + " Lower --min-support, --min-count or --min-confidence." * has_thresholds
        ),
        baskets=baskets,
        tallies={
            change.replace(" ", "_"): bind("count(*) FILTER (WHERE change = $change)", change=change)
            for change in ("stronger", "weaker", "range", *ITEM_CHANGES)
        },
        context={"before": before, "after": after, "top": request.top},
    )


def _compare(job: Job, baskets: Baskets, slots: Slots, search: Search, has_thresholds: bool) -> _Comparison:
    sides, shifts = STEPS.sides(slots), Shifts(baskets, slots)
    asked = STEPS.asked_floor(sides, search)
    # Longer sets at a low count would be a flood.
    support = choose(search.max_length > 2, DEFAULT_MIN_SUPPORT, LOWEST_SUPPORT)
    lowest = choose(has_thresholds, asked, baskets.thresholds(FEWEST_BASKETS, support))
    # Strength on one side must play no part in choosing the tests.
    pooled = replace(search, min_confidence=0.0, min_lift=0.0)
    counts = count_itemsets(job, code_items(baskets, lowest, pooled), pooled)
    bound = most_rules(job, counts, pooled)
    mined = limit_rows(job, find_rules(job, counts, pooled), "rules", search.itemset_limit, bound)
    floor = choose(has_thresholds, asked, STEPS.chosen_floor(mined, lowest, MOST_PAIRS, DEFAULT_MIN_SUPPORT))

    family = STEPS.family(
        mined, floor, alpha=bind("$all * $part", all=search.alpha, part=1 - ITEMS_SHARE), ample=AMPLE_BASKETS
    )
    sets = locate_sets(
        counts.coded, counts.itemsets, slots, family, "key", "antecedent_key", "consequent_key"
    )
    set_octaves = shifts.count_sets(sets)
    rules = _measured(STEPS.counted_rules(family, STEPS.set_sides(set_octaves), sides), search)

    item_cells = shifts.count_items(is_allowed(search.exclude))
    item_family = STEPS.item_family(
        item_cells,
        floor=choose(has_thresholds, asked, baskets.thresholds(FEWEST_BASKETS)),
        alpha=bind("$all * $part", all=search.alpha, part=ITEMS_SHARE),
    )
    items = _measured(constrained(STEPS.counted_items(item_family, sides), search), search)
    item_shifts = shifts.of_items(item_family, item_cells, sides)
    unsold = STEPS.unsold(rules, item_family, item_shifts)
    changes = STEPS.changes(rules, shifts.of_rules(family, sets, set_octaves), unsold, items, item_shifts)
    return _Comparison(sides, floor, rules, items, changes)


def _measured(counted_rows: Relation, search: Search) -> Relation:
    counted_rows = counted_rows.held()
    by_side = with_measures(STEPS.by_side(counted_rows), [*SIDE_MEASURES, "leverage"])
    return STEPS.compared(counted_rows, STEPS.judged(by_side, search))


def _sides(job: Job, lines: Relation, request: CompareRequest) -> tuple[str, str]:
    """The two values as the engine writes them."""
    if job.live:
        values = sorted(
            row["value"] for row in job.rows(STEPS.segment_values(lines, segment_text=SEGMENT_TEXT))
        )
        before = _matching(str(request.before), values, "--before", str(request.by))
        after = _matching(str(request.after), values, "--after", str(request.by))
    else:
        trimmed = (replaced("^ +| +$", "", value) for value in (request.before, request.after))
        before, after = (choose(value == "", BLANK, value) for value in trimmed)
    refuse(before == after, f"--before and --after are both {before!r}. Give two different values.")
    return before, after


def _matching(given: str, values: Sequence[str], option: str, column: str) -> str:
    if given in values:
        return given
    alike = [value for value in values if _loosely(value) == _loosely(given)]
    if len(alike) == 1:
        return alike[0]
    if not values:
        raise LiftsqlError("There are no baskets to compare, after any --filter.")
    near = nearest(given, values) if len(values) > 12 and not given[:1].isdigit() else None
    hint = f"Did you mean {near!r}?" if near else f"It has {listed(values, 12)}."
    raise LiftsqlError(f"{option}: no basket has {column} {given!r}. {hint}")


def _loosely(value: str) -> str:
    """Without case, a float's .0 or a date's midnight."""
    return value.strip().casefold().removesuffix(" 00:00:00").removesuffix(".0") or BLANK


def _note_comparison(job: Job, found: _Comparison, before: str, after: str, asked: Search | None) -> None:
    sides, n_rules, n_items = job.row(found.sides), job.size(found.rules), job.size(found.items)
    job.summary.note(
        f"Compared {counted(n_rules, 'rule')} and {counted(n_items, 'item')} between {before}"
        f" ({counted(sides['n_baskets_before'], 'basket')}) and {after} ({sides['n_baskets_after']:,}).",
        n_compared=n_rules,
        n_items_compared=n_items,
        **sides,
    )
    if asked is None:
        floor = job.row(found.floor)["min_count"]
        job.summary.note(
            f"Chose the floor from the data: on both sides together, a rule needs {floor:,} baskets and an"
            f" item {FEWEST_BASKETS}. --min-count or --min-support sets one for either side.",
            min_count=floor,
        )
    elif asked.min_support:
        job.summary.note(f"On one side, a result needs at least {asked.min_count:,} baskets (--min-count).")


def _note_shoppers(job: Job, slots: Slots, column: str | None) -> None:
    seen = job.row(STEPS.shoppers(slots))
    sizes = (
        f"basket size ({seen['mean_size_before']:.1f} items on average, then {seen['mean_size_after']:.1f})"
    )
    job.summary.note(
        f"Allowed for {sizes} and for {counted(seen['n_customers'], 'customer')} ({column})."
        if seen["n_customers"]
        else f"Allowed for {sizes}. If the same people shop again, name their column with --customer:"
        " their habits can look like changes.",
        **seen,
    )
