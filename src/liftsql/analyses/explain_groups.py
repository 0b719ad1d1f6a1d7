"""One rule in each stratum or segment, and how far the segments' odds ratios lie apart."""

from collections.abc import Sequence
from typing import Any

from liftsql.analyses.crosstab import chi_square_test
from liftsql.analyses.evidence import adjustment
from liftsql.contingency import COUNTS
from liftsql.count.baskets import Baskets
from liftsql.count.given import Given, count_given, in_every_segment
from liftsql.count.sets import Slots, basket_slots
from liftsql.engines.base import Row
from liftsql.formulas import with_measures
from liftsql.job import Job
from liftsql.query.sql import Relation, bind, join, raw
from liftsql.query.steps import Steps
from liftsql.read.transactions import Transactions
from liftsql.wording import counted, segment_name

STEPS = Steps("analyses/explain_groups")
GROUP_MEASURES = ("confidence", "expected_confidence", "lift", "odds_ratio", "direction")


def strata(job: Job, cuts: Given, slots: Slots) -> list[Row]:
    set_strata = adjustment.STEPS.set_strata(sets=cuts.sets, slots=slots)
    return _groups(job, STEPS.strata(cuts.rules.where("is_asked"), slots, set_strata), ["stratum"], "stratum")


def by_segment(job: Job, transactions: Transactions, asked: Relation, alpha: float) -> dict[str, Any]:
    baskets = Baskets(job, transactions.lines, segmented=True, by=transactions.segment_names)
    rules = count_given(job, in_every_segment(asked, baskets), baskets, basket_slots(job, baskets)).rules
    rules = with_measures(rules, ["diagonal_product", "off_diagonal_product", "margin_product"])
    # Chi-square is no guide to a cell that expects less than one basket.
    fitted = STEPS.fitted(STEPS.fitted(rules.where("margin_product > 0")).where("smallest_fit >= 1")).held()
    tested = STEPS.segment_rules(baskets.with_segment(rules), fitted)
    segments = _groups(job, tested, ["segment", "tested"], "segment_id")
    found = job.row(STEPS.homogeneity(fitted))
    n_tested = found["n_tested"]
    test = chi_square_test(found["chi_square"] if n_tested > 1 else None, n_tested - 1, alpha)
    verdict = _segment_verdict(transactions.names["segment"], segments, test["significant"])
    return {"segments": segments, "segment_test": {**test, "n_segments_tested": n_tested, "verdict": verdict}}


def _groups(job: Job, rows: Relation, columns: Sequence[str], order: str) -> list[Row]:
    shown = join(map(raw, (*columns, *COUNTS, *GROUP_MEASURES)))
    query = f"SELECT $shown FROM $rows AS result ORDER BY {order} ASC NULLS LAST"
    return job.rows(bind(query, shown=shown, rows=with_measures(rows, GROUP_MEASURES)))


def _segment_verdict(name: str, segments: Sequence[Row], differs: bool | None) -> str:
    if differs is None:
        return f"Whether it differs by {name} can't be tested: fewer than two segments have enough to go on."
    tested = sorted((one for one in segments if one["tested"]), key=lambda one: one["odds_ratio"])
    verdict = (
        f"The link differs by {name}, by more than chance explains: the two go together most in"
        f" {segment_name(tested[-1]['segment'])} and least in {segment_name(tested[0]['segment'])}."
        if differs
        else f"There is no clear sign that the link differs by {name}."
    )
    if n_left_out := len(segments) - len(tested):
        verdict += f" That leaves out {counted(n_left_out, 'segment')} with too few baskets."
    return verdict
