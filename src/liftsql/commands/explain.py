"""`explain`: whether one rule is real."""

from collections.abc import Sequence
from typing import Any

from liftsql.commands import crosstab
from liftsql.commands.emptiness import no_baskets
from liftsql.commands.judging import stratum_column
from liftsql.commands.lines import Lines, add_lines
from liftsql.commands.rule_table import RuleTable
from liftsql.contingency import COUNTS, SIDES
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.explain import ExplainRequest
from liftsql.options.option import as_tuple, flag
from liftsql.plan.baskets import add_baskets
from liftsql.plan.explanation import add_explanation, add_explanation_of_counts
from liftsql.plan.explanation_by_segment import add_segment_rules
from liftsql.plan.measures import add_measures
from liftsql.plan.plan import Plan
from liftsql.query.sql import Sql, bind, join, raw, to_sql
from liftsql.result import Document, Result
from liftsql.wording import counted, segment_name

GROUP_MEASURES = ("confidence", "expected_confidence", "lift", "odds_ratio", "direction")
# What a terminal shows, whichever measures the answer has.
BOTH_WAYS = ("confidence", "expected_confidence", "reverse_confidence", "coverage", "chi_square", "p_value")


def run(job: Job, request: ExplainRequest) -> Document | Result:
    if request.crosstab is not None:
        return crosstab.run(job, request)
    plan, names = job.plan, {}
    measures = RuleTable.asked(as_tuple(request.measures), (), improvement=False).measures
    hidden = [] if request.wants_row else [name for name in BOTH_WAYS if name not in measures]
    if request.counts:
        columns = _from_counts(plan, request, [*measures, *hidden])
    else:
        lines = _read(job, request)
        columns, names = _from_data(plan, request, lines, [*measures, *hidden]), dict(lines.names)
    if request.wants_row:
        named = {name: name for name in columns}
        return Result("explain", "rule", plan.step("explanation"), named, raw("result.n_both ASC"), bound=1)

    row = job.rows(plan.sql("SELECT * FROM $explanation AS rule"))[0]
    data = {name: row[name] for name in columns if name not in hidden}
    if "stratum" in names:
        data["strata"] = _groups(job, "strata", ["stratum"], "stratum")
    if request.by:
        data |= _by_segment(job, names["segment"], request.alpha)
        data["verdict"] += " " + data["segment_test"]["verdict"]
    context = {"row": row, "measures": measures, "alpha": request.alpha, "names": names}
    return Document("explain", data, context)


def _from_counts(plan: Plan, request: ExplainRequest, measures: Sequence[str]) -> list[str]:
    antecedent = to_sql([str(item) for item in request.antecedent] or ["A"])
    consequent = to_sql([str(item) for item in request.consequent] or ["B"])
    return add_explanation_of_counts(
        plan, request.counts, antecedent, consequent, request.alpha, measures=measures
    )


def _read(job: Job, request: ExplainRequest) -> Lines:
    roles = {
        "segment": request.by,
        "stratum": stratum_column(request.adjust_for),
        "customer": request.customer,
    }
    lines = add_lines(job, request, {role: column for role, column in roles.items() if column})
    # The rule itself is judged on all baskets, with --by too.
    add_baskets(job.plan)
    if job.live and (reason := no_baskets(job.plan)):
        raise LiftsqlError(reason)
    return lines


def _from_data(plan: Plan, request: ExplainRequest, lines: Lines, measures: Sequence[str]) -> list[str]:
    def items(side: str) -> Sql:
        return bind(
            "[$items]", items=join(lines.item_value(one, flag(side)) for one in getattr(request, side))
        )

    antecedent, consequent = map(items, SIDES)
    return add_explanation(
        plan,
        antecedent,
        consequent,
        request.alpha,
        measures=measures,
        has_labels=lines.has_labels,
        stratum_name=lines.names.get("stratum"),
        by_customer=bool(request.customer),
    )


def _groups(job: Job, step: str, columns: Sequence[str], order: str) -> list[dict[str, Any]]:
    """The rule's counts and a few measures in each stratum or segment."""
    rows = add_measures(job.plan, step, GROUP_MEASURES)
    shown = join(map(raw, (*columns, *COUNTS, *GROUP_MEASURES)))
    query = "SELECT $shown FROM $rows AS result ORDER BY $order ASC NULLS LAST"
    return job.rows(bind(query, shown=shown, rows=rows, order=raw(order)))


def _by_segment(job: Job, name: str, alpha: float) -> dict[str, Any]:
    add_segment_rules(job.plan)
    segments = _groups(job, "segment_rules", ["segment", "tested"], "segment_id")
    found = job.rows(job.plan.step("homogeneity").sql)[0]
    n_tested = found["n_tested"]
    test = crosstab.chi_square_test(found["chi_square"] if n_tested > 1 else None, n_tested - 1, alpha)
    verdict = _segment_verdict(name, segments, test["significant"])
    return {"segments": segments, "segment_test": {**test, "n_segments_tested": n_tested, "verdict": verdict}}


def _segment_verdict(name: str, segments: Sequence[dict[str, Any]], differs: bool | None) -> str:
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
