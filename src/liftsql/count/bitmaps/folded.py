"""The kernel as part of one statement: every way is there, and the data leaves all but one without rows."""

from liftsql.count.bitmaps import steps
from liftsql.count.bitmaps.steps import EVERYTHING, STEPS, Kernel
from liftsql.count.items import Coded
from liftsql.count.limits import ESTIMATE_MARGIN, flood
from liftsql.count.search import Search
from liftsql.job import Job
from liftsql.query.deferred import choose, when
from liftsql.query.sql import Relation, Sql, bind, raw, union

# From this many items on, a basket has enough pairs to repay sorting its tails.
LARGE_BASKET = 32


def parts(job: Job, coded: Coded, search: Search) -> list[Relation]:
    shape = steps.shape_of(coded)
    is_dense, has_few_items = _figure(shape, "is_dense"), _figure(shape, "has_few_items")
    kernel = Kernel(coded, search, _figure(shape, "lowest_count"), steps.MOST_BUCKETS)
    lists = STEPS.basket_lists(coded, in_part=_unless(is_dense))
    likely_pairs, pair_filter = _likely_pairs(kernel, lists)
    known_pairs = STEPS.known_pairs(likely_pairs, are_pairs_known=has_few_items).held()

    def with_pairs() -> Relation:
        are_counted = choose(coded.is_constrained, raw("false"), has_few_items)
        likely_tails = kernel.likely_tails(lists, pair_filter, _unless(are_counted), EVERYTHING)
        counts = [known_pairs.where("$known", known=are_counted), STEPS.pair_counts(likely_tails, kernel)]
        return union("found", [singles, STEPS.pairs(union("pair_counts", counts), coded)])

    def with_pair_bitmaps() -> Relation:
        has_few_pairs = _figure(STEPS.pair_shape(known_pairs, pair_filter, shape), "has_few_pairs")
        likely_tails = kernel.likely_tails(lists, pair_filter, _unless(has_few_pairs), EVERYTHING)
        paired = kernel.paired_bitmaps(lists, known_pairs, has_few_pairs)
        return union("bitmaps", [dense, paired, kernel.rooted_bitmaps(likely_tails)])

    singles, dense = STEPS.frequent_singles(lists, coded), kernel.dense_bitmaps(is_dense)
    first_level = kernel.first_level(when(search.max_length > 2, with_pair_bitmaps, dense), singles)
    return [when(search.max_length == 2, with_pairs, singles), *_levels(job, kernel, first_level)]


def _likely_pairs(kernel: Kernel, lists: Relation) -> tuple[Relation, Relation]:
    """One statement can't ask for a perfect hash table, so it keeps a plain one in the cache by sorting."""
    short_tails, long_tails = (
        kernel.marked_tails(lists, raw(f"len(ids) {sign} {LARGE_BASKET}")) for sign in ("<", ">=")
    )
    return kernel.likely_pairs(STEPS.tails_by_root(short_tails, long_tails))


def _levels(job: Job, kernel: Kernel, first_level: Relation) -> list[Relation]:
    """A quick search that most jobs finish; else an estimate, and the full search if that allows it."""
    limit = kernel.search.itemset_limit
    quick = kernel.levels(first_level, steps.QUICK_ITEMSETS)
    goes_on = _figure(quick, f"count(*) = {steps.QUICK_ITEMSETS}")
    estimate = _figure(kernel.estimate(first_level, goes_on), "n_itemsets")
    likely_fits = bind(
        "$estimate <= $margin * $limit", estimate=estimate, margin=ESTIMATE_MARGIN, limit=limit
    )
    allowed = job.require(first_level, likely_fits, flood("itemsets", limit))
    return [quick.where("NOT $goes_on", goes_on=goes_on), kernel.levels(allowed, limit + 1, goes_on)]


def _figure(rows: Relation, figure: str) -> Sql:
    return bind("(SELECT $figure FROM $rows)", figure=raw(figure), rows=rows)


def _unless(condition: Sql) -> Sql:
    return bind("NOT $condition", condition=condition)
