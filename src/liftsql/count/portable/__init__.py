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
from liftsql.query.deferred import choose, may_be, refuse
from liftsql.query.recursion import recursion
from liftsql.query.sql import Relation, bind


def count(job: Job, coded: Coded, search: Search) -> Relation:
    """The `counted` of `Counts`."""
    kernel = Kernel(job.dialect, coded)
    return LiveCount(job, kernel, search).run() if job.live else _folded(job, kernel, search)


def named(job: Job, counted: Relation, coded: Coded) -> Relation:
    return STEPS.itemsets(counted, coded)


def _folded(job: Job, kernel: Kernel, search: Search) -> Relation:
    """One statement can't look at the data, so it takes the sparse way, which is never far behind."""
    if job.dialect.recurses_plainly and may_be(search.max_length >= ANY_LENGTH):
        return _to_any_length(job, kernel, search)
    refuse(
        search.max_length >= ANY_LENGTH,
        "With --sql, the search is one statement of a fixed depth here.\nSet --max-length, such as 3.",
    )
    if search.max_length == 1:
        return all_levels([kernel.singles])
    if search.max_length > 2 and not job.dialect.keeps_ctes:
        words = kernel.unfiltered_words()
        levels = [kernel.singles, STEPS.level(words)]
    else:
        levels = _first_levels(kernel)
        words = kernel.first_words(levels[-1], kernel.tails())
    while len(levels) < search.max_length:
        words = extendable(words, levels, kernel.coded, search)
        words = kernel.next_words(_unless_flooded(job, words, levels[-1], search))
        levels.append(STEPS.level(words))
    return all_levels(levels)


def _to_any_length(job: Job, kernel: Kernel, search: Search) -> Relation:
    """A recursive query, each round of which makes the words of one level."""
    singles, pairs = levels = _first_levels(kernel)

    def following(previous: Relation) -> Relation:
        heads = previous.where("array_length(ids) < $longest", longest=search.max_length)
        grown = kernel.next_words(_unless_flooded(job, heads, STEPS.level(previous), search))
        parents = all_levels([pairs, STEPS.level(previous)])
        going_on = extendable(grown, [parents, STEPS.level(grown)], kernel.coded, search)
        return choose(search.condenses, STEPS.stopped_words(grown, going_on), grown)

    words = extendable(kernel.first_words(pairs, kernel.tails()), levels, kernel.coded, search)
    seed = STEPS.seed_words(_unless_flooded(job, words, pairs, search))
    longer = STEPS.level(recursion("all_words", seed, following))
    few = choose(search.max_length > 1, all_levels(levels), all_levels([singles]))
    return choose(search.max_length > 2, all_levels([*levels, longer]), few)


def _first_levels(kernel: Kernel) -> list[Relation]:
    lowest_count = bind("(SELECT min(min_count) FROM $rows AS threshold)", rows=kernel.coded.thresholds)
    return [kernel.singles, kernel.pairs(lowest_count)]


def _unless_flooded(job: Job, words: Relation, level: Relation, search: Search) -> Relation:
    limit = search.itemset_limit
    fits = bind("(SELECT count(*) FROM $level AS itemset) <= $limit", level=level, limit=limit)
    return job.require(words, fits, flood("itemsets", limit))
