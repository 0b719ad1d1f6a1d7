"""How often a recommender names a hidden item of baskets that it didn't learn from."""

from collections.abc import Callable

from liftsql.analyses.recommender import Recommender
from liftsql.count.baskets import Baskets
from liftsql.job import Job
from liftsql.query.steps import Steps

STEPS = Steps("analyses/hit_rate")
# A fifth of the baskets is held out. These many put a rate within about a point.
MOST_HELD_OUT = 5000
FEWEST_TESTED = 30


def note_hit_rate(job: Job, history: Baskets, learn: Callable[[Baskets], Recommender], top: int) -> None:
    """For a live job. The history's lines have a `customer` and a `date`."""
    held_out = STEPS.held_out(history, min(history.totals["n_baskets"] // 5, MOST_HELD_OUT))
    test_lines = STEPS.test_lines(history, held_out)
    hidden = test_lines.where("is_hidden").held()
    if job.size(hidden) < FEWEST_TESTED:
        job.summary.note("The history has too few baskets of two items or more to measure a hit rate.")
        return
    recommender = learn(Baskets(job, STEPS.earlier_lines(history, held_out)))
    served = recommender.serve(Baskets(job, test_lines.where("NOT is_hidden")), top)
    seen = job.row(STEPS.hits(hidden, recommender.stock, served, top))
    n_tested = seen["n_tested"]
    ours, plain = seen["n_hits"] / n_tested, seen["n_bestseller_hits"] / n_tested
    which = "the latest" if job.rows(STEPS.any_date(history)) else "drawn at random"
    job.summary.note(
        f"Hit rate of the top {top}: {ours:.1%}, against {plain:.1%} for bestsellers, on {n_tested:,}"
        f" held-out baskets ({which}).",
        hit_rate=ours,
        bestseller_hit_rate=plain,
        n_baskets_tested=n_tested,
    )
