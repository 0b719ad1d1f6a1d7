"""Count the frequent itemsets with the engine's kernel, and pick those of one kind."""

from dataclasses import dataclass, replace

from liftsql.errors import LiftsqlError
from liftsql.plan import duckdb_kernel
from liftsql.plan.baskets import add_items, add_thresholds
from liftsql.plan.limits import flood
from liftsql.plan.plan import Plan
from liftsql.plan.search import Search
from liftsql.query.sql import Sql

KEY_COLLISION = "Two itemsets drew the same random key, which is very rare. Run the job again."


@dataclass(frozen=True)
class Census:
    """What a live plan knows about the itemsets once they are counted."""

    n_itemsets: int
    longest: int
    # Every itemset's length added up, which bounds the rules with a one-item consequent.
    n_members: int


def count_itemsets(plan: Plan, search: Search) -> Census | None:
    """From `items` and `marked_lines`, define `counted`, `itemsets` and `frequent_items`.

    A kernel defines `counted` (key, ids, n), where every subset of a row is a row too, and `itemsets`,
    which adds `length` and the sorted `items`.
    """
    plan.scope.update(max_length=search.max_length, itemset_limit=search.itemset_limit)
    if plan.dialect == "duckdb":
        duckdb_kernel.count(plan, search)
    else:
        from liftsql.plan import portable_kernel

        portable_kernel.count(plan, search)
    census = plan.table("itemsets/census")
    collision = LiftsqlError(KEY_COLLISION)
    found = None
    if plan.live:
        row = plan.row(census.sql)
        if row.pop("n_keys") != row["n_itemsets"]:
            raise collision
        found = Census(**row)
    else:
        fits = plan.sql("(SELECT n_itemsets <= $itemset_limit FROM $census AS census)")
        plan.require("itemsets", fits, flood("itemsets", search.itemset_limit))
        plan.require("itemsets", plan.sql("(SELECT n_keys = n_itemsets FROM $census AS census)"), collision)
    plan.shared("itemsets/frequent_items")
    if plan.dialect == "duckdb" and not plan.live:
        plan.shared("itemsets/duckdb/known_to_be_few", "frequent_items", rows=plan.step("frequent_items"))
    return found


def add_itemset_rows(plan: Plan, search: Search, kind: str | Sql = "all") -> Census | None:
    """Define `itemset_rows`: the frequent, closed or maximal itemsets."""
    # A superset just past --max-length still keeps an itemset from being closed or maximal.
    if isinstance(kind, str) and isinstance(search.max_length, int):
        searched: int | Sql = search.max_length + (kind != "all")
    else:
        searched = plan.sql("($shown + ($kind <> 'all')::INTEGER)", shown=search.max_length, kind=kind)
    add_thresholds(plan, search)
    add_items(plan, search)
    census = count_itemsets(plan, replace(search, max_length=searched))
    if kind != "all":
        plan.view("itemsets/absorbed")
        plan.view("itemsets/unabsorbed", "itemsets", kind=kind)
    plan.view("itemsets/itemset_rows", longest_shown=search.max_length)
    return census
