"""Number the items that may be frequent, and write the lines with those numbers: all that a kernel reads."""

from dataclasses import dataclass, replace
from functools import cached_property

from liftsql.count import baskets as basket_steps
from liftsql.count.baskets import Baskets
from liftsql.count.search import Allowed, Search
from liftsql.query.deferred import choose, isnt, length, when
from liftsql.query.sql import Relation, Sql, bind, join, raw
from liftsql.query.steps import Steps
from liftsql.read.transactions import ItemList

STEPS = Steps("count/items")


@dataclass(frozen=True)
class Coded:
    baskets: Baskets
    # For each segment, the fewest baskets that make an itemset frequent.
    thresholds: Relation
    items: Relation
    # Those that a result can come from, if the search `is_constrained`.
    wanted_baskets: Relation | None = None
    is_constrained: bool = False

    @cached_property
    def lines(self) -> Relation:
        return STEPS.coded_lines(self.baskets, self.items.where("n_rows >= min_count"))

    @cached_property
    def marked_lines(self) -> Relation:
        """The lines, and a mark on each wanted basket."""
        return when(
            self.is_constrained,
            lambda: STEPS.marked_lines(self.lines, self.baskets, self.wanted_baskets),
            self.lines,
        )

    def lines_of(self, some: Relation) -> Relation:
        """The lines of the items whose `id` is in `some`."""
        items = self.items.where("id IN (SELECT id FROM $some AS one)", some=some)
        return STEPS.coded_lines(self.baskets, items)


@dataclass(frozen=True)
class Scope:
    """The baskets and the items that a search looks at, whatever its thresholds."""

    baskets: Baskets
    wanted_baskets: Relation
    is_constrained: bool
    # Each item's lines in the wanted baskets.
    item_rows: Relation

    @classmethod
    def of(cls, baskets: Baskets, search: Search) -> "Scope":
        wanted = _wanted_baskets(baskets, search)
        # Marking takes time, which it doesn't win back where nearly every basket is wanted.
        is_constrained = when(search.is_constrained, lambda: not baskets.are_mostly(wanted), False)
        item_rows = when(
            is_constrained,
            lambda: basket_steps.STEPS.item_rows(STEPS.wanted_lines(baskets, wanted), baskets=baskets),
            baskets.item_rows,
        )
        return cls(baskets, wanted, is_constrained, item_rows)

    @property
    def segments(self) -> Relation:
        """Each `segment_id` with its wanted baskets as `n_baskets`."""
        marked = STEPS.wanted_segments(self.wanted_baskets, self.baskets)
        return choose(self.is_constrained, marked, self.baskets.segments)

    def without(self, spare: Relation) -> "Scope":
        """`spare` has the `segment_id` and `item` of items that need no counting."""
        return replace(self, item_rows=STEPS.needed_items(self.item_rows, spare))

    def coded(self, thresholds: Relation, is_searched: Sql) -> Coded:
        items = STEPS.items(self.item_rows, thresholds, is_searched)
        return Coded(self.baskets, thresholds, items, self.wanted_baskets, self.is_constrained)


def code_items(baskets: Baskets, thresholds: Relation, search: Search) -> Coded:
    """The items that a rule of this search may hold."""
    left, right = search.antecedent_in, search.consequent_in
    on_a_side = bind(" AND ($left OR $right)", left=is_among(left), right=is_among(right))
    tests = [is_allowed(search.exclude), choose(left.is_limited & right.is_limited, on_a_side, raw(""))]
    return Scope.of(baskets, search).coded(thresholds, join(tests, ""))


def with_thresholds(coded: Coded, higher: Relation) -> Coded:
    """The same ids and codes, for a search with higher thresholds."""
    return replace(coded, thresholds=higher, items=STEPS.with_thresholds(coded.items, higher))


def _wanted_baskets(baskets: Baskets, search: Search) -> Relation:
    """Those with every item that a side must hold, and with one that each limited side may hold."""
    sides = ((search.antecedent, search.antecedent_in), (search.consequent, search.consequent_in))
    lines, tests = baskets.lines, []
    for place, (required, allowed) in enumerate(sides):
        is_required, counts = length(required.keys) > 0, raw(f"is_wanted_{place}")
        flag = choose(is_required, bind("list_contains($items, item)", items=required.sql), raw("false"))
        lines = choose(
            allowed.is_limited & isnt(is_required),
            STEPS.with_allowed(lines, allowed=allowed.items, name=counts),
            lines.select("SELECT *, $flag AS $name FROM $rows AS line", flag=flag, name=counts),
        )
        least = choose(
            is_required,
            bind("array_length($items)", items=required.sql),
            bind("$n", n=choose(allowed.is_limited, 1, 0)),
        )
        tests.append(
            bind("count(DISTINCT CASE WHEN $counts THEN item END) >= $least", counts=counts, least=least)
        )
    return STEPS.wanted_baskets(lines, baskets, holds_enough=join(tests, " AND "))


def is_among(allowed: Allowed) -> Sql:
    return bind("item IN (SELECT item FROM $items AS allowed)", items=allowed.items)


def code_every_item(baskets: Baskets, item_rows: Relation) -> Coded:
    """The items of `item_rows`, however rare they are."""
    thresholds = baskets.thresholds(min_count=0)
    return Coded(baskets, thresholds, STEPS.items(item_rows, thresholds, is_searched=True))


def is_allowed(exclude: ItemList) -> Sql:
    """A condition on the column `item`."""
    return choose(
        length(exclude.keys) > 0, bind("NOT list_contains($ids, item)", ids=exclude.sql), raw("true")
    )
