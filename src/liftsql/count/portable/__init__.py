"""The kernel for any engine: joins and 64-bit words in place of bitmaps and recursion.

An itemset is a few rows of words with a bit for each basket, and each level joins the words of siblings.
The data decides where the first words come from:

- Dense: each item has words over all baskets.
- Sparse: the baskets' pairs are counted first. Each frequent pair then has words over the baskets of its
  rarer item only.
"""

from liftsql.count.condensed import extendable
from liftsql.count.items import Coded
from liftsql.count.limits import flood
from liftsql.count.portable.live import LiveCount
from liftsql.count.portable.steps import STEPS, Kernel, all_levels
from liftsql.count.search import ANY_LENGTH, Search
from liftsql.job import Job
from liftsql.query.deferred import refuse
from liftsql.query.sql import Relation, bind


def count(job: Job, coded: Coded, search: Search) -> Relation:
    """The `counted` of `Counts`."""
    kernel = Kernel(job.dialect, coded)
    return LiveCount(job, kernel, search).run() if job.live else _folded(job, kernel, search)


def named(job: Job, counted: Relation, coded: Coded) -> Relation:
    return STEPS.itemsets(counted, coded)


def _folded(job: Job, kernel: Kernel, search: Search) -> Relation:
    """One statement can't look at the data, so it takes the sparse way, which is never far behind."""
    refuse(
        search.max_length >= ANY_LENGTH,
        "With --sql, or where temporary tables are forbidden, the search is one statement of a fixed"
        " depth.\nSet --max-length, such as 3.",
    )
    if search.max_length == 1:
        return all_levels([kernel.singles])
    if search.max_length > 2 and not job.dialect.keeps_ctes:
        words = kernel.unfiltered_words()
        levels = [kernel.singles, STEPS.level(words)]
    else:
        lowest_count = bind("(SELECT min(min_count) FROM $rows AS threshold)", rows=kernel.coded.thresholds)
        levels = [kernel.singles, kernel.pairs(lowest_count)]
        words = kernel.first_words(levels[-1], kernel.tails())
    limit = search.itemset_limit
    while len(levels) < search.max_length:
        fits = bind("(SELECT count(*) FROM $level AS itemset) <= $limit", level=levels[-1], limit=limit)
        words = extendable(words, levels, kernel.coded, search)
        words = kernel.next_words(job.require(words, fits, flood("itemsets", limit)))
        levels.append(STEPS.level(words))
    return all_levels(levels)
