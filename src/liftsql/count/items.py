"""Number the items that may be frequent, and write the lines with those numbers: all that a kernel reads."""

from dataclasses import dataclass

from liftsql.count import baskets as basket_steps
from liftsql.count.baskets import Baskets
from liftsql.count.search import Search
from liftsql.query.deferred import choose, length, when
from liftsql.query.sql import Relation, Sql, bind, raw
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


def code_items(baskets: Baskets, thresholds: Relation, search: Search) -> Coded:
    antecedent, consequent = search.antecedent, search.consequent
    has_antecedent, has_consequent = length(antecedent.keys) > 0, length(consequent.keys) > 0
    is_constrained = has_antecedent | has_consequent
    both = bind("list_concat($one, $other)", one=antecedent.sql, other=consequent.sql)
    required = choose(has_antecedent, choose(has_consequent, both, antecedent.sql), consequent.sql)
    wanted_baskets = STEPS.wanted_baskets(baskets, required)
    item_rows = when(
        is_constrained,
        lambda: basket_steps.STEPS.item_rows(STEPS.wanted_lines(baskets, wanted_baskets), baskets=baskets),
        baskets.item_rows,
    )
    items = STEPS.items(item_rows, thresholds, is_searched=is_allowed(search.exclude))
    lines = STEPS.coded_lines(baskets, items)
    marked = when(is_constrained, lambda: STEPS.marked_lines(lines, baskets, wanted_baskets), lines)
    return Coded(baskets, thresholds, items, lines, marked, is_constrained)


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
