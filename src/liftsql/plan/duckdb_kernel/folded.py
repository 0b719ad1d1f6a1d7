"""The kernel as part of one statement: every way is there, and the data leaves all but one without rows."""

from liftsql.plan.duckdb_kernel import steps
from liftsql.plan.duckdb_kernel.steps import FOLDER
from liftsql.plan.iterate import union
from liftsql.plan.limits import ESTIMATE_MARGIN, flood
from liftsql.plan.plan import Plan
from liftsql.plan.search import Search
from liftsql.query.sql import Relation, raw

# From this many items on, a basket has enough pairs to repay sorting its tails.
LARGE_BASKET = 32


def parts(plan: Plan, search: Search) -> list[Relation]:
    for figure in ("is_dense", "lowest_count", "has_few_items"):
        plan.scope[figure] = plan.sql("(SELECT $figure FROM $shape)", figure=raw(figure))
    plan.table(FOLDER + "baskets", in_part=plan.sql("NOT $is_dense"))
    found = [plan.view(FOLDER + "frequent_singles")]
    _add_likely_pairs(plan)
    plan.table(FOLDER + "known_pairs", are_pairs_known=plan.scope["has_few_items"])
    bitmaps = [steps.dense_bitmaps(plan, plan.sql("$is_dense"))]
    # A macro's length is known only when it is called, and DuckDB then drops the branch that it rules out.
    is_open = not isinstance(search.max_length, int)
    if is_open or search.max_length == 2:
        found.append(_pairs(plan))
    if is_open or search.max_length not in (1, 2):
        bitmaps += _pair_bitmaps(plan)
    steps.add_first_level(plan, union(bitmaps))
    return found + _levels(plan)


def _add_likely_pairs(plan: Plan) -> None:
    """One statement can't ask for a perfect hash table, so it keeps a plain one in the cache by sorting."""
    tails = {
        name: steps.marked_tails(
            plan, plan.sql(f"$max_length > 1 AND len(ids) {sign} $size", size=LARGE_BASKET)
        )
        for name, sign in (("short_tails", "<"), ("long_tails", ">="))
    }
    steps.count_buckets(plan, plan.view(FOLDER + "tails_by_root", **tails))


def _pairs(plan: Plan) -> Relation:
    are_counted = plan.sql("($has_few_items AND NOT $is_constrained)")
    steps.add_likely_tails(plan, plan.sql("NOT $are_counted", are_counted=are_counted), raw("true"))
    known = plan.define("counted_pairs", plan.sql("FROM $known_pairs WHERE NOT $is_constrained"))
    plan.define("pair_counts", union([known, plan.view(FOLDER + "pair_counts")]))
    return plan.define(
        "pairs", plan.sql("FROM $pairs WHERE $max_length = 2", pairs=plan.view(FOLDER + "pairs"))
    )


def _pair_bitmaps(plan: Plan) -> list[Relation]:
    plan.scope["has_few_pairs"] = plan.sql("(FROM $pair_shape)", pair_shape=plan.table(FOLDER + "pair_shape"))
    paired = steps.paired_bitmaps(plan, plan.sql("$max_length > 2 AND $has_few_pairs"))
    steps.add_likely_tails(plan, plan.sql("$max_length > 2 AND NOT $has_few_pairs"), raw("true"))
    return [paired, steps.rooted_bitmaps(plan)]


def _levels(plan: Plan) -> list[Relation]:
    """A quick search that most jobs finish; else an estimate, and the full search if that allows it."""
    quick = steps.levels(plan, steps.QUICK_ITEMSETS)
    plan.scope["goes_on"] = plan.sql(
        "(SELECT count(*) = $most FROM $quick)", most=steps.QUICK_ITEMSETS, quick=quick
    )
    likely_fits = plan.sql(
        "(SELECT n_itemsets <= $margin * $itemset_limit FROM $estimate)",
        margin=ESTIMATE_MARGIN,
        estimate=steps.estimate(plan),
    )
    plan.require("first_level", likely_fits, flood("itemsets", plan.scope["itemset_limit"]))
    few = plan.define("few", plan.sql("FROM $quick WHERE NOT $goes_on", quick=quick))
    return [few, steps.levels(plan, plan.sql("$itemset_limit + 1"))]
