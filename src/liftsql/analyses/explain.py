"""`explain`: whether one rule is real."""

from typing import Any

from liftsql.analyses.crosstab import explain_crosstab
from liftsql.analyses.empty_results import refuse_no_baskets
from liftsql.analyses.explain_groups import by_segment, strata
from liftsql.analyses.result import Document, Result
from liftsql.analyses.rule_table import RuleTable
from liftsql.analyses.searching import TRAITS, Dataset, stratum_column
from liftsql.analyses.verdict import Asked, Explanation, ask, explain_baskets, explain_counts
from liftsql.contingency import COUNTS
from liftsql.count.baskets import Baskets
from liftsql.count.sets import basket_slots
from liftsql.job import Job
from liftsql.options.explain import ExplainRequest
from liftsql.options.option import as_tuple
from liftsql.query.deferred import choose, each, either, given, nth
from liftsql.query.sql import raw, to_sql
from liftsql.read.reader import read_transactions
from liftsql.read.transactions import ItemList

# What a terminal shows, whichever measures the answer has.
BOTH_WAYS = ("confidence", "expected_confidence", "reverse_confidence", "coverage", "chi_square", "p_value")


def run(job: Job, request: ExplainRequest) -> Document | Result:
    if request.crosstab is not None:
        return explain_crosstab(job, request)
    measures = RuleTable.asked(as_tuple(request.measures), (), [], improvement=False).measures
    if not request.wants_row:
        return _document(job, request, measures)
    found = either(
        given(request.counts),
        lambda: _of_counts(job, request, measures),
        lambda: explain_baskets(job, *_read(job, request), request.alpha, measures)[0],
    )
    return Result("explain", "rule", found.rule, found.columns, raw("result.n_both ASC"), bound=1)


def _of_counts(job: Job, request: ExplainRequest, measures: list[str]) -> Explanation:
    """The sides only name the rule."""
    names = (
        choose(given(side), each(as_tuple(side), "{}".format), [letter])
        for side, letter in ((request.antecedent, "A"), (request.consequent, "B"))
    )
    antecedent, consequent = (ItemList(to_sql(side), side) for side in names)
    counts = {name: nth(request.counts, place, 0) for place, name in enumerate(COUNTS)}
    return explain_counts(ask(job, antecedent, consequent), counts, request.alpha, measures)


def _read(job: Job, request: ExplainRequest) -> tuple[Dataset, Asked]:
    """The baskets, and the rule in their terms."""
    stratum = stratum_column(request.adjust_for)
    roles = {"segment": request.by, "stratum": stratum, "customer": request.customer}
    transactions = read_transactions(job, request, roles, recognise=TRAITS)
    # The rule itself is judged on all baskets, with --by too.
    baskets = Baskets(job, transactions.lines)
    baskets.note_totals()
    refuse_no_baskets(job, baskets)
    has_strata, has_customers = given(stratum), given(request.customer)
    known = {role: transactions.may_have(role) for role in TRAITS}
    slots = basket_slots(job, baskets, size=True, stratum=has_strata, **known)
    antecedent = transactions.find_items(as_tuple(request.antecedent), "--antecedent")
    consequent = transactions.find_items(as_tuple(request.consequent), "--consequent")
    return Dataset(transactions, baskets, slots, has_strata, has_customers), ask(job, antecedent, consequent)


def _document(job: Job, request: ExplainRequest, measures: list[str]) -> Document:
    hidden = [name for name in BOTH_WAYS if name not in measures]
    names: dict[str, str] = {}
    groups: dict[str, Any] = {}
    if request.counts:
        found = _of_counts(job, request, measures + hidden)
    else:
        dataset, asked = _read(job, request)
        found, given_rules = explain_baskets(job, dataset, asked, request.alpha, measures + hidden)
        names |= dataset.transactions.names
        if dataset.has_strata:
            groups["strata"] = strata(job, given_rules, dataset.slots)
        if request.by:
            groups |= by_segment(job, dataset.transactions, asked.rule, request.alpha)
    row = job.row(found.rule)
    data = {name: row[name] for name in found.columns if name not in hidden} | groups
    if request.by:
        data["verdict"] += " " + data["segment_test"]["verdict"]
    return Document(
        "explain", data, {"row": row, "measures": measures, "alpha": request.alpha, "names": names}
    )
