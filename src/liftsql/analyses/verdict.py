"""One rule's row, with its 2x2 table and a verdict in plain words."""

from collections.abc import Mapping
from dataclasses import dataclass

from liftsql.analyses.arranging import with_labels
from liftsql.analyses.evidence.adjustment import STRATUM_COLUMNS
from liftsql.analyses.evidence.customers import with_customers
from liftsql.analyses.evidence.explanations import Tests, via_third_item
from liftsql.analyses.evidence.groups import within_customers
from liftsql.analyses.evidence.significance import with_significance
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
EFFECT_COLUMNS = ["adjusted_lift", "adjusted_lift_low", "adjusted_expected_confidence", "best_explanation"]
# Their lines pick these, and their baskets then pick the few that are tried.
_THIRD_ITEMS_COUNTED = 10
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
    third_items = STEPS.likely_third_items(asked.rule, baskets, via_third_item(), _THIRD_ITEMS_COUNTED)
    cuts = count_given(job, STEPS.cuts(asked.rule, third_items), baskets, dataset.slots, with_shorter=True)
    # The search that `discover` makes by default, widened if it could not reach this rule.
    longest = greatest(asked.n_antecedent + asked.n_consequent, DEFAULT_MAX_LENGTH)
    search = Search(
        alpha=alpha, min_lift=DEFAULT_MIN_LIFT, max_length=longest, max_consequent=asked.n_consequent
    )
    rule = _weighed(cuts, Tests.on(dataset, search))
    added = (
        [*EFFECT_COLUMNS, "expected_by_size"]
        + choose(dataset.has_strata, ["expected_by_stratum", *STRATUM_COLUMNS], [])
        + choose(dataset.has_customers, ["n_customers"], [])
    )
    amounts = {"n_both": "n_both", "by_chance": "chance_both", "by_size": "expected_by_size"}
    explanation = _with_verdict(
        with_labels(rule, [*SIDES, "third"], transactions.labels, transactions.has_labels),
        alpha,
        measures + added,
        size_view=STEPS.size_view(**{name: _amount(column) for name, column in amounts.items()}).sql,
        has_labels=transactions.has_labels,
        stratum_name=transactions.names.get("stratum"),
        search_note=", given how many combinations of items there are",
    )
    return explanation, cuts


def _weighed(cuts: Given, tests: Tests) -> Relation:
    """The rule, put through all of `discover`'s tests whether or not it fails one."""
    counts, dataset = cuts.counts, tests.dataset
    rules = with_measures(cuts.rules, ["cross_difference"])
    links = tests.dropping(counts.coded).against_chance(tests.prepared(rules.where("NOT is_cut"), "1")).rules
    weighing = tests.against_chance(tests.prepared(STEPS.own_cuts(rules), "asked_tail").held())
    locator = tests.locator(counts, weighing.rules, links)
    weighing = tests.as_longer(tests.against_shorter(weighing, counts), counts, locator)
    weighing, third_items = tests.against_third_items(weighing, links, locator)
    pairs = tests.prepared(rules.where("is_cut AND length = 2"), "-1")
    swaps = tests.weighed([within_customers(pairs, tests.groups, locator)])
    rule = STEPS.with_reasons(weighing.judged(), swaps, third_items)
    return when(dataset.has_customers, lambda: with_customers(rule, counts, dataset.slots), rule)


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
        third_names=choose(has_labels, raw("third_label"), raw("third")),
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
            explanation=raw("CASE WHEN assessment = 'real' THEN best_explanation END"),
            adjusted=WORDING.percent(raw("adjusted_expected_confidence")).sql,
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
