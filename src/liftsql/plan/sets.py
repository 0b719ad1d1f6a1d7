"""Find given sets of items in the baskets, for whatever needs more than a set's total count."""

from dataclasses import dataclass

from liftsql.plan.plan import Plan
from liftsql.query.sql import Sql, join, raw


@dataclass(frozen=True)
class Facts:
    """What is to be known about each basket. All but the size are columns of `lines`."""

    size: bool = False
    stratum: bool = False
    customer: bool = False
    value: bool = False


def add_basket_slots(plan: Plan, facts: Facts) -> None:
    """Define `cells` and `basket_slots`. Nothing runs unless a later step reads them."""
    # A basket whose lines disagree takes the first value in text order.
    plan.table(
        "sets/basket_facts",
        basket_size=raw("count(DISTINCT item)" if facts.size else "CAST(1 AS BIGINT)"),
        basket_stratum=raw("min(CAST(stratum AS VARCHAR))" if facts.stratum else "NULL"),
        basket_customer=raw("min(CAST(customer AS VARCHAR))" if facts.customer else "NULL"),
        basket_value=plan.load("value/exact_sum") if facts.value else raw("NULL"),
        activity="Describing baskets",
    )
    plan.table("sets/cells")
    # In one statement Spark numbers the baskets at each use, and must come to the same numbers.
    lane, order = (
        ("(hash(basket) & 255)", "size ASC, basket ASC") if plan.dialect == "spark" else ("0", "size ASC")
    )
    plan.table("sets/basket_slots", lane=raw(lane), order=raw(order))


def locate_sets(plan: Plan, *key_columns: str) -> None:
    """Define `members`, `set_words`, `set_cells` and `occurrences` for these key columns of `rules`.

    The keys must be in `itemsets` (key, ids, length), whose ids are those of `coded_lines`.
    """
    keys: list[Sql] = [plan.sql("SELECT $column FROM $rules AS rule", column=raw(key)) for key in key_columns]
    plan.table("sets/members", keys=join(keys, " UNION ALL "))
    plan.table("sets/item_words", activity="Finding the baskets of each rule")
    plan.shared("sets/set_words")
    plan.table("sets/set_cells")
    plan.view("sets/occurrences")
