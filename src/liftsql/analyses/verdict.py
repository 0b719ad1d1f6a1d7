"""One rule's row, with its 2x2 table and a verdict in plain words."""

from collections.abc import Mapping
from dataclasses import dataclass

from liftsql.analyses.arranging import with_labels
from liftsql.analyses.evidence.adjustment import STRATUM_COLUMNS, with_adjustment
from liftsql.analyses.evidence.customers import with_customers
from liftsql.analyses.evidence.significance import (
    critical_values,
    log_poisson_tail,
    with_critical_value,
    with_shorter,
    with_significance,
)
from liftsql.analyses.findings import DEFAULT_MAX_LENGTH, DEFAULT_MIN_LIFT
from liftsql.analyses.rule_table import leading_columns
from liftsql.analyses.searching import Dataset
from liftsql.contingency import COUNTS, SIDES
from liftsql.count.given import Given, count_given
from liftsql.count.search import Search
from liftsql.errors import LiftsqlError
from liftsql.formulas import with_asked_measures, with_measures
from liftsql.job import Job
from liftsql.query.deferred import choose, coalesce, distinct, given, greatest, joined, length, when
from liftsql.query.sql import Relation, Sql, raw
from liftsql.query.steps import Steps
from liftsql.read.transactions import ItemList

STEPS = Steps("analyses/verdict")
WORDING = Steps("wording")
VERDICT_COLUMNS = ["observed", "expected", "critical_value", "assessment", "verdict"]
_CELLS = ("both", "antecedent_only", "consequent_only", "neither")
_TERMS = [
    *(f"n_{cell}" for cell in _CELLS[1:]),
    *(f"chance_{cell}" for cell in _CELLS),
    *("confidence", "expected_confidence", "lift", "is_misleading", "margin_product"),
]
# Four steps from the first guess reach the accuracy of the tail's own formula.
_NEWTON_STEPS = 4


@dataclass(frozen=True)
class Asked:
    """The rule to explain, as one row."""

    rule: Relation
    n_antecedent: int
    n_consequent: int


@dataclass(frozen=True)
class Explanation:
    rule: Relation
    columns: list[str]


def ask(job: Job, antecedent: ItemList, consequent: ItemList) -> Asked:
    asked = STEPS.asked(antecedent=antecedent.sql, consequent=consequent.sql)
    problem = LiftsqlError("A rule needs an item in --antecedent and one in --consequent, and none in both.")
    rule = job.require(asked, STEPS.is_a_rule(asked).sql, problem)
    return Asked(rule, length(antecedent.keys), length(consequent.keys))


def explain_counts(asked: Asked, counts: Mapping[str, int], alpha: float, measures: list[str]) -> Explanation:
    rule = STEPS.from_counts(asked=asked.rule, alpha=alpha, **counts)
    return _with_verdict(rule, alpha, measures, size_view=STEPS.no_size_view().sql)


def explain_baskets(
    job: Job, dataset: Dataset, asked: Asked, alpha: float, measures: list[str]
) -> tuple[Explanation, Given]:
    transactions, baskets = dataset.transactions, dataset.baskets
    cuts = count_given(job, STEPS.cuts(asked.rule), baskets, dataset.slots, with_shorter=True)
    # The search that `discover` makes by default, widened if it could not reach this rule.
    longest = greatest(asked.n_antecedent + asked.n_consequent, DEFAULT_MAX_LENGTH)
    search = Search(
        alpha=alpha, min_lift=DEFAULT_MIN_LIFT, max_length=longest, max_consequent=asked.n_consequent
    )
    rules = with_critical_value(cuts.rules, critical_values(baskets, search))
    thresholds = cuts.counts.coded.thresholds.select("SELECT *, 0 AS least_excess FROM $rows AS threshold")
    judged = judge(rules.where("consequent_length = 1"), cuts.counts, dataset, search, thresholds)
    # `judge` drops a rule that fails, so the reasons come from weighing it again.
    rule = _with_obstacle(rules.where("is_asked"), cuts, dataset, search, judged)
    added = (
        ["adjusted_lift", "expected_by_size"]
        + choose(dataset.has_strata, ["expected_by_stratum", *STRATUM_COLUMNS], [])
        + choose(dataset.has_customers, ["n_customers"], [])
    )
    amounts = {"n_both": "n_both", "by_chance": "chance_both", "by_size": "expected_by_size"}
    explanation = _with_verdict(
        with_labels(rule, SIDES, transactions.labels, transactions.has_labels),
        alpha,
        measures + added,
        size_view=STEPS.size_view(**{name: _amount(column) for name, column in amounts.items()}).sql,
        has_labels=transactions.has_labels,
        stratum_name=transactions.names.get("stratum"),
        search_note=", given how many combinations of items there are",
    )
    return explanation, cuts


def _with_obstacle(
    rule: Relation, cuts: Given, dataset: Dataset, search: Search, judged: Relation
) -> Relation:
    def beats(mean: str, count: str = "n_both") -> Sql:
        count = f"CAST({count} AS DOUBLE)"
        return STEPS.stands_out(
            search, count=raw(count), mean=raw(mean), log_p=log_poisson_tail(count, mean)
        ).sql

    counts, slots, by_stratum = cuts.counts, dataset.slots, dataset.has_strata
    rule = with_adjustment(
        with_shorter(rule, counts), counts, slots, search, by_size=True, by_stratum=by_stratum
    )
    return STEPS.obstacles(
        when(dataset.has_customers, lambda: with_customers(rule, counts, slots), rule),
        judged,
        beats_chance=beats("chance_both"),
        beats_stratum=choose(by_stratum, beats("expected_by_stratum"), raw("true")),
        beats_size=beats("expected"),
        beats_habit=choose(dataset.has_customers, beats("expected", "n_both - n_top_customer"), raw("true")),
    )


def _with_verdict(
    rule: Relation,
    alpha: float,
    shown: list[str],
    *,
    size_view: Sql,
    has_labels: bool = False,
    stratum_name: str | None = None,
    search_note: str = "",
) -> Explanation:
    assessed = STEPS.assessed(
        with_asked_measures(with_significance(rule), _TERMS, shown),
        deviate=_deviate(alpha),
        min_lift=DEFAULT_MIN_LIFT,
        is_reversed=choose(given(stratum_name), raw("reversed"), raw("false")),
        antecedent_names=choose(has_labels, raw("antecedent_label"), raw("antecedent")),
        consequent_names=choose(has_labels, raw("consequent_label"), raw("consequent")),
    )
    columns = distinct(leading_columns(has_labels) + list(COUNTS) + shown)
    verdict = STEPS.verdict(
        assessed,
        size_view,
        search_note,
        columns=raw(joined(columns, ", ")),
        stratum_name=coalesce(stratum_name, ""),
        shares=WORDING.shares(
            n_both=raw("n_both"),
            antecedent=raw("antecedent_name"),
            consequent=raw("consequent_name"),
            confidence=WORDING.percent(raw("confidence")).sql,
            expected_confidence=WORDING.percent(raw("expected_confidence")).sql,
            population="all baskets",
        ).sql,
    )
    return Explanation(verdict, columns + VERDICT_COLUMNS)


def _deviate(alpha: float) -> Relation:
    """The normal deviate whose square is the critical value of chi-square with one degree of freedom."""
    deviate = STEPS.first_guess(alpha)
    for _ in range(_NEWTON_STEPS):
        deviate = STEPS.next_guess(
            with_measures(deviate, ["scaled_normal_tail"], given=["absolute_z"]), alpha
        )
    return deviate


def _amount(column: str) -> Sql:
    digits = raw(f"CAST(CAST(floor({column} + 0.5e0) AS BIGINT) AS VARCHAR)")
    return WORDING.amount(n=raw(column), digits=digits).sql
