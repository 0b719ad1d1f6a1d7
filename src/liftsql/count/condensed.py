"""Closed and maximal itemsets, from a search that doesn't list every frequent one.

An item is *implied* by an itemset if it is in all of that itemset's baskets. Adding such items changes no
count, so k of them stand for 2^k itemsets. Where an itemset implies several, a kernel lists them once and
extends none of them. The steps here put them back, and then drop each itemset that a larger one absorbs.
"""

from liftsql.count.items import Coded
from liftsql.count.search import Search
from liftsql.query.deferred import choose
from liftsql.query.sql import Relation, bind, join
from liftsql.query.steps import Steps

STEPS = Steps("count/condensed")
# With fewer implied items, listing their combinations is cheaper than testing what contains what.
LEAST_IMPLIED = 4


def extendable(rows: Relation, levels: list[Relation], coded: Coded, search: Search) -> Relation:
    """For a kernel that goes level by level: the rows, by `key`, of the last level's itemsets to extend."""
    if len(levels) < 2:
        return rows
    parts = (bind("SELECT key, ids, n FROM $level AS itemset", level=level) for level in levels[-2:])
    implied = STEPS.implied(Relation("levels", join(parts, " UNION ALL ")), coded, least=LEAST_IMPLIED)
    return choose(search.condenses, STEPS.except_for(rows, implied), rows)


def condensed(counted: Relation, coded: Coded, kind: str) -> Relation:
    """The `key`, `ids` and `n` of the closed or the maximal itemsets."""
    implied = STEPS.implied(counted, coded, least=LEAST_IMPLIED)
    whole = STEPS.whole_itemsets(counted, implied, STEPS.inherited(counted, implied))
    unabsorbed = STEPS.unabsorbed(whole, STEPS.absorbed(whole, coded), is_closed=kind == "closed")
    contained = STEPS.contained(unabsorbed, STEPS.signatures(unabsorbed, is_closed=kind == "closed"))
    return STEPS.except_for(unabsorbed.where("is_candidate"), contained)
