"""The kernel's steps, as both a live run and a single statement use them."""

import math

from liftsql.plan.plan import Plan
from liftsql.query.sql import Relation, Sql, raw

FOLDER = "itemsets/duckdb/"
# About 2^20: the counters still fit the cache, and take little time to set up.
MOST_BUCKETS = 1_048_573
# Up to this many itemsets, finding them is quicker than estimating them.
QUICK_ITEMSETS = 2_000_000


def start(plan: Plan) -> None:
    segmented, constrained = plan.scope["segmented"], plan.scope["is_constrained"] is not False
    plan.scope.update(
        in_part=True,
        in_scope=True,
        goes_on=True,
        buckets=MOST_BUCKETS,
        per_segment=raw("PARTITION BY segment_id" if segmented else ""),
        # Each column that the recursion carries costs time, so these come along only where they vary.
        carried=raw((", min_count" if segmented else "") + (", mask" if constrained else "")),
    )
    plan.table(FOLDER + "shape", most_buckets=MOST_BUCKETS)


def add_likely_pairs(plan: Plan, in_scope: Sql, in_part: Sql) -> Relation:
    """Define `likely_pairs` and `pair_filter` for these baskets and roots."""
    return count_buckets(plan, marked_tails(plan, in_scope, in_part))


def marked_tails(plan: Plan, in_scope: Sql, in_part: Sql | bool = True) -> Relation:
    # Under a constraint, only pairs that are frequent in the marked baskets can be part of a result.
    marked = plan.sql("$in_scope AND (NOT $is_constrained OR ids[1] = 0)", in_scope=in_scope)
    return plan.view(FOLDER + "tails", in_scope=marked, in_part=in_part)


def count_buckets(plan: Plan, tails: Relation) -> Relation:
    likely_pairs = plan.table(FOLDER + "likely_pairs", tails=tails, activity="Looking for pairs")
    plan.table(FOLDER + "pair_filter")
    return likely_pairs


def add_likely_tails(plan: Plan, in_scope: Sql, in_part: Sql) -> None:
    plan.view(FOLDER + "tails", in_scope=in_scope, in_part=in_part)
    plan.view(FOLDER + "likely_tails")


def dense_bitmaps(plan: Plan, in_scope: Sql) -> Relation:
    return plan.view(FOLDER + "bitmaps", slots=plan.view(FOLDER + "dense_slots", in_scope=in_scope))


def paired_bitmaps(plan: Plan, in_scope: Sql) -> Relation:
    slots = plan.view(FOLDER + "paired_slots", in_scope=in_scope, most_few_items=math.isqrt(2 * MOST_BUCKETS))
    plan.shared(FOLDER + "bitmaps", "item_bitmaps", slots=slots)
    return plan.view(FOLDER + "paired_bitmaps")


def rooted_bitmaps(plan: Plan) -> Relation:
    return plan.view(FOLDER + "bitmaps", slots=plan.view(FOLDER + "rooted_slots"))


def add_first_level(plan: Plan, bitmaps: Sql) -> Relation:
    constrained = plan.scope["is_constrained"] is not False
    least = raw("min_count") if plan.scope["segmented"] else plan.scope["lowest_count"]
    test = "n >= $least" + (
        " AND (NOT $is_constrained OR bit_count(bitmap & mask) >= $least)" if constrained else ""
    )
    plan.scope["is_frequent"] = plan.sql(test, least=least)
    plan.define("bitmaps", bitmaps, shared=constrained)
    return plan.table(FOLDER + "first_level", activity="Building bitmaps")


def levels(plan: Plan, most: int | Sql) -> Relation:
    following = plan.load(FOLDER + "next_level", heads=raw("level"), level=raw("level"))
    return plan.table(FOLDER + "levels", next_level=following, most=most, activity="Growing itemsets")


def estimate(plan: Plan) -> Relation:
    heads = plan.sql("($sample)", sample=plan.load(FOLDER + "sampled_heads", level=raw("level")))
    weighted = plan.sql("$carried, weight")
    following = plan.load(FOLDER + "next_level", heads=heads, level=raw("level"), carried=weighted)
    return plan.table(FOLDER + "estimate", next_level=following)
