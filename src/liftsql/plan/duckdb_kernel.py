"""Order the steps of the tuned kernel in `sql/itemsets/duckdb/`, and cut them to the data and the memory.

Dense data gets one bitmap per item over all baskets. Sparse data gets, for each item, bitmaps of its likely
partners over its own baskets. From there both grow itemsets by intersecting siblings.
"""

import math
from collections.abc import Iterator

from liftsql.plan.iterate import union
from liftsql.plan.limits import flood
from liftsql.plan.plan import Plan
from liftsql.plan.search import Search
from liftsql.query.sql import Sql, Step, join, raw

KERNEL = "itemsets/duckdb/"
# A prime near 2^20: the counters still fit the cache, and take little time to set up.
MOST_BUCKETS = 1_048_573
# Up to this many itemsets, finding them is quicker than estimating them.
QUICK_ITEMSETS = 2_000_000
# An estimate refuses a job only if it is this many times the limit; nearer than that, a count decides.
ESTIMATE_MARGIN = 1.3
PAIRS_PER_ROUND = 400_000_000
ROW_GROUP = 122_880
# DuckDB can't spill lists while it builds them. These are their measured sizes.
BYTES_PER_LINE, BYTES_PER_BASKET, BYTES_PER_PAIR, BYTES_PER_BITMAP = 12, 100, 30, 300
MOST_BYTES_PER_PART = 1_000_000_000


def count(plan: Plan, search: Search) -> None:
    plan.scope.update(in_part=True, in_scope=True, goes_on=True, buckets=MOST_BUCKETS)
    shape = plan.table(KERNEL + "shape")
    parts = _LiveCount(plan, search).parts() if plan.live else _folded_parts(plan, shape)
    plan.define("counted", union(parts), shared=not plan.live)
    plan.shared(KERNEL + "itemsets")


def _folded_parts(plan: Plan, shape: Step) -> list[Step]:
    """Both ways in one statement, where the data leaves one of them without rows."""
    for figure in ("is_dense", "lowest_count"):
        plan.scope[figure] = plan.sql("(SELECT $figure FROM $shape)", figure=raw(figure), shape=shape)
    plan.table(KERNEL + "baskets")
    singles = plan.view(KERNEL + "frequent_singles")
    plan.view(KERNEL + "tails", in_scope=plan.sql("$max_length > 1"))
    _add_pair_filter(plan)
    plan.view(KERNEL + "likely_tails")
    plan.define("slots", union([plan.view(KERNEL + "dense_slots"), plan.view(KERNEL + "rooted_slots")]))
    _add_first_level(plan)
    quick = _levels(plan, QUICK_ITEMSETS)
    plan.scope["goes_on"] = many = plan.sql(
        "(SELECT count(*) = $most FROM $quick)", most=QUICK_ITEMSETS, quick=quick
    )
    likely_fits = plan.sql(
        "(SELECT n_itemsets <= $margin * $itemset_limit FROM $estimate)",
        margin=ESTIMATE_MARGIN,
        estimate=_estimate(plan),
    )
    plan.require("first_level", likely_fits, flood("itemsets", plan.scope["itemset_limit"]))
    full = _levels(plan, plan.sql("$itemset_limit + 1"))
    return [
        singles,
        plan.define("few", plan.sql("FROM $quick WHERE NOT $many", quick=quick, many=many)),
        full,
    ]


class _LiveCount:
    """Runs the kernel in as many parts as the memory calls for, and stops a flood after the first."""

    def __init__(self, plan: Plan, search: Search) -> None:
        assert isinstance(search.max_length, int) and isinstance(search.itemset_limit, int)
        self.plan, self.max_length, self.limit = plan, search.max_length, search.itemset_limit
        self.shape = plan.row(plan.step("shape").sql)
        self.threads, memory = plan.capacity()
        self.bytes_per_part = min(memory // 3, MOST_BYTES_PER_PART)
        self.n_found = 0
        self.share_done = 0.0
        plan.scope.update(is_dense=self.shape["is_dense"], lowest_count=self.shape["lowest_count"] or 1)

    def parts(self) -> list[Step]:
        plan = self.plan
        if self.shape["is_dense"]:
            plan.view(KERNEL + "dense_slots", "slots")
            return [self._grow(share=1)]
        stored = self._store_baskets()
        parts = [plan.table(KERNEL + "frequent_singles")]
        plan.size(parts[0])
        if self.max_length > 1:
            parts += self._longer_itemsets()
        plan.release(*stored)
        return parts

    def _store_baskets(self) -> list[Step]:
        plan = self.plan
        size = self.shape["n_rows"] * BYTES_PER_LINE + self.shape["n_baskets"] * BYTES_PER_BASKET
        stored = [
            plan.table(KERNEL + "baskets", in_part=in_part, activity="Collecting baskets")
            for in_part in _slices(plan, "hash(basket)", size / self.bytes_per_part)
        ]
        n_baskets = sum(map(plan.size, stored))
        # DuckDB gives each row group one thread, so a small table is read as several.
        readers = _slices(plan, "rowid", min(self.threads, 8) if n_baskets < ROW_GROUP * self.threads else 1)
        scans = (
            plan.sql("FROM $part WHERE $mine", part=part, mine=mine) for mine in readers for part in stored
        )
        plan.define("baskets", join(scans, " UNION ALL "))
        return stored

    def _longer_itemsets(self) -> Iterator[Step]:
        plan, n_items = self.plan, self.shape["n_items"]
        plan.scope["buckets"] = min(n_items * (n_items + 1) // 2 + 1, MOST_BUCKETS)
        rounds = _slices(plan, "root", self._pair_count() / PAIRS_PER_ROUND)
        for in_round in rounds:
            tails = plan.define(
                "tails", plan.sql("FROM $all WHERE $mine", all=plan.view(KERNEL + "tails"), mine=in_round)
            )
            pair_filter = _add_pair_filter(plan)
            with plan.tuned(perfect_ht_threshold=21):
                n_likely = plan.row(plan.sql("SELECT n_likely FROM $pair_filter"))["n_likely"] or 0
            size = n_likely * (BYTES_PER_PAIR + BYTES_PER_BITMAP / (self.shape["lowest_count"] or 1))
            parts = _slices(plan, f"root // {len(rounds)}", size / self.bytes_per_part)
            for in_part in parts:
                plan.view(KERNEL + "likely_tails", tails=tails, in_part=in_part)
                share = 1 / len(rounds) / len(parts)
                if self.max_length == 2:
                    yield self._tally(plan.table(KERNEL + "pairs", activity="Counting pairs"), share)
                else:
                    plan.view(KERNEL + "rooted_slots", "slots")
                    yield self._grow(share)
            plan.release(pair_filter)

    def _pair_count(self) -> float:
        """How many pairs the baskets hold, or a bound if that is plainly few."""
        totals = self.plan.scope["totals"]
        assert isinstance(totals, dict)
        bound: float = self.shape["n_rows"] * totals["largest_basket"] / 2
        if bound <= PAIRS_PER_ROUND:
            return bound
        return float(
            self.plan.row(self.plan.sql("SELECT sum(len(ids) * len(ids)) / 2e0 AS n FROM $baskets"))["n"] or 0
        )

    def _grow(self, share: float) -> Step:
        """Every itemset that follows from `slots`, which hold this share of the search."""
        plan = self.plan
        first_level = _add_first_level(plan)
        levels = _levels(plan, QUICK_ITEMSETS)
        if plan.size(levels) == QUICK_ITEMSETS:
            plan.release(levels)
            self._check(plan.row(_estimate(plan).sql)["n_itemsets"], share)
            levels = _levels(plan, self.limit - self.n_found + 1)
        self._tally(levels, share)
        plan.release(first_level)
        return levels

    def _tally(self, part: Step, share: float) -> Step:
        self._check(self.plan.size(part), share)
        self.n_found += self.plan.size(part)
        self.share_done += share
        if self.n_found > self.limit:
            raise flood("itemsets", self.limit)
        return part

    def _check(self, n_more: float, share: float) -> None:
        estimate = (self.n_found + n_more) / (self.share_done + share)
        if estimate > ESTIMATE_MARGIN * self.limit:
            raise flood("itemsets", self.limit, estimate)


def _slices(plan: Plan, number: str, how_many: float) -> list[Sql]:
    """Conditions that cut rows into at least `how_many` even parts."""
    n = math.ceil(how_many)
    if n <= 1:
        return [raw("true")]
    return [plan.sql("($number) % $n = $part", number=raw(number), n=n, part=part) for part in range(n)]


def _add_pair_filter(plan: Plan) -> Step:
    # Under a constraint, only pairs that are frequent in the marked baskets can be part of a result.
    marked = plan.sql("FROM $tails WHERE NOT $is_constrained OR tail[1] = 0")
    return plan.table(
        KERNEL + "pair_filter", tails=plan.define("marked_tails", marked), activity="Looking for pairs"
    )


def _add_first_level(plan: Plan) -> Step:
    plan.define("bitmaps", plan.load(KERNEL + "bitmaps"), shared=plan.scope["is_constrained"] is not False)
    return plan.table(KERNEL + "first_level", activity="Building bitmaps")


def _levels(plan: Plan, most: int | Sql) -> Step:
    following = plan.load(KERNEL + "next_level", heads=raw("level"), level=raw("level"))
    return plan.table(KERNEL + "levels", next_level=following, most=most, activity="Growing itemsets")


def _estimate(plan: Plan) -> Step:
    heads = plan.sql("($sample)", sample=plan.load(KERNEL + "sampled_heads", level=raw("level")))
    return plan.table(
        KERNEL + "estimate", next_level=plan.load(KERNEL + "next_level", heads=heads, level=raw("level"))
    )
