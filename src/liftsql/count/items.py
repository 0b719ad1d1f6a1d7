"""Number the items that may be frequent, and write the lines with those numbers: all that a kernel reads."""

from dataclasses import dataclass, replace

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
    lines: Relation
    # Under a constraint, the lines and a mark on each basket that a result can come from.
    marked_lines: Relation
    is_constrained: bool = False


def code_items(
    baskets: Baskets, thresholds: Relation, search: Search, spare: Relation | None = None
) -> Coded:
    """`spare` has the `segment_id` and `item` of any items that need no counting."""
    wanted_baskets = _wanted_baskets(baskets, search)
    # Marking takes time, which it doesn't win back where nearly every basket is wanted.
    is_constrained = when(search.is_constrained, lambda: not baskets.are_mostly(wanted_baskets), False)
    item_rows = when(
        is_constrained,
        lambda: basket_steps.STEPS.item_rows(STEPS.wanted_lines(baskets, wanted_baskets), baskets=baskets),
        baskets.item_rows,
    )
    left, right = search.antecedent_in, search.consequent_in
    on_a_side = bind(" AND ($left OR $right)", left=is_among(left), right=is_among(right))
    is_searched = join(
        [is_allowed(search.exclude), choose(left.is_limited & right.is_limited, on_a_side, raw(""))], ""
    )
    needed = item_rows if spare is None else STEPS.needed_items(item_rows, spare)
    items = STEPS.items(needed, thresholds, is_searched)
    lines = STEPS.coded_lines(baskets, items)
    marked = when(is_constrained, lambda: STEPS.marked_lines(lines, baskets, wanted_baskets), lines)
    return Coded(baskets, thresholds, items, lines, marked, is_constrained)


def with_thresholds(coded: Coded, higher: Relation) -> Coded:
    """The same ids and codes, for a search with higher thresholds."""
    items = STEPS.with_thresholds(coded.items, higher)
    lines, marked_lines = (STEPS.frequent_lines(rows, items) for rows in (coded.lines, coded.marked_lines))
    return replace(coded, thresholds=higher, items=items, lines=lines, marked_lines=marked_lines)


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
    items = STEPS.items(item_rows, thresholds, is_searched=True)
    lines = STEPS.coded_lines(baskets, items)
    return Coded(baskets, thresholds, items, lines, lines)


def is_allowed(exclude: ItemList) -> Sql:
    """A condition on the column `item`."""
    return choose(
        length(exclude.keys) > 0, bind("NOT list_contains($ids, item)", ids=exclude.sql), raw("true")
    )
