"""Judge rules against every simpler explanation, and search just deep enough for the best."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from liftsql.analyses.evidence.adjustment import with_adjustment
from liftsql.analyses.evidence.customers import with_customers
from liftsql.analyses.evidence.significance import (
    critical_values,
    log_poisson_tail,
    with_critical_value,
    with_shorter,
)
from liftsql.analyses.searching import Dataset
from liftsql.count.items import code_items
from liftsql.count.itemsets import Counts, count_itemsets
from liftsql.count.rules import split
from liftsql.count.search import Search
from liftsql.formulas import with_measures
from liftsql.job import Job
from liftsql.query.deferred import choose, when
from liftsql.query.sql import Relation, bind, raw
from liftsql.query.steps import Steps

STEPS = Steps("analyses/findings")
DEFAULT_MIN_LIFT = 1.2
DEFAULT_MAX_LENGTH = 3
# How much lower each search for pairs goes while there are too few findings.
STEP_DOWN = 0.2


@dataclass(frozen=True)
class Findings:
    # With `adjusted_lift` and `excess`.
    rules: Relation
    counts: Counts


def find(
    job: Job, dataset: Dataset, search: Search, top: int, select: Callable[[Findings], Relation]
) -> Findings:
    """Findings among which are each segment's `top` by `excess`. `select` keeps the rules that are wanted."""
    baskets = dataset.baskets
    critical = critical_values(baskets, search)

    def searched(thresholds: Relation, max_length: int) -> Findings:
        asked = replace(search, max_length=max_length, min_confidence=0.0, max_consequent=1)
        counts = count_itemsets(job, code_items(baskets, thresholds, asked), asked)
        rules = with_critical_value(split(job, counts, asked), critical)
        judged = judge(rules, counts, dataset, asked, thresholds).where("is_finding")
        return Findings(select(Findings(judged, counts)), counts)

    thresholds = baskets.thresholds(search.min_count, search.min_support)
    lowest_floors = STEPS.lowest_floors(
        thresholds, critical_values=critical, log_p=log_poisson_tail("n", "mean")
    )
    # One statement has one try at pairs before it must go to the lowest count, so it starts lower.
    most = raw("n_baskets" if job.live else "sqrt(CAST(n_baskets AS DOUBLE)) / 2")
    floors = STEPS.first_floors(lowest_floors, most)
    while True:
        # Pairs are cheap, and any findings at all give a floor that is safe for the longer ones.
        pairs, tried = searched(floors, 2), floors
        floors = STEPS.next_floors(tried, top, findings=pairs.rules, step_down=STEP_DOWN if job.live else 0)
        if not job.peek(floors.where("NOT is_safe")):
            break
    lowered = (
        "SELECT 1 AS one FROM $new AS a JOIN $old AS b USING (segment_id) WHERE a.min_count < b.min_count"
    )
    if job.live and search.max_length == 2 and not job.rows(bind(lowered, new=floors, old=tried)):
        return pairs
    return searched(floors, search.max_length)


def judge(
    rules: Relation, counts: Counts, dataset: Dataset, search: Search, thresholds: Relation
) -> Relation:
    """Add `adjusted_lift`, `excess` and `is_finding`, and drop the itemsets that plainly fail.

    `rules` has `log_alpha` and every one-item cut of its itemsets; `thresholds` has `least_excess`.
    """
    rules = with_measures(rules, ["lift", "cross_difference", "chance_both"])
    rules = STEPS.promising(
        rules, thresholds, search, log_p=log_poisson_tail("rule.n_both", "rule.chance_both")
    )
    rules = STEPS.productive_itemsets(with_shorter(rules, counts), thresholds)
    rules = with_adjustment(rules, counts, dataset.slots, search, by_size=True, by_stratum=dataset.has_strata)
    rules = when(dataset.has_customers, lambda: with_customers(rules, counts, dataset.slots), rules)
    set_aside = choose(dataset.has_customers, raw("n_top_customer"), raw("0"))
    return STEPS.judged(rules, search, set_aside, log_p=log_poisson_tail("evidence", "strongest"))


def one_per_itemset(rules: Relation) -> Relation:
    return STEPS.best_direction(rules).held("Making rules")
