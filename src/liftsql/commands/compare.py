"""`compare`: the rules that changed between two values of a column."""

from collections.abc import Sequence

from liftsql.commands.lines import add_lines
from liftsql.commands.searching import search_for
from liftsql.contingency import SIDES
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.compare import CompareRequest
from liftsql.options.option import as_tuple
from liftsql.plan.baskets import add_baskets
from liftsql.plan.comparison import SIDE_COLUMNS, add_changes
from liftsql.plan.findings import DEFAULT_MIN_LIFT
from liftsql.plan.limits import limit_rows
from liftsql.plan.plan import Plan
from liftsql.plan.presenting import SortKey, arrange, parse_sort
from liftsql.query.sql import raw
from liftsql.result import Result
from liftsql.wording import counted, listed, nearest

BLANK = "(blank)"
SEGMENT_TEXT = raw(f"coalesce(CAST(segment AS VARCHAR), '{BLANK}')")
COLUMNS = ("change", *SIDE_COLUMNS, "p_value", "unsold_item")
DEFAULT_SORT = (SortKey("is_range"), SortKey("leverage_change", descending=True), *map(SortKey, SIDES))


def run(job: Job, request: CompareRequest) -> Result:
    assert request.by is not None
    plan = job.plan
    sort = parse_sort(as_tuple(request.sort), [*SIDES, *COLUMNS])
    lines = add_lines(job, request, {"segment": request.by})
    before, after = _sides(plan, request)
    plan.view("compare/sided_lines", "lines", segment_text=SEGMENT_TEXT, before=before, after=after)
    add_baskets(plan, segmented=True)
    search = search_for(job, request, lines)
    add_changes(plan, search)
    if request.top is None or request.top > request.max_results:
        limit_rows(plan, "changes", "rules", search.max_results, None)
    n_compared = _note_sides(plan, before, after) if plan.live else None
    if plan.live:
        _note_basket_sizes(plan, before, after)

    # The result is one table, with a row for both sides.
    plan.scope["segmented"] = False
    labelled = SIDES if lines.has_labels else ()
    rows, order = arrange(plan, plan.step("changes"), [*sort, *DEFAULT_SORT], request.top, labelled)
    return Result(
        "compare",
        "changed rule",
        rows,
        {name: name for name in (*SIDES, *(f"{side}_label" for side in labelled), *COLUMNS)},
        order,
        is_sorted=True,
        shows_all=True,
        bound=n_compared,
        why_empty=lambda: (
            "No change: the differences between the two sides can all be chance."
            if n_compared
            else "Neither side has a rule to compare. Lower --min-support, --min-count or --min-confidence."
        ),
        tallies={
            change: plan.sql("count(*) FILTER (WHERE change = $change)", change=change)
            for change in ("stronger", "weaker")
        },
        context={"before": before, "after": after, "top": request.top},
    )


def _sides(plan: Plan, request: CompareRequest) -> tuple[str, str]:
    """The two values as the engine writes them."""
    before, after = (str(value).strip() or BLANK for value in (request.before, request.after))
    if plan.live:
        values = sorted(
            row["value"] for row in plan.rows(plan.load("compare/values", segment_text=SEGMENT_TEXT))
        )
        before = _matching(str(request.before), values, "--before", str(request.by))
        after = _matching(str(request.after), values, "--after", str(request.by))
    if before == after:
        raise LiftsqlError(f"--before and --after are both {before!r}. Give two different values.")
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


def _note_sides(plan: Plan, before: str, after: str) -> int:
    """Return the number of rules compared."""
    sizes = plan.rows(plan.sql("SELECT n_baskets FROM $segments AS segment ORDER BY segment_id ASC"))
    n_before, n_after = (size["n_baskets"] for size in sizes)
    n_compared = plan.size(plan.step("compared"))
    plan.summary.note(
        f"Compared {counted(n_compared, 'rule')} between {before} ({counted(n_before, 'basket')})"
        f" and {after} ({n_after:,}).",
        n_compared=n_compared,
        n_baskets_before=n_before,
        n_baskets_after=n_after,
    )
    return n_compared


def _note_basket_sizes(plan: Plan, before: str, after: str) -> None:
    """Warn where a change in basket sizes would move every rule."""
    if not plan.rows(plan.sql("SELECT 1 AS one FROM $changes AS rule WHERE NOT is_range LIMIT 1")):
        return
    lifts = [side["size_lift"] for side in plan.rows(plan.load("compare/size_lifts"))]
    if max(lifts) >= DEFAULT_MIN_LIFT * min(lifts):
        plan.summary.note(
            f"Basket sizes alone give any pair a lift of about {lifts[0]:.1f} in {before}"
            f" and {lifts[1]:.1f} in {after}, which may be behind some changes."
            " --max-basket-size leaves out the biggest baskets.",
            size_lift_before=lifts[0],
            size_lift_after=lifts[1],
        )
