"""The kernel step by step: only the way that the data calls for, in as many parts as the memory does."""

import math
from collections.abc import Iterator

from liftsql.plan.duckdb_kernel import steps
from liftsql.plan.duckdb_kernel.steps import FOLDER
from liftsql.plan.limits import ESTIMATE_MARGIN, flood
from liftsql.plan.plan import Plan
from liftsql.plan.search import Search
from liftsql.query.sql import Relation, Sql, join, raw

# More pairs than this would fill the buckets, and take too long to wait for before a flood is refused.
PAIRS_PER_ROUND = 400_000_000
# The share of the threshold that an average bucket may hold. Fuller ones let many rare pairs through.
BUCKET_FILL = 0.25
# DuckDB gives each row group of a table one thread.
ROW_GROUP = 122_880
MOST_READERS = 8
# DuckDB can't spill lists while it builds them, so they are built in parts. These sizes are approximate.
BYTES_PER_LINE, BYTES_PER_BASKET, BYTES_PER_PAIR, BYTES_PER_BITMAP = 12, 100, 30, 300
MOST_BYTES_PER_PART = 1_000_000_000
EVERYTHING = raw("true")


class LiveCount:
    def __init__(self, plan: Plan, search: Search) -> None:
        assert isinstance(search.max_length, int) and isinstance(search.itemset_limit, int)
        self.plan, self.max_length, self.limit = plan, search.max_length, search.itemset_limit
        self.shape = plan.row(plan.sql("FROM $shape"))
        self.threads, memory = plan.capacity()
        self.bytes_per_part = min(memory // 3, MOST_BYTES_PER_PART)
        self.n_found = 0
        self.share_done = 0.0
        plan.scope["lowest_count"] = self.shape["lowest_count"]

    def parts(self) -> list[Relation]:
        plan = self.plan
        if self.shape["is_dense"]:
            return [self._grow(steps.dense_bitmaps(plan, EVERYTHING), share=1)]
        stored = self._store_baskets()
        parts = [plan.table(FOLDER + "frequent_singles")]
        plan.size(parts[0])
        if self.max_length > 1:
            pairs = plan.sql("SELECT coalesce(sum(len(ids) * (len(ids) - 1)), 0) / 2e0 AS n FROM $baskets")
            n_pairs = plan.row(pairs)["n"]
            rounds = self._slices("root", n_pairs / PAIRS_PER_ROUND)
            plan.scope["buckets"] = self._buckets(n_pairs / len(rounds))
            for in_round in rounds:
                parts += self._round(in_round, len(rounds))
        plan.release(*stored)
        return parts

    def _store_baskets(self) -> list[Relation]:
        plan = self.plan
        size = self.shape["n_rows"] * BYTES_PER_LINE + self.shape["n_baskets"] * BYTES_PER_BASKET
        stored = [
            plan.table(FOLDER + "baskets", in_part=in_part, activity="Collecting baskets")
            for in_part in self._slices("hash(basket)", size / self.bytes_per_part)
        ]
        is_small = sum(map(plan.size, stored)) < ROW_GROUP * self.threads
        readers = self._slices("rowid", min(self.threads, MOST_READERS) if is_small else 1)
        scans = (
            plan.sql("FROM $part WHERE $mine", part=part, mine=mine) for mine in readers for part in stored
        )
        plan.define("baskets", join(scans, " UNION ALL "))
        return stored

    def _buckets(self, n_pairs: float) -> int:
        """A bucket for each pair if that is few; else so many that most stay well under the threshold."""
        n_items: int = self.shape["n_items"]
        if self.shape["has_few_items"]:
            return n_items * (n_items + 1) // 2 + 1
        wanted = math.ceil(n_pairs / (BUCKET_FILL * self.shape["lowest_count"]))
        return min(max(wanted, 16 * n_items), 2 * steps.MOST_BUCKETS) | 1

    def _round(self, in_round: Sql, n_rounds: int) -> Iterator[Relation]:
        """The itemsets of two or more items whose roots are in this round."""
        plan = self.plan
        likely_pairs = steps.add_likely_pairs(plan, EVERYTHING, in_round)
        with plan.tuned(perfect_ht_threshold=22):
            plan.size(likely_pairs)
        if self.shape["has_few_items"] and (found := self._from_known_pairs(1 / n_rounds)):
            yield found
            return
        if self.max_length == 2:
            steps.add_likely_tails(plan, EVERYTHING, in_round)
            plan.view(FOLDER + "pair_counts")
            yield self._tally(plan.table(FOLDER + "pairs", activity="Counting pairs"), 1 / n_rounds)
        else:
            n_likely = plan.row(plan.sql("SELECT n_likely FROM $pair_filter"))["n_likely"]
            size = n_likely * (BYTES_PER_PAIR + BYTES_PER_BITMAP / self.shape["lowest_count"])
            parts = self._slices(f"root // {n_rounds}", size / self.bytes_per_part)
            for in_part in parts:
                steps.add_likely_tails(plan, EVERYTHING, join([in_round, in_part], " AND "))
                yield self._grow(steps.rooted_bitmaps(plan), 1 / n_rounds / len(parts))
        plan.release(likely_pairs)

    def _from_known_pairs(self, share: float) -> Relation | None:
        """Where each pair had a bucket to itself, the baskets may not need going through again."""
        plan = self.plan
        known_pairs = plan.view(FOLDER + "known_pairs", are_pairs_known=True)
        if self.max_length == 2 and plan.scope["is_constrained"] is False:
            return self._tally(plan.table(FOLDER + "pairs", pair_counts=known_pairs), share)
        plan.scope.update(plan.row(plan.load(FOLDER + "pair_shape")))
        return (
            self._grow(steps.paired_bitmaps(plan, EVERYTHING), share) if plan.scope["has_few_pairs"] else None
        )

    def _grow(self, bitmaps: Relation, share: float) -> Relation:
        """Every itemset that follows from these bitmaps, which hold this share of the search."""
        plan = self.plan
        first_level = steps.add_first_level(plan, plan.sql("FROM $bitmaps", bitmaps=bitmaps))
        levels = steps.levels(plan, steps.QUICK_ITEMSETS)
        if plan.size(levels) == steps.QUICK_ITEMSETS:
            plan.release(levels)
            self._check(plan.row(steps.estimate(plan).sql)["n_itemsets"], share)
            levels = steps.levels(plan, self.limit - self.n_found + 1)
        self._tally(levels, share)
        plan.release(first_level)
        return levels

    def _tally(self, part: Relation, share: float) -> Relation:
        self._check(self.plan.size(part), share)
        self.n_found += self.plan.size(part)
        self.share_done += share
        if self.n_found > self.limit:
            raise flood("itemsets", self.limit)
        return part

    def _check(self, n_more: float, share: float) -> None:
        """The parts are alike, so those done so far foretell the whole."""
        estimate = (self.n_found + n_more) / (self.share_done + share)
        if estimate > ESTIMATE_MARGIN * self.limit:
            raise flood("itemsets", self.limit, estimate)

    def _slices(self, number: str, how_many: float) -> list[Sql]:
        """Conditions that cut rows into at least `how_many` even parts."""
        n = math.ceil(how_many)
        if n <= 1:
            return [EVERYTHING]
        return [
            self.plan.sql("($number) % $n = $part", number=raw(number), n=n, part=part) for part in range(n)
        ]
