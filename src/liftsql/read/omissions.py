"""Leave out returned items and oversized baskets. In a macro, the arguments are deferred."""

from liftsql.job import Job
from liftsql.query.deferred import choose
from liftsql.query.sql import Relation, Sql, bind, raw
from liftsql.query.steps import Steps
from liftsql.wording import counted

STEPS = Steps("read/omissions")


def counted_lines(lines: Relation) -> Relation:
    """The lines that make their basket count."""
    return STEPS.counted_lines(lines)


def without_returns(job: Job, lines: Relation, column: str, *, segmented: bool) -> Relation:
    """`lines` without the items whose net `quantity` in a basket isn't positive."""
    and_segment, and_same_segment = _per_segment(segmented)
    returns = STEPS.returns(lines, and_segment)
    if job.live:
        n_lines = int(job.row(bind("SELECT sum(n_lines) AS n FROM $returns", returns=returns))["n"] or 0)
        if not n_lines:
            return lines
        job.summary.note(
            f"Left out {counted(n_lines, 'row')} where the item's net {column} in the basket isn't positive.",
            returned_rows=n_lines,
        )
    return STEPS.lines_without_returns(lines, returns, and_same_segment)


def without_large_baskets(job: Job, lines: Relation, most: int, *, segmented: bool) -> Relation:
    and_segment, and_same_segment = _per_segment(segmented)
    large = STEPS.large_baskets(lines, and_segment, most)
    if job.live:
        if not (n_large := job.size(large)):
            return lines
        job.summary.note(
            f"Left out {counted(n_large, 'basket')} of more than {counted(most, 'item')}.",
            large_baskets=n_large,
        )
    return STEPS.lines_without_large_baskets(lines, large, and_same_segment)


def _per_segment(segmented: bool) -> tuple[Sql, Sql]:
    """A basket that spans segments is a basket in each."""
    in_segments = raw(", segment"), raw("AND other.segment IS NOT DISTINCT FROM line.segment")
    return choose(segmented, in_segments, (raw(""), raw("")))
