"""The tuned kernel: the order of the steps in `sql/itemsets/duckdb/`.

Itemsets grow by intersecting the bitmaps of siblings. The data decides where the first bitmaps come from:

- Dense: one per item, over all baskets.
- Sparse: the baskets' pairs are counted in buckets first. If that leaves few pairs, each gets a bitmap over
  all baskets. Otherwise each item gets, for its likely partners, bitmaps over its own baskets only.
"""

from liftsql.plan.duckdb_kernel import folded, steps
from liftsql.plan.duckdb_kernel.live import LiveCount
from liftsql.plan.iterate import union
from liftsql.plan.plan import Plan
from liftsql.plan.search import Search


def count(plan: Plan, search: Search) -> None:
    steps.start(plan)
    parts = LiveCount(plan, search).parts() if plan.live else folded.parts(plan, search)
    plan.define("counted", union(parts), shared=not plan.live)
    plan.shared(steps.FOLDER + "itemsets")
