"""The kernel's steps, as both a live run and a single statement use them."""

from liftsql.count.items import Coded
from liftsql.engines.dialect import Dialect
from liftsql.query.deferred import choose
from liftsql.query.sql import Relation, Sql, bind, join, raw
from liftsql.query.steps import Steps

STEPS = Steps("count/portable")
EVERYTHING = raw("true")


class Kernel:
    """Under a constraint, only wanted baskets make an itemset frequent."""

    def __init__(self, dialect: Dialect, coded: Coded) -> None:
        self.dialect, self.coded, is_constrained = dialect, coded, coded.is_constrained
        self.count_wanted = choose(is_constrained, raw("count(*) FILTER (WHERE is_wanted)"), raw("count(*)"))
        self.wanted_bits = choose(is_constrained, raw("bit_count(bits * (word % 2))"), raw("bit_count(bits)"))
        self.lists = STEPS.basket_lists(
            coded,
            is_wanted=choose(is_constrained, raw("ids[1] = 0"), EVERYTHING),
            spread=raw("hash(basket)" if dialect.is_distributed else "0"),
        )
        self.singles = STEPS.singles(coded, kernel=self)

    def tails(self, in_scope: Sql = EVERYTHING) -> Relation:
        return self.dialect.own(STEPS.tails)(in_scope, kernel=self)

    def pairs(self, lowest_count: int | Sql, in_scope: Sql = EVERYTHING, by_root: bool = False) -> Relation:
        """`by_root` allows the dialect its own way, which holds all of a root's tails at once."""
        count = self.dialect.own(STEPS.pair_counts) if by_root else STEPS.pair_counts
        return STEPS.pairs(
            count(tails=self.tails(in_scope), kernel=self, lowest_count=lowest_count), kernel=self
        )

    def first_words(self, siblings: Relation, tails: Relation) -> Relation:
        return STEPS.first_words(STEPS.slots(self.dialect.own(STEPS.lanes)(tails, siblings)), siblings)

    def unfiltered_words(self) -> Relation:
        return STEPS.unfiltered_words(
            STEPS.slots(STEPS.unfiltered_lanes(self.tails())), self.coded, kernel=self
        )

    def next_words(self, words: Relation, heads: Relation | None = None) -> Relation:
        """`heads` are the words of a few itemsets, if only those are to be extended."""
        grow = STEPS.next_words if heads else self.dialect.own(STEPS.next_words)
        return grow(words, heads=heads or words, kernel=self)


def all_levels(levels: list[Relation]) -> Relation:
    parts = (bind("SELECT key, ids, n FROM $level AS itemset", level=level) for level in levels)
    return Relation("counted", join(parts, "\nUNION ALL\n"), stored=True)
