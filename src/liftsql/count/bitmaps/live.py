"""The kernel step by step: only the way that the data calls for, in as many parts as the memory does."""

import math
from collections.abc import Iterator
from dataclasses import replace

from liftsql.count.bitmaps import steps
from liftsql.count.bitmaps.steps import EVERYTHING, STEPS, Kernel
from liftsql.count.items import Coded
from liftsql.count.limits import ESTIMATE_MARGIN, flood
from liftsql.count.search import Search
from liftsql.job import Job
from liftsql.query.sql import Relation, Sql, bind, join, raw

# A round has this many pairs, or more if the buckets can take them: a flood should be refused early.
PAIRS_PER_ROUND = 400_000_000
# The share of the threshold that an average bucket may hold. Fuller ones let many rare pairs through.
BUCKET_FILL = 0.25
# DuckDB gives each row group of a table one thread.
ROW_GROUP = 122_880
MOST_READERS = 8
# DuckDB can't spill lists while it builds them, so they are built in parts. These sizes are approximate.
BYTES_PER_LINE, BYTES_PER_BASKET, BYTES_PER_PAIR, BYTES_PER_BITMAP = 12, 100, 30, 300
# Each part goes through all baskets again, so a job has only a few unless its memory is short.
MOST_BYTES_PER_PART, FEW_PARTS = 1_000_000_000, 3
# The pairs of this many items have a bucket each. Counting those apart repays itself from this many pairs on.
COMMON_ITEMS, MANY_PAIRS = 1400, 10_000_000
# With this many likely partners to a line, counting them root by root in the cache repays a sort.
LONG_TAILS = 2
# From here on, bitmaps over all baskets are long enough to repay merging the identical ones.
MANY_BASKETS = 50_000


class LiveCount:
    def __init__(self, job: Job, coded: Coded, search: Search) -> None:
        self.job, self.coded, self.max_length, self.limit = (
            job,
            coded,
            search.max_length,
            search.itemset_limit,
        )
        self.figures = steps.shape_of(coded)
        job.size(self.figures)
        self.shape = job.row(bind("FROM $shape", shape=self.figures))
        self.kernel = Kernel(coded, search, self.shape["lowest_count"], steps.MOST_BUCKETS)
        self.threads, self.memory = job.engine.capacity()
        self.singles: Relation | None = None
        self.n_found = 0
        self.share_done = 0.0

    def parts(self) -> list[Relation]:
        if self.shape["is_dense"]:
            return [self._grow(self._dense_bitmaps(), share=1)]
        stored, lists = self._basket_lists()
        self.singles = STEPS.frequent_singles(lists, self.coded).held()
        self.job.size(self.singles)
        parts = [self.singles]
        if self.max_length > 1:
            parts += self._longer_itemsets(lists)
        self.job.release(*stored)
        return parts

    def _dense_bitmaps(self) -> Relation:
        """Many baskets of few items are often identical. One bit can stand for 1, 2, 4... of those."""
        if self.shape["n_baskets"] < MANY_BASKETS or self.coded.baskets.segmented:
            return self.kernel.dense_bitmaps(EVERYTHING)
        merged = STEPS.merged_baskets(self.coded, self.shape["n_items"])
        sizes = {row["plane"]: row["n_bytes"] for row in self.job.rows(STEPS.plane_sizes(merged))}
        planes = range(max(sizes, default=0) + 1)
        ends = [sum(sizes.get(higher, 0) for higher in planes[plane:]) for plane in planes]
        self.kernel = replace(self.kernel, plane_ends=tuple(ends))
        return STEPS.bitmaps(STEPS.merged_slots(merged, [*ends[1:], 0], self.shape["n_items"]), least=1)

    def _longer_itemsets(self, lists: Relation) -> Iterator[Relation]:
        n_pairs = self.job.row(STEPS.pair_total(lists))["n"]
        room = 2 * steps.MOST_BUCKETS * BUCKET_FILL * self.shape["lowest_count"]
        rounds = _slices("root", n_pairs / max(PAIRS_PER_ROUND, room))
        are_pairs_enough = self.max_length == 2 and not self.coded.is_constrained
        sets_common_apart = are_pairs_enough and n_pairs > MANY_PAIRS and not self.shape["has_few_items"]
        self.kernel = replace(self.kernel, buckets=self._buckets(n_pairs / len(rounds)))
        for in_round in rounds:
            rarer = raw(f" AND root > {COMMON_ITEMS}" * sets_common_apart)
            yield from self._round(lists, join([in_round, rarer], ""), len(rounds))
        if sets_common_apart:
            # Their buckets are their counts, so the second pass can leave them out.
            self.kernel = replace(self.kernel, buckets=math.comb(COMMON_ITEMS + 1, 2) + 1)
            likely_pairs, _ = self._likely_pairs(lists, raw(f"root <= {COMMON_ITEMS}"))
            yield self._tally(
                STEPS.pairs(STEPS.known_pairs(likely_pairs, are_pairs_known=True), self.coded).held(), 0
            )

    def _likely_pairs(self, lists: Relation, in_round: Sql) -> tuple[Relation, Relation]:
        likely_pairs, pair_filter = self.kernel.likely_pairs(
            self.kernel.marked_tails(lists, in_part=in_round)
        )
        with self.job.engine.tuned(perfect_ht_threshold=22):
            self.job.size(likely_pairs)
        return likely_pairs, pair_filter

    def _basket_lists(self) -> tuple[list[Relation], Relation]:
        """The stored parts, and all of them as one relation that every thread reads a share of."""
        size = self.shape["n_rows"] * BYTES_PER_LINE + self.shape["n_baskets"] * BYTES_PER_BASKET
        stored = [
            STEPS.basket_lists(self.coded, in_part)
            for in_part in _slices("hash(basket)", self._n_parts(size))
        ]
        is_small = sum(map(self.job.size, stored)) < ROW_GROUP * self.threads
        readers = _slices("rowid", min(self.threads, MOST_READERS) if is_small else 1)
        scans = (bind("FROM $part WHERE $mine", part=part, mine=mine) for mine in readers for part in stored)
        return stored, Relation("basket_lists", join(scans, " UNION ALL "))

    def _n_parts(self, n_bytes: float) -> float:
        return max(min(n_bytes / MOST_BYTES_PER_PART, FEW_PARTS), 3 * n_bytes / self.memory)

    def _buckets(self, n_pairs: float) -> int:
        """A bucket for each pair if that is few; else so many that most stay well under the threshold."""
        n_items: int = self.shape["n_items"]
        if self.shape["has_few_items"]:
            return n_items * (n_items + 1) // 2 + 1
        wanted = math.ceil(n_pairs / (BUCKET_FILL * self.shape["lowest_count"]))
        return min(max(wanted, 16 * n_items), 2 * steps.MOST_BUCKETS) | 1

    def _round(self, lists: Relation, in_round: Sql, n_rounds: int) -> Iterator[Relation]:
        """The itemsets of two or more items whose roots are in this round."""
        job, kernel = self.job, self.kernel
        likely_pairs, pair_filter = self._likely_pairs(lists, in_round)
        if found := self._from_known_pairs(lists, likely_pairs, pair_filter, 1 / n_rounds):
            yield found
            return
        n_likely = job.row(bind("SELECT n_likely FROM $rows", rows=pair_filter))["n_likely"]
        if self.max_length == 2:
            tails = kernel.likely_tails(lists, pair_filter, EVERYTHING, in_round)
            if n_likely > LONG_TAILS * self.shape["n_rows"] / n_rounds:
                tails = tails.select("FROM $rows ORDER BY root ASC")
            pairs = STEPS.pairs(STEPS.pair_counts(tails, kernel), self.coded)
            yield self._tally(pairs.held("Counting pairs"), 1 / n_rounds)
        else:
            size = n_likely * (BYTES_PER_PAIR + BYTES_PER_BITMAP / self.shape["lowest_count"])
            parts = _slices(f"root // {n_rounds}", self._n_parts(size))
            for in_part in parts:
                tails = kernel.likely_tails(
                    lists, pair_filter, EVERYTHING, join([in_round, in_part], " AND ")
                )
                yield self._grow(kernel.rooted_bitmaps(tails), 1 / n_rounds / len(parts), by_blocks=True)
        job.release(likely_pairs)

    def _from_known_pairs(
        self, lists: Relation, likely_pairs: Relation, pair_filter: Relation, share: float
    ) -> Relation | None:
        """Where each pair had a bucket to itself, the baskets may not need going through again."""
        if not self.shape["has_few_items"]:
            return None
        known_pairs = STEPS.known_pairs(likely_pairs, are_pairs_known=True)
        if self.max_length == 2 and not self.coded.is_constrained:
            return self._tally(STEPS.pairs(known_pairs, self.coded).held(), share)
        if self.job.row(STEPS.pair_shape(known_pairs, pair_filter, self.figures))["has_few_pairs"]:
            return self._grow(self.kernel.paired_bitmaps(lists, known_pairs, EVERYTHING), share)
        return None

    def _grow(self, bitmaps: Relation, share: float, by_blocks: bool = False) -> Relation:
        """Every itemset that follows from these bitmaps, which hold this share of the search."""
        job, kernel = self.job, self.kernel
        first_level = kernel.first_level(bitmaps, self.singles)

        def levels_up_to(most: int) -> Relation:
            if kernel.search.condenses or not by_blocks:
                return kernel.levels(first_level, most)
            longer = replace(kernel.levels(kernel.second_level(first_level, most), most), stored=False)
            both = "SELECT key, ids, n FROM $pairs UNION ALL FROM $longer LIMIT $most"
            return Relation("levels", bind(both, pairs=first_level, longer=longer, most=most)).held(
                "Growing itemsets"
            )

        levels = levels_up_to(steps.QUICK_ITEMSETS)
        if job.size(levels) == steps.QUICK_ITEMSETS:
            job.release(levels)
            self._check(job.row(kernel.estimate(first_level))["n_itemsets"], share)
            levels = levels_up_to(self.limit - self.n_found + 1)
        self._tally(levels, share)
        job.release(first_level)
        return levels

    def _tally(self, part: Relation, share: float) -> Relation:
        self._check(self.job.size(part), share)
        self.n_found += self.job.size(part)
        self.share_done += share
        if self.n_found > self.limit:
            raise flood("itemsets", self.limit)
        return part

    def _check(self, n_more: float, share: float) -> None:
        """The parts are alike, so those done so far foretell the whole."""
        estimate = (self.n_found + n_more) / (self.share_done + share)
        if estimate > ESTIMATE_MARGIN * self.limit:
            raise flood("itemsets", self.limit, estimate)


def _slices(number: str, how_many: float) -> list[Sql]:
    """Conditions that cut rows into at least `how_many` even parts."""
    n = math.ceil(how_many)
    return [raw(f"({number}) % {n} = {part}") for part in range(n)] if n > 1 else [EVERYTHING]
