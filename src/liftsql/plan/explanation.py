"""The steps of `explain`: one rule's row with its 2x2 table and a verdict. They need no live plan."""

from collections.abc import Sequence

from liftsql.contingency import COUNTS, SIDES
from liftsql.errors import LiftsqlError
from liftsql.formulas import DEFAULT_COLUMNS, measure_names
from liftsql.plan.evidence import STRATUM_COLUMNS, add_adjustment, add_customers, add_shorter, hold
from liftsql.plan.findings import DEFAULT_MAX_LENGTH, DEFAULT_MIN_LIFT, Scrutiny, judge
from liftsql.plan.given_rules import count_given_rules
from liftsql.plan.measures import add_measures, restart
from liftsql.plan.plan import Plan
from liftsql.plan.rules import add_critical_values, add_significance, keep
from liftsql.plan.search import Search
from liftsql.plan.sets import Facts, add_basket_slots
from liftsql.query.sql import Relation, Sql, join, raw

VERDICT_COLUMNS = ("observed", "expected", "critical_value", "assessment", "verdict")
_CELLS = ("both", "antecedent_only", "consequent_only", "neither")
# Four steps from the first guess reach the accuracy of the tail's own formula.
_NEWTON_STEPS = 4


def add_explanation(
    plan: Plan,
    antecedent: Sql,
    consequent: Sql,
    alpha: float | Sql,
    *,
    measures: Sequence[str] = DEFAULT_COLUMNS,
    has_labels: bool = False,
    stratum_name: str | None = None,
    by_customer: bool = False,
) -> list[str]:
    """After `add_baskets`, define `explanation`, one row for two lists of items, and return its columns.

    With a `stratum_name`, `lines` has a stratum, and `strata` is defined too.
    """
    scrutiny = Scrutiny(by_stratum=stratum_name is not None, by_customer=by_customer)
    _ask(plan, antecedent, consequent)
    add_basket_slots(plan, Facts(size=True, stratum=scrutiny.by_stratum, customer=by_customer))
    cuts = plan.sql("SELECT 0 AS segment_id, * FROM $cuts AS cut", cuts=plan.view("explain/cuts"))
    counted = count_given_rules(plan, plan.define("given", cuts), with_shorter=True)
    search = _search_of_discover(plan, alpha)
    add_critical_values(plan, search)

    plan.define("thresholds", plan.sql("SELECT *, 0 AS least_excess FROM $thresholds AS threshold"))
    keep(plan, "rules", raw("consequent_length = 1"))
    judge(plan, search, scrutiny)
    judged = plan.step("rules")

    # `judge` drops a rule that fails, so the reasons come from weighing it again.
    restart(plan, "rules", counted)
    keep(plan, "rules", raw("is_asked"))
    _weigh(plan, search, scrutiny, judged)
    if has_labels:
        for side in SIDES:
            label = raw(f"{side}_label")
            hold(plan)
            plan.view(
                "results/with_label", "rules", rows=plan.step("rules"), side=raw(side), label_column=label
            )
    added = [
        *("adjusted_lift", "expected_by_size"),
        *(("expected_by_stratum", *STRATUM_COLUMNS) if scrutiny.by_stratum else ()),
        *(("n_customers",) if by_customer else ()),
    ]
    amounts = {"n_both": "n_both", "by_chance": "chance_both", "by_size": "expected_by_size"}
    return _add_verdict(
        plan,
        alpha,
        [*measures, *added],
        has_labels=has_labels,
        stratum_name=stratum_name,
        search_note=", given how many combinations of items there are",
        size_view=plan.load(
            "explain/size_view", **{name: _amount(plan, column) for name, column in amounts.items()}
        ),
    )


def add_explanation_of_counts(
    plan: Plan,
    counts: Sequence[int | Sql],
    antecedent: Sql,
    consequent: Sql,
    alpha: float | Sql,
    *,
    measures: Sequence[str] = DEFAULT_COLUMNS,
) -> list[str]:
    """Like `add_explanation`, from the four counts. The sides only name the rule."""
    _ask(plan, antecedent, consequent)
    named = dict(zip(COUNTS, counts, strict=True))
    restart(plan, "rules", plan.view("explain/from_counts", "rules", alpha=alpha, **named))
    return _add_verdict(plan, alpha, measures, size_view=plan.load("explain/no_size_view"))


def _ask(plan: Plan, antecedent: Sql, consequent: Sql) -> None:
    plan.table("explain/asked", antecedent=antecedent, consequent=consequent)
    problem = LiftsqlError("A rule needs an item in --antecedent and one in --consequent, and none in both.")
    plan.require("asked", plan.load("explain/is_a_rule"), problem)


def _search_of_discover(plan: Plan, alpha: float | Sql) -> Search:
    """The search that `discover` makes by default, widened if it could not reach this rule."""
    return Search(
        alpha=alpha,
        min_lift=DEFAULT_MIN_LIFT,
        max_length=plan.sql(
            "(SELECT greatest(max(length), $usual) FROM $rule_keys AS rule)", usual=DEFAULT_MAX_LENGTH
        ),
        max_consequent=plan.sql("(SELECT max(consequent_length) FROM $rule_keys AS rule)"),
    )


def _weigh(plan: Plan, search: Search, scrutiny: Scrutiny, judged: Relation) -> None:
    plan.view("rules/with_critical_value", "rules")
    add_shorter(plan)
    add_adjustment(plan, search, by_size=True, by_stratum=scrutiny.by_stratum)
    hold(plan)
    if scrutiny.by_stratum:
        restart(plan, "strata", plan.view("explain/strata"))
    if scrutiny.by_customer:
        add_customers(plan)

    def beats(mean: str, count: str = "n_both") -> Sql:
        values = {"mean": raw(mean), "count": raw(f"CAST({count} AS DOUBLE)")}
        log_p = plan.load("findings/poisson_bound", **values)
        return plan.load("explain/stands_out", min_lift=search.min_lift, log_p=log_p, **values)

    plan.table(
        "explain/obstacles",
        "rules",
        judged=judged,
        beats_chance=beats("chance_both"),
        beats_stratum=beats("expected_by_stratum") if scrutiny.by_stratum else True,
        beats_size=beats("expected"),
        beats_habit=beats("expected", "n_both - n_top_customer") if scrutiny.by_customer else True,
    )


def _add_verdict(
    plan: Plan,
    alpha: float | Sql,
    shown: Sequence[str],
    *,
    size_view: Sql,
    has_labels: bool = False,
    stratum_name: str | None = None,
    search_note: str = "",
) -> list[str]:
    add_significance(plan)
    terms = [
        *(name for name in shown if name in measure_names()),
        *(f"n_{cell}" for cell in _CELLS[1:]),
        *(f"chance_{cell}" for cell in _CELLS),
        *("confidence", "expected_confidence", "lift", "is_misleading", "margin_product"),
    ]
    add_measures(plan, "rules", terms)
    _add_deviate(plan, alpha)
    plan.table(
        "explain/assessed",
        min_lift=DEFAULT_MIN_LIFT,
        is_reversed=raw("false" if stratum_name is None else "reversed"),
        antecedent_names=raw("antecedent_label" if has_labels else "antecedent"),
        consequent_names=raw("consequent_label" if has_labels else "consequent"),
    )
    labels = [f"{side}_label" for side in SIDES if has_labels]
    columns = list(dict.fromkeys([*SIDES, *labels, *COUNTS, *shown]))
    plan.view(
        "explain/verdict",
        "explanation",
        columns=join(map(raw, columns)),
        stratum_name=stratum_name or "",
        search_note=search_note,
        size_view=size_view,
        **{
            share: plan.load("explain/percent", share=raw(share))
            for share in ("confidence", "expected_confidence")
        },
    )
    return [*columns, *VERDICT_COLUMNS]


def _add_deviate(plan: Plan, alpha: float | Sql) -> None:
    """Define `deviate`, whose square is the critical value of chi-square with one degree of freedom."""
    restart(plan, "deviate", plan.view("explain/first_guess", "deviate", alpha=alpha))
    for _ in range(_NEWTON_STEPS):
        add_measures(plan, "deviate", ["scaled_normal_tail"], given=["absolute_z"])
        restart(plan, "deviate", plan.shared("explain/next_guess", "deviate", alpha=alpha))


def _amount(plan: Plan, column: str) -> Sql:
    digits = raw(f"CAST(CAST(floor({column} + 0.5e0) AS BIGINT) AS VARCHAR)")
    return plan.load("explain/amount", n=raw(column), digits=digits)
