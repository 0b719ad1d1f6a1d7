"""The kernel for an engine with bitmaps and recursion, which is DuckDB.

Itemsets grow by intersecting the bitmaps of siblings. The data decides where the first bitmaps come from:

- Dense: one per item, over all baskets. Where those are many, a live job merges the identical ones.
- Sparse: the baskets' pairs are counted in buckets first. If that leaves few pairs, each gets a bitmap over
  all baskets. Otherwise each item gets, for its likely partners, bitmaps over its own baskets only.
"""

from dataclasses import replace

from liftsql.count.bitmaps import folded
from liftsql.count.bitmaps.live import LiveCount
from liftsql.count.bitmaps.steps import STEPS
from liftsql.count.items import Coded
from liftsql.count.search import Search
from liftsql.job import Job
from liftsql.query.sql import Relation, union

__all__ = ["STEPS", "count", "named"]


def count(job: Job, coded: Coded, search: Search) -> Relation:
    """The `counted` of `Counts`."""
    parts = LiveCount(job, coded, search).parts() if job.live else folded.parts(job, coded, search)
    return replace(union("counted", parts), shared=not job.live)


def named(job: Job, counted: Relation, coded: Coded) -> Relation:
    return STEPS.itemsets(counted, coded)
