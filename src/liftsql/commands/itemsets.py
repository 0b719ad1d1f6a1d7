"""`itemsets`: the frequent, closed or maximal itemsets."""

from collections.abc import Callable, Sequence

from liftsql.commands.emptiness import why_no_itemsets
from liftsql.commands.searching import read_baskets, search_for
from liftsql.job import Job
from liftsql.options.mining import ItemsetsRequest
from liftsql.options.option import as_tuple
from liftsql.plan.itemsets import add_itemset_rows
from liftsql.plan.limits import limit_rows
from liftsql.plan.plan import Plan
from liftsql.plan.presenting import SortKey, arrange, named_columns, parse_sort
from liftsql.query.sql import Sql
from liftsql.result import Result

COLUMNS = ("items", "length", "n", "support")
DEFAULT_SORT = (SortKey("n", descending=True), SortKey("length"), SortKey("items"))


def run(job: Job, request: ItemsetsRequest) -> Result:
    plan = job.plan
    sort = parse_sort(as_tuple(request.sort), COLUMNS)
    lines = read_baskets(job, request, {"segment": request.by})
    search = search_for(job, request, lines, shortest=1)
    census = add_itemset_rows(plan, search, request.kind)
    bound = census.n_itemsets if census else None
    if request.top is None or request.top > request.max_results:
        limit_rows(plan, "itemset_rows", "itemsets", search.max_results, bound)
    return itemset_result(
        plan,
        sort=sort,
        top=request.top,
        has_labels=lines.has_labels,
        segment_name=lines.names.get("segment"),
        bound=bound,
        why_empty=lambda: why_no_itemsets(plan, search),
    )


def itemset_result(
    plan: Plan,
    *,
    sort: Sequence[SortKey] = (),
    top: int | Sql | None = None,
    has_labels: bool = False,
    segment_name: str | None = None,
    bound: int | None = None,
    why_empty: Callable[[], str] | None = None,
) -> Result:
    labelled = ["items"] if has_labels else []
    rows, order = arrange(plan, plan.step("itemset_rows"), [*sort, *DEFAULT_SORT], top, labelled)
    columns = [COLUMNS[0], *(f"{name}_label" for name in labelled), *COLUMNS[1:]]
    return Result(
        "itemsets",
        "itemset",
        rows,
        named_columns(columns, segment_name),
        order,
        is_sorted=bool(sort) or top is not None,
        shows_all=top is not None,
        bound=bound,
        why_empty=why_empty,
    )
