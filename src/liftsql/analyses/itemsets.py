"""`itemsets`: the frequent, closed or maximal itemsets."""

from dataclasses import replace

from liftsql.analyses.arranging import arrange, sort_keys, with_labels
from liftsql.analyses.empty_results import why_no_itemsets
from liftsql.analyses.result import Result
from liftsql.analyses.searching import count_frequent, itemset_search, may_flood, read_baskets
from liftsql.analyses.tracked.opening import open_slice
from liftsql.count.itemsets import itemset_rows
from liftsql.count.limits import limit_rows
from liftsql.job import Job
from liftsql.options.mining import ItemsetsRequest
from liftsql.options.option import as_tuple
from liftsql.query.deferred import choose, given, when

COUNT_COLUMNS = ["length", "n", "support"]
DEFAULT_SORT = ["n DESC", "length ASC", "items ASC"]


def run(job: Job, request: ItemsetsRequest) -> Result:
    sort = sort_keys(as_tuple(request.sort), ["items", *COUNT_COLUMNS])
    if tracked := open_slice(job, request):
        request, transactions, baskets = tracked.request, tracked.transactions, tracked.dataset.baskets
    else:
        transactions, baskets = read_baskets(job, request, {"segment": request.by})
    search = itemset_search(job, request, transactions)
    # A superset just past --max-length still keeps an itemset from being closed or maximal.
    searched = search.max_length + choose(request.kind == "all", 0, 1)
    wider = replace(search, max_length=searched, kind=request.kind)
    counts = tracked.count(search) if tracked else count_frequent(job, baskets, wider)
    found = itemset_rows(counts, search.max_length)
    itemsets = when(
        may_flood(request.top, search.max_results),
        lambda: limit_rows(job, found, "itemsets", search.max_results, counts.n_itemsets),
        found,
    )
    rows, order = arrange(itemsets, sort + DEFAULT_SORT, request.top, baskets)
    return Result(
        "itemsets",
        "itemset",
        with_labels(rows, ["items"], transactions.labels, transactions.has_labels),
        choose(transactions.has_labels, ["items", "items_label"], ["items"]) + COUNT_COLUMNS,
        order,
        segment_names=transactions.segment_names,
        is_sorted=given(request.sort) | given(request.top),
        shows_all=given(request.top),
        bound=counts.n_itemsets,
        counted_in=itemsets,
        why_empty=tracked.why_empty if tracked else lambda: why_no_itemsets(job, counts.coded, search),
        baskets=baskets,
    )
