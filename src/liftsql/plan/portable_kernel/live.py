"""The kernel level by level: the way that the data calls for, for as long as anything is frequent."""

import math

from liftsql.plan.limits import ESTIMATE_MARGIN, flood
from liftsql.plan.plan import Plan
from liftsql.plan.portable_kernel import steps
from liftsql.plan.portable_kernel.estimate import descendants
from liftsql.plan.portable_kernel.steps import FOLDER
from liftsql.query.sql import Relation

# Joining two words costs about as much as listing this many pairs.
PAIRS_PER_WORD = 3
# So few pairs of words take less time than the sparse way's extra step.
FEW_WORD_PAIRS = 5_000
# Up to this many itemsets or pairs, counting them is quicker than estimating what they lead to.
QUICK_ITEMSETS, QUICK_PAIRS = 500_000, 15_000_000
# At least this share of a level's candidates is expected to be frequent.
LEAST_SHARE = 0.05
PROBED_ROOTS = 16
# PostgreSQL counts pairs root by root, if all of a root's tails are sure to fit one of its lists.
BYTES_PER_TAIL, BYTES_PER_ID, LARGEST_LIST = 64, 4, 1_000_000_000


class LiveCount:
    def __init__(self, plan: Plan, max_length: int, limit: int) -> None:
        self.plan, self.max_length, self.limit = plan, max_length, limit
        self.levels = [plan.step("singles")]
        self.stored = [plan.step("baskets"), plan.step("singles")]
        self.n_found = 0
        # How many itemsets the last level could have had.
        self.n_candidates = plan.size(self.levels[0])
        self.may_flood = True

    def run(self) -> None:
        plan = self.plan
        if self.max_length > 1 and plan.size(self.levels[0]) > 1:
            self._grow(self._first_words())
        n_itemsets = plan.size(steps.add_counted(plan, self.levels))
        plan.release(*self.stored)
        if n_itemsets > self.limit:
            raise flood("itemsets", self.limit)

    def _first_words(self) -> Relation:
        plan = self.plan
        shape = plan.row(plan.load(FOLDER + "shape"))
        if shape["highest_count"] == 1:
            # Every part of the widest basket is frequent.
            self._check(sum(math.comb(shape["widest"], size + 1) for size in range(self.max_length)))
        word_pairs = math.comb(shape["n_items"], 2) * math.ceil(shape["n_baskets"] / 64)
        if word_pairs <= max(shape["n_pairs"] / PAIRS_PER_WORD, FEW_WORD_PAIRS):
            return steps.first_words(plan, self.levels[0], plan.view(FOLDER + "whole_baskets"))
        self.n_candidates = math.comb(shape["n_items"], 2)
        plan.scope["lowest_count"] = shape["lowest_count"]
        if self.max_length > 2 and shape["n_pairs"] > QUICK_PAIRS and self._are_baskets_long(shape):
            self._probe(shape["n_items"])
        root_bytes = shape["n_baskets"] * BYTES_PER_TAIL + shape["n_lines"] * BYTES_PER_ID
        self.levels.append(
            steps.pairs(plan, by_root=plan.dialect == "postgres" and root_bytes < LARGEST_LIST)
        )
        self.stored.append(self.levels[-1])
        return steps.first_words(plan, self.levels[-1], steps.tails(plan))

    def _are_baskets_long(self, shape: dict[str, int]) -> bool:
        """Whether the widest basket, and the pairs of an average one, leave room for a flood."""
        return bool(2 ** shape["widest"] > self.limit and shape["n_pairs"] > 200 * shape["n_baskets"])

    def _probe(self, n_items: int) -> None:
        """Most floods are so large that a few roots alone pass the limit, which spares counting all pairs."""
        plan = self.plan
        in_scope = plan.sql("ids[place] % $stride = 0", stride=math.ceil(n_items / PROBED_ROOTS))
        pairs = steps.pairs(plan, in_scope)
        words = steps.first_words(plan, pairs, steps.tails(plan, in_scope))
        self._check(descendants(plan, pairs, words, self.max_length - 2, ESTIMATE_MARGIN * self.limit))
        plan.release(pairs, words)

    def _grow(self, words: Relation) -> None:
        plan = self.plan
        # The rows behind the last level, which are at least its itemsets.
        n_rows = plan.size(self.levels[-1])
        while len(self.levels) < self.max_length and n_rows > 1:
            if math.comb(n_rows, 2) > QUICK_ITEMSETS:
                self._look_ahead(words)
            else:
                self.n_candidates = n_rows
            self.stored.append(words)
            words = steps.next_words(plan, words)
            self.levels.append(steps.level(plan, words))
            n_rows = plan.size(words)
        self.stored.append(words)

    def _look_ahead(self, words: Relation) -> None:
        plan, level = self.plan, self.levels[-1]
        outlook = plan.row(plan.load(FOLDER + "outlook", level=level))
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
            self._check(self.n_found + descendants(plan, level, words, rounds, ESTIMATE_MARGIN * self.limit))
            self.may_flood = False

    def _check(self, estimate: float) -> None:
        if estimate > ESTIMATE_MARGIN * self.limit:
            raise flood("itemsets", self.limit, min(estimate, 1e300))
