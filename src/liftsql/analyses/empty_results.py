"""Say why a live job's result is empty, and which threshold would give one."""

import math
from collections.abc import Sequence
from dataclasses import replace

from liftsql.analyses.searching import count_frequent
from liftsql.count.baskets import Baskets
from liftsql.count.items import Coded, is_allowed
from liftsql.count.itemsets import Counts
from liftsql.count.rules import find_rules
from liftsql.count.search import Search
from liftsql.engines.base import Row
from liftsql.errors import LiftsqlError, LimitError
from liftsql.formulas import with_measures
from liftsql.job import Job
from liftsql.query.sql import Relation, bind, raw
from liftsql.query.steps import Steps
from liftsql.wording import counted

STEPS = Steps("analyses/empty_results")
NO_BASKETS = (
    "There are no baskets: the source, after any --filter, has no row with both a basket and an item."
)


def no_baskets(baskets: Baskets) -> str:
    return "" if baskets.totals["n_baskets"] else NO_BASKETS


def refuse_no_baskets(job: Job, baskets: Baskets) -> None:
    if job.live and no_baskets(baskets):
        raise LiftsqlError(NO_BASKETS)


def why_no_itemsets(job: Job, coded: Coded, search: Search) -> str:
    baskets = coded.baskets
    if reason := no_baskets(baskets):
        return reason
    most = job.row(STEPS.highest_count(baskets, allowed=is_allowed(search.exclude)))["n"]
    if most is None:
        return "No itemsets: every item is excluded."
    if most >= _threshold(job, coded, "min") and not baskets.segmented:
        return "No itemsets of this kind are that short. Raise --max-length."
    return f"No itemsets: the commonest item is in {counted(most, 'basket')}. Try --min-count {most}."


def why_no_rules(job: Job, counts: Counts, search: Search, filters: Sequence[str]) -> str:
    baskets = counts.coded.baskets
    if reason := no_baskets(baskets):
        return reason
    if baskets.totals["largest_basket"] < 2:
        return "No rules: no basket holds two items, so no threshold would give any. Is --basket right?"
    loose = replace(search, min_confidence=0.0, min_lift=0.0)
    if rule := _nearest(job, find_rules(job, counts, loose), search, "confidence DESC, lift DESC"):
        if change := _strength_flags(rule):
            return f"No rules: itemsets are frequent enough, but none gives a rule that strong. Try {change}."
        return f"No rules: some meet the thresholds, but none passes {' and '.join(filters)}."
    try:
        rule = _at_lower_counts(job, counts.coded, search, loose)
    except LimitError:
        return "No rules: no items meet that often. Lower --min-support or --min-count."
    if rule is None:
        return "No rules: the items allowed never share a basket, so no threshold would give any."
    change = f"--min-count {rule['n_both']} {_strength_flags(rule)}".strip()
    return (
        f"No rules: no items meet that often. Try {change}"
        f" (a support of {_rounded_down(rule['n_both'] / rule['n_baskets'])})."
    )


def _at_lower_counts(job: Job, coded: Coded, search: Search, loose: Search) -> Row | None:
    """The commonest of the shortest rules, from searches that go lower until one finds any."""
    shortest = sum(max(1, len(side.keys)) for side in (search.antecedent, search.consequent))
    count = _threshold(job, coded, "max")
    while count > 1:
        count = max(1, min(count, coded.baskets.totals["n_baskets"]) // 4)
        lower = replace(loose, min_support=0.0, min_count=count, max_length=shortest)
        rules = find_rules(job, count_frequent(job, coded.baskets, lower), lower)
        if rule := _nearest(job, rules, search, "n_both DESC, confidence DESC"):
            return rule
    return None


def _nearest(job: Job, rules: Relation, search: Search, order: str) -> Row | None:
    measured = with_measures(rules, ["confidence", "lift"])
    return next(iter(job.rows(STEPS.best_at_hand(measured, search, nearest_first=raw(order)))), None)


def _strength_flags(rule: Row) -> str:
    flags = [] if rule["is_confident"] else [f"--min-confidence {_rounded_down(rule['confidence'])}"]
    return " ".join(flags + ([] if rule["has_lift"] else [f"--min-lift {_rounded_down(rule['lift'])}"]))


def _rounded_down(number: float) -> str:
    """Two significant digits that, as a threshold, still let the number pass."""
    digits = max(0, 1 - math.floor(math.log10(number)))
    return f"{math.floor(number * 10**digits * (1 - 1e-15) + 1e-12) / 10**digits:.{digits}f}"


def _threshold(job: Job, coded: Coded, extreme: str) -> int:
    return int(job.row(bind(f"SELECT {extreme}(min_count) AS n FROM $rows AS t", rows=coded.thresholds))["n"])
