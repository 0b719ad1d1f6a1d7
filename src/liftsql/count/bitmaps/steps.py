"""The kernel's steps, as both a live run and a single statement use them."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from liftsql.count.condensed import LEAST_IMPLIED
from liftsql.count.items import Coded
from liftsql.count.search import Search
from liftsql.query.deferred import choose
from liftsql.query.sql import Relation, Sql, bind, join, raw
from liftsql.query.steps import Steps

STEPS = Steps("count/bitmaps")
# About 2^20: the counters still fit the cache, and take little time to set up.
MOST_BUCKETS = 1_048_573
# Up to this many itemsets, finding them is quicker than estimating them.
QUICK_ITEMSETS = 2_000_000
EVERYTHING = raw("true")


def shape_of(coded: Coded) -> Relation:
    return STEPS.shape(coded, most_buckets=MOST_BUCKETS)


@dataclass(frozen=True)
class Kernel:
    """`in_scope` picks baskets and `in_part` picks roots. Both are conditions."""

    coded: Coded
    search: Search
    # The least count of any segment.
    lowest_count: int | Sql
    buckets: int
    # Where identical baskets are merged, the byte at which each plane ends. A bitmap begins with the highest.
    plane_ends: tuple[int, ...] = ()

    @cached_property
    def n_baskets(self) -> Sql:
        return self._n_baskets("bitmap")

    def _n_baskets(self, bitmap: str) -> Sql:
        """A bit of plane p lies in p of these beginnings, and so counts 1 + (1 + 2 + ...) = 2^p times."""
        ends = enumerate(self.plane_ends[1:])
        more = "".join(f" + {2**p} * bit_count((({bitmap})::BLOB)[:{end}]::BIT)" for p, end in ends)
        return raw(f"bit_count({bitmap}){more}")

    @property
    def _carries_least(self) -> bool:
        """Within one statement the least count is a subquery, and a join to that would copy each bitmap."""
        return isinstance(self.lowest_count, Sql) or self.coded.baskets.segmented

    @cached_property
    def carried(self) -> Sql:
        """Each column that the recursion carries costs time, so these come along only where they must."""
        least = choose(self._carries_least, raw(", min_count"), raw(""))
        return join([least, choose(self.coded.is_constrained, raw(", mask"), raw(""))], "")

    @cached_property
    def is_frequent(self) -> Sql:
        least = choose(self._carries_least, raw("min_count"), bind("$n", n=self.lowest_count))
        in_marked = bind(" AND $n >= $least", n=self._n_baskets("bitmap & mask"), least=least)
        return bind(
            "n >= $least$more", least=least, more=choose(self.coded.is_constrained, in_marked, raw(""))
        )

    @cached_property
    def extendable(self) -> Sql:
        """The rows of the recursion's last round that the next one extends."""
        return choose(self.search.condenses, STEPS.extendable(least=LEAST_IMPLIED).sql, raw("level"))

    def marked_tails(
        self, lists: Relation, in_scope: Sql = EVERYTHING, in_part: Sql = EVERYTHING
    ) -> Relation:
        # Under a constraint, only pairs that are frequent in the marked baskets can be part of a result.
        marked = choose(self.coded.is_constrained, raw(" AND ids[1] = 0"), raw(""))
        return STEPS.tails(lists, in_part, in_scope=join([in_scope, marked], ""), kernel=self)

    def likely_pairs(self, tails: Relation) -> tuple[Relation, Relation]:
        """The buckets that may hold a frequent pair, and the one row that filters pairs by them."""
        likely_pairs = STEPS.likely_pairs(tails, kernel=self)
        return likely_pairs, STEPS.pair_filter(likely_pairs, kernel=self)

    def likely_tails(self, lists: Relation, pair_filter: Relation, in_scope: Sql, in_part: Sql) -> Relation:
        tails = STEPS.tails(STEPS.with_filter(lists, pair_filter), in_part, in_scope, kernel=self)
        return STEPS.likely_tails(tails, kernel=self)

    def dense_bitmaps(self, in_scope: Sql) -> Relation:
        per_segment = choose(self.coded.baskets.segmented, raw("PARTITION BY segment_id"), raw(""))
        return STEPS.bitmaps(STEPS.dense_slots(self.coded, per_segment, in_scope), self.lowest_count)

    def paired_bitmaps(self, lists: Relation, known_pairs: Relation, in_scope: Sql) -> Relation:
        slots = STEPS.paired_slots(lists, known_pairs, in_scope, most_few_items=math.isqrt(2 * MOST_BUCKETS))
        item_bitmaps = replace(STEPS.bitmaps(slots, self.lowest_count), shared=True)
        return STEPS.paired_bitmaps(known_pairs, item_bitmaps)

    def rooted_bitmaps(self, likely_tails: Relation) -> Relation:
        return STEPS.bitmaps(STEPS.rooted_slots(likely_tails), self.lowest_count)

    def first_level(self, bitmaps: Relation, singles: Relation | None) -> Relation:
        """`singles` are the frequent items, unless the bitmaps are theirs."""
        is_implied = raw("false")
        if singles is not None:
            as_root = bind("(parent, n) IN (SELECT (key, n) FROM $singles)", singles=singles)
            is_implied = choose(self.search.condenses, as_root, is_implied)
        bitmaps = choose(self.coded.is_constrained, replace(bitmaps, shared=True), bitmaps)
        return STEPS.first_level(bitmaps, self.coded, is_implied, kernel=self)

    def levels(self, first_level: Relation, most: int, goes_on: Sql = EVERYTHING) -> Relation:
        return STEPS.levels(first_level, goes_on, self._next_level(self.extendable, self.carried), most)

    def second_level(self, first_level: Relation, most: int) -> Relation:
        """The first round of `levels`, by a way that is quicker where most siblings are rare together."""
        in_blocks = STEPS.in_blocks(first_level)
        heads, in_block = STEPS.promising_heads(in_blocks, kernel=self), raw("AND other.block = head.block")
        level = STEPS.next_level(heads, in_blocks, in_block, self.carried, kernel=self)
        return level.select("FROM $rows LIMIT $most", most=most)

    def _next_level(self, heads: Sql, carried: Sql) -> Sql:
        return STEPS.next_level(heads, self.extendable, raw(""), carried, kernel=self).sql

    def estimate(self, first_level: Relation, goes_on: Sql = EVERYTHING) -> Relation:
        heads = bind("($sample)", sample=STEPS.sampled_heads(kernel=self).sql)
        next_level = self._next_level(heads, join([self.carried, raw(", weight")], ""))
        return STEPS.estimate(first_level, goes_on, next_level)
