"""The kernel level by level: the way that the data calls for, for as long as anything is frequent."""

import math

from liftsql.count.condensed import extendable
from liftsql.count.limits import ESTIMATE_MARGIN, flood
from liftsql.count.portable.steps import STEPS, Kernel, all_levels
from liftsql.count.search import Search
from liftsql.job import Job
from liftsql.query.sql import Relation, bind, raw

# Joining two words costs about as much as listing this many pairs.
PAIRS_PER_WORD = 3
# So few pairs of words take less time than the sparse way's extra step.
FEW_WORD_PAIRS = 5_000
# Up to this many itemsets or pairs, counting them is quicker than estimating what they lead to.
QUICK_ITEMSETS, QUICK_PAIRS = 500_000, 15_000_000
# At least this share of a level's candidates is expected to be frequent.
LEAST_SHARE = 0.05
PROBED_ROOTS = 16
SAMPLE_SIZE = 100
# Pairs may be counted root by root, if all of a root's tails are sure to fit one list.
BYTES_PER_TAIL, BYTES_PER_ID, LARGEST_LIST = 64, 4, 1_000_000_000


class LiveCount:
    def __init__(self, job: Job, kernel: Kernel, search: Search) -> None:
        self.job, self.kernel, self.max_length, self.limit = (
            job,
            kernel,
            search.max_length,
            search.itemset_limit,
        )
        self.levels = [kernel.singles]
        self.stored = [kernel.lists, kernel.singles]
        self.n_found = 0
        # How many itemsets the last level could have had.
        self.n_candidates = job.size(kernel.singles)
        # An estimate would count the itemsets that a condensing search skips.
        self.search, self.may_flood = search, not search.condenses

    def run(self) -> Relation:
        if self.max_length > 1 and self.job.size(self.levels[0]) > 1:
            self._grow(self._first_words())
        counted = all_levels(self.levels)
        n_itemsets = self.job.size(counted)
        self.job.release(*self.stored)
        if n_itemsets > self.limit:
            raise flood("itemsets", self.limit)
        return counted

    def _first_words(self) -> Relation:
        kernel = self.kernel
        shape = self.job.row(STEPS.shape(kernel))
        if self.may_flood and shape["highest_count"] == 1:
            # Every part of the widest basket is frequent.
            self._check(sum(math.comb(shape["widest"], size + 1) for size in range(self.max_length)))
        word_pairs = math.comb(shape["n_items"], 2) * math.ceil(shape["n_baskets"] / 64)
        if word_pairs <= max(shape["n_pairs"] / PAIRS_PER_WORD, FEW_WORD_PAIRS):
            return kernel.first_words(kernel.singles, STEPS.whole_baskets(kernel))
        self.n_candidates = math.comb(shape["n_items"], 2)
        is_large = self.may_flood and self.max_length > 2 and shape["n_pairs"] > QUICK_PAIRS
        if is_large and self._are_baskets_long(shape):
            self._probe(shape)
        root_bytes = shape["n_baskets"] * BYTES_PER_TAIL + shape["n_lines"] * BYTES_PER_ID
        self.levels.append(kernel.pairs(shape["lowest_count"], by_root=root_bytes < LARGEST_LIST))
        self.stored.append(self.levels[-1])
        return kernel.first_words(self.levels[-1], kernel.tails())

    def _are_baskets_long(self, shape: dict[str, int]) -> bool:
        """Whether the widest basket, and the pairs of an average one, leave room for a flood."""
        return bool(2 ** shape["widest"] > self.limit and shape["n_pairs"] > 200 * shape["n_baskets"])

    def _probe(self, shape: dict[str, int]) -> None:
        """Most floods are so large that a few roots alone pass the limit, which spares counting all pairs."""
        in_scope = raw(f"ids[place] % {math.ceil(shape['n_items'] / PROBED_ROOTS)} = 0")
        pairs = self.kernel.pairs(shape["lowest_count"], in_scope)
        words = self.kernel.first_words(pairs, self.kernel.tails(in_scope))
        self._check(self._descendants(pairs, words, self.max_length - 2))
        self.job.release(pairs, words)

    def _grow(self, words: Relation) -> None:
        # The rows behind the last level, which are at least its itemsets.
        n_rows = self.job.size(self.levels[-1])
        while len(self.levels) < self.max_length and n_rows > 1:
            if math.comb(n_rows, 2) > QUICK_ITEMSETS:
                self._look_ahead(words)
            else:
                self.n_candidates = n_rows
            self.stored.append(words)
            words = self.kernel.next_words(extendable(words, self.levels, self.kernel.coded, self.search))
            self.levels.append(STEPS.level(words))
            n_rows = self.job.size(words)
        self.stored.append(words)

    def _look_ahead(self, words: Relation) -> None:
        level = self.levels[-1]
        outlook = self.job.row(STEPS.outlook(level))
        self.n_found += int(outlook["n_itemsets"])
        if self.n_found > self.limit:
            raise flood("itemsets", self.limit)
        # A flood announces itself: many of a level's candidates are frequent.
        share = max(outlook["n_itemsets"] / max(self.n_candidates, 1), LEAST_SHARE)
        self.n_candidates = outlook["n_candidates"]
        rounds = self.max_length - len(self.levels)
        most = outlook["n_candidates" if rounds == 1 else "most_to_come"]
        if self.n_found + most <= self.limit:
            self.may_flood = False
        elif self.may_flood and self.n_candidates * share > QUICK_ITEMSETS:
            self._check(self.n_found + self._descendants(level, words, rounds))
            self.may_flood = False

    def _descendants(self, level: Relation, words: Relation, rounds: int) -> float:
        """About how many itemsets the next levels have, from following a few down. It stops at a flood."""
        weighted = level.select("SELECT *, 1e0 AS weight FROM $rows AS itemset")
        total, stored = 0.0, []
        for _ in range(rounds):
            sample = STEPS.sample(STEPS.ranked(weighted), size=SAMPLE_SIZE)
            words = self.kernel.next_words(words, STEPS.sampled_words(words, sample))
            stored += [sample, words]
            weighted = STEPS.weighted_children(STEPS.level(words), sample)
            found = self.job.row(bind("SELECT coalesce(sum(weight), 0) AS n FROM $rows AS t", rows=weighted))[
                "n"
            ]
            total += found
            if not found or total > ESTIMATE_MARGIN * self.limit:
                break
        self.job.release(*stored)
        return total

    def _check(self, estimate: float) -> None:
        if estimate > ESTIMATE_MARGIN * self.limit:
            raise flood("itemsets", self.limit, min(estimate, 1e300))
