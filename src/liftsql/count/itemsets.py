"""Count the frequent itemsets with the engine's kernel."""

from dataclasses import dataclass, replace
from types import ModuleType

from liftsql.count import bitmaps, hints, portable
from liftsql.count.condensed import condensed
from liftsql.count.items import Coded
from liftsql.count.limits import flood
from liftsql.count.search import Search
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.deferred import when
from liftsql.query.sql import Relation, bind
from liftsql.query.steps import Steps

STEPS = Steps("count/itemsets")
KEY_COLLISION = "Two itemsets drew the same random key, which is very rare. Run the job again."


@dataclass(frozen=True)
class Counts:
    coded: Coded
    # `key`, `ids` and `n`. Every subset of a row is a row too, unless the search condenses.
    counted: Relation
    # Those of the kind sought, with `length` and the sorted `items`.
    itemsets: Relation
    frequent_items: Relation
    # Known to a live job. All lengths added up bound the number of rules with a one-item consequent.
    n_itemsets: int | None = None
    n_members: int | None = None


def count_itemsets(job: Job, coded: Coded, search: Search) -> Counts:
    return checked_counts(job, _kernel(job).count(job, coded, search), coded, search)


def checked_counts(job: Job, counted: Relation, coded: Coded, search: Search) -> Counts:
    kernel = _kernel(job)
    sought = when(search.condenses, lambda: condensed(counted, coded, search.kind), counted)
    census, frequent_items = STEPS.census(counted), STEPS.frequent_items(counted, coded)
    if job.live:
        found = job.row(census)
        if found["n_keys"] != found["n_itemsets"]:
            raise LiftsqlError(KEY_COLLISION)
        itemsets = kernel.named(job, sought, coded)
        return Counts(coded, counted, itemsets, frequent_items, found["n_itemsets"], found["n_members"])
    limit = search.itemset_limit
    fits = bind("(SELECT n_itemsets <= $limit FROM $census AS census)", limit=limit, census=census)
    are_distinct = bind("(SELECT n_keys = n_itemsets FROM $census AS census)", census=census)
    sought = job.require(sought, fits, flood("itemsets", limit))
    sought = job.require(sought, are_distinct, LiftsqlError(KEY_COLLISION))
    return Counts(coded, counted, kernel.named(job, sought, coded), hints.few(job, frequent_items))


def around(job: Job, counts: Counts, longest: int, items: Relation) -> Counts:
    """Enough of the counts for the rules that hold one of these coded items."""
    counted = STEPS.around(counts, longest, items)
    return replace(counts, counted=counted, itemsets=_kernel(job).named(job, counted, counts.coded))


def _kernel(job: Job) -> ModuleType:
    return bitmaps if job.dialect.has_bitmaps else portable


def itemset_rows(counts: Counts, longest: int) -> Relation:
    """The itemsets of up to `longest` items, as users see them."""
    return STEPS.itemset_rows(counts, longest)
