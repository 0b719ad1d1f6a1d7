"""`compare`: the rules that changed between two values of a column. Segment 1 is before, and 2 is after."""

from collections.abc import Sequence

from liftsql.analyses.arranging import BY_SIDES, keep_top, order_by, sort_keys, with_labels
from liftsql.analyses.findings import DEFAULT_MIN_LIFT
from liftsql.analyses.result import Result
from liftsql.analyses.rule_table import leading_columns
from liftsql.analyses.searching import count_frequent, may_flood, rule_search
from liftsql.contingency import COUNTS, SIDES
from liftsql.count.baskets import Baskets
from liftsql.count.given import Given, count_given, in_every_segment
from liftsql.count.limits import limit_rows
from liftsql.count.rules import find_rules, most_rules
from liftsql.count.search import Search
from liftsql.count.sets import Slots, basket_slots
from liftsql.errors import LiftsqlError
from liftsql.formulas import with_measures
from liftsql.job import Job
from liftsql.options.compare import CompareRequest
from liftsql.options.option import as_tuple
from liftsql.query.deferred import choose, refuse, replaced, when
from liftsql.query.sql import Relation, bind, join, raw
from liftsql.query.steps import Steps
from liftsql.read.reader import read_transactions
from liftsql.wording import counted, listed, nearest

STEPS = Steps("analyses/compare")
BLANK = "(blank)"
SEGMENT_TEXT = raw(f"coalesce(CAST(segment AS VARCHAR), '{BLANK}')")
SIDE_MEASURES = ("confidence", "lift", "odds_ratio")
SIDE_COLUMNS = [f"{name}_{side}" for side in ("before", "after") for name in (*COUNTS, *SIDE_MEASURES)]
COLUMNS = ["change", *SIDE_COLUMNS, "p_value", "unsold_item"]
DEFAULT_SORT = ["is_range ASC", "leverage_change DESC", *BY_SIDES]


def run(job: Job, request: CompareRequest) -> Result:
    keys = sort_keys(as_tuple(request.sort), [*SIDES, *COLUMNS]) + DEFAULT_SORT
    transactions = read_transactions(job, request, {"segment": request.by})
    before, after = _sides(job, transactions.lines, request)
    sided_lines = STEPS.sided_lines(transactions.lines, before, after, segment_text=SEGMENT_TEXT)
    baskets = Baskets(job, sided_lines, segmented=True)
    baskets.note_totals()
    search = rule_search(job, request, transactions, request.max_consequent)
    slots = basket_slots(job, baskets, size=True)
    basket_sizes = STEPS.basket_sizes(slots)
    compared, changes = _changes(job, baskets, slots, basket_sizes, search)
    changes = when(
        may_flood(request.top, search.max_results),
        lambda: limit_rows(job, changes, "rules", search.max_results),
        changes,
    )
    n_compared = job.size(compared) if job.live else None
    if n_compared is not None:
        _note_sides(job, baskets, n_compared, before, after)
        if job.rows(bind("SELECT 1 AS one FROM $rows AS rule WHERE NOT is_range LIMIT 1", rows=changes)):
            _note_basket_sizes(job, basket_sizes, before, after)
    rows = keep_top(changes, keys, request.top, segmented=False)
    return Result(
        "compare",
        "changed rule",
        with_labels(rows, SIDES, transactions.labels, transactions.has_labels),
        leading_columns(transactions.has_labels) + COLUMNS,
        order_by(keys),
        is_sorted=True,
        shows_all=True,
        bound=n_compared,
        why_empty=lambda: (
            "No change: the differences between the two sides can all be chance."
            if n_compared
            else "Neither side has a rule to compare. Lower --min-support, --min-count or --min-confidence."
        ),
        baskets=baskets,
        tallies={
            change: bind("count(*) FILTER (WHERE change = $change)", change=change)
            for change in ("stronger", "weaker")
        },
        context={"before": before, "after": after, "top": request.top},
    )


def _changes(
    job: Job, baskets: Baskets, slots: Slots, basket_sizes: Relation, search: Search
) -> tuple[Relation, Relation]:
    """Every rule of either side, and those that changed."""
    paired, recounted = _on_both_sides(job, baskets, slots, search)
    # Half of alpha goes to the odds ratios, and half to the items that one side lacks.
    alpha = bind("($alpha / 2)", alpha=search.alpha)
    compared = STEPS.with_cells(paired, allowances=STEPS.allowances(basket_sizes, search, alpha))
    table_pairs = STEPS.table_pairs(compared)
    tails = STEPS.tails(table_pairs, shifts=STEPS.shifts(table_pairs))
    one_sided_items = STEPS.one_sided_items(items=recounted.counts.coded.items, sets=recounted.sets)
    range_changes = STEPS.range_changes(
        with_measures(one_sided_items, ["fisher_p"]), recounted.named_items, baskets, alpha
    )
    return compared, STEPS.changes(compared, range_changes, tails)


def _on_both_sides(job: Job, baskets: Baskets, slots: Slots, search: Search) -> tuple[Relation, Given]:
    """The rules of either side with their counts on both, and those that one side had to recount."""
    counts = count_frequent(job, baskets, search)
    bound = most_rules(job, counts, search)
    mined = STEPS.mined(
        limit_rows(job, find_rules(job, counts, search), "rules", search.itemset_limit, bound)
    )
    lone = Relation(
        "lone", bind("SELECT antecedent, consequent FROM $rows AS r WHERE NOT is_on_both", rows=mined)
    )
    recounted = count_given(job, in_every_segment(lone, baskets), baskets, slots)
    measures = [*SIDE_MEASURES, "leverage"]
    columns = join(
        raw(f"{alias}.{name} AS {name}_{side}")
        for alias, side in (("earlier", "before"), ("later", "after"))
        for name in (*COUNTS, *measures)
    )
    return STEPS.paired(
        with_measures(STEPS.on_both_sides(recounted.rules, mined), measures), columns
    ), recounted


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


def _note_sides(job: Job, baskets: Baskets, n_compared: int, before: str, after: str) -> None:
    sizes = job.rows(
        bind("SELECT n_baskets FROM $rows AS side ORDER BY segment_id ASC", rows=baskets.segments)
    )
    n_before, n_after = (size["n_baskets"] for size in sizes)
    job.summary.note(
        f"Compared {counted(n_compared, 'rule')} between {before} ({counted(n_before, 'basket')})"
        f" and {after} ({n_after:,}).",
        n_compared=n_compared,
        n_baskets_before=n_before,
        n_baskets_after=n_after,
    )


def _note_basket_sizes(job: Job, basket_sizes: Relation, before: str, after: str) -> None:
    """Warn where a change in basket sizes would move every rule."""
    lifts = [side["size_lift"] for side in job.rows(STEPS.size_lifts(basket_sizes))]
    if max(lifts) >= DEFAULT_MIN_LIFT * min(lifts):
        job.summary.note(
            f"Basket sizes alone give any pair a lift of about {lifts[0]:.1f} in {before}"
            f" and {lifts[1]:.1f} in {after}, which may be behind some changes."
            " --max-basket-size leaves out the biggest baskets.",
            size_lift_before=lifts[0],
            size_lift_after=lifts[1],
        )
