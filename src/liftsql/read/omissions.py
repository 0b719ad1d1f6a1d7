"""Leave out returned items and oversized baskets."""

from liftsql.plan.plan import Plan
from liftsql.query.sql import Relation, Sql, raw
from liftsql.wording import counted


def without_returns(plan: Plan, lines: Relation, column: str, *, segmented: bool) -> Relation:
    """`lines` without the items whose net `quantity` in a basket isn't positive."""
    returns = plan.table("lines/returns", rows=lines, activity="Netting returns", **_per_segment(segmented))
    if plan.live:
        n_lines = int(plan.row(plan.sql("SELECT sum(n_lines) AS n FROM $returns"))["n"] or 0)
        if not n_lines:
            return lines
        plan.summary.note(
            f"Left out {counted(n_lines, 'row')} where the item's net {column} in the basket isn't positive.",
            returned_rows=n_lines,
        )
    return plan.view("lines/lines_without_returns", rows=lines, returns=returns, **_per_segment(segmented))


def without_large_baskets(plan: Plan, lines: Relation, most: int | Sql, *, segmented: bool) -> Relation:
    large = plan.table(
        "lines/large_baskets", rows=lines, most=most, activity="Sizing baskets", **_per_segment(segmented)
    )
    if plan.live:
        assert isinstance(most, int)
        if not plan.size(large):
            return lines
        plan.summary.note(
            f"Left out {counted(plan.size(large), 'basket')} of more than {counted(most, 'item')}.",
            large_baskets=plan.size(large),
        )
    return plan.view("lines/lines_without_large_baskets", rows=lines, **_per_segment(segmented))


def _per_segment(segmented: bool) -> dict[str, Sql]:
    """A basket that spans segments is a basket in each."""
    return {
        "and_segment": raw(", segment" if segmented else ""),
        "and_same_segment": raw("AND other.segment IS NOT DISTINCT FROM line.segment" if segmented else ""),
    }
