"""`recommend` without saved rules: learn from `--history`, or from the source itself."""

from dataclasses import fields, replace
from functools import partial
from typing import Any

from liftsql.analyses.arranging import order_by
from liftsql.analyses.empty_results import no_baskets
from liftsql.analyses.hit_rate import note_hit_rate
from liftsql.analyses.recommender import Recommender, Served
from liftsql.analyses.result import Result
from liftsql.contingency import LABELS, SIDES
from liftsql.count.baskets import Baskets
from liftsql.count.limits import limit_rows
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.option import as_tuple
from liftsql.options.recommend import RecommendRequest
from liftsql.options.source import SourceOptions
from liftsql.query.deferred import choose, coalesce, either, given, is_deferred, when
from liftsql.query.sql import Relation, Sql, raw
from liftsql.query.steps import Steps
from liftsql.read.cells import folded
from liftsql.read.kinds import kind_of
from liftsql.read.reader import read_transactions
from liftsql.read.saved_rules import cast_key
from liftsql.read.transactions import Transactions
from liftsql.wording import counted

STEPS = Steps("analyses/recommend_from_history")
FIGURES = ["n_both", "confidence", "lift", "n_bought", "score"]


def run(job: Job, request: RecommendRequest) -> Result:
    one_basket = given(request.holding)
    has_both = given(request.source) & given(request.history)
    past = _read_history(job, request, has_both)
    history = Baskets(job, past.lines)
    if job.live and no_baskets(history):
        raise LiftsqlError(
            "Nothing to learn from: the history, after any --filter, has no row with a basket and an item."
        )
    learn = partial(
        Recommender,
        job,
        exclude=past.find_items(as_tuple(request.exclude), "--exclude", must_exist=False),
        min_confidence=request.min_confidence,
        min_lift=coalesce(request.min_lift, 0.0),
    )
    baskets = history
    if is_deferred(one_basket) or one_basket or has_both:
        lines = either(
            one_basket,
            lambda: _given_basket(request, past, history),
            lambda: when(has_both, lambda: _read_source(job, request, past), past.lines),
        )
        baskets = Baskets(job, lines)
    recommender = learn(history)
    served = recommender.serve(baskets, request.top)
    n_rows = job.size(served.chosen) if job.live else None
    chosen = limit_rows(job, served.chosen, "recommendations", request.max_results, n_rows)
    if job.live:
        if not one_basket:
            baskets.note_totals()
        _note_learning(job, recommender, served, has_both)
        note_hit_rate(job, history, learn, request.top)
    return Result(
        "recommendations",
        "recommendation",
        recommender.named(chosen, past.labels),
        ["basket", "item", "rank"]
        + choose(past.has_labels, ["item_label", "reason", *SIDES, *LABELS], ["reason", *SIDES])
        + FIGURES,
        order_by(["basket ASC", "rank ASC"]),
        shows_all=one_basket,
        bound=n_rows,
        why_empty=lambda: (
            no_baskets(baskets) or "No recommendations: every item is there already, or excluded."
        ),
        baskets=baskets if request.source is not None else None,
        context={"measures": ["score"], "one_basket": one_basket},
    )


def _reading(request: RecommendRequest, **changes: Any) -> SourceOptions:
    options = {field.name: getattr(request, field.name) for field in fields(SourceOptions)}
    return SourceOptions(**options | changes)


def _read_history(job: Job, request: RecommendRequest, has_both: bool) -> Transactions:
    """--filter picks the baskets to serve, so it reaches the history only where that is all there is."""
    options = _reading(
        request,
        source=coalesce(request.history, request.source),
        filter=choose(has_both, (), request.filter),
    )
    # The date only says which baskets to hold out.
    roles = ("customer", "date") if job.live else ("customer",)
    n_notes = len(job.summary.notes)
    past = read_transactions(
        job, options, {"customer": request.customer}, recognise=roles, shows_baskets=True
    )
    if job.live and has_both:
        job.summary.notes[n_notes:] = [f"History: {note}" for note in job.summary.notes[n_notes:]]
        if request.filter:
            job.summary.note("--filter chose the baskets to serve. The history was read whole.")
    return past


def _given_basket(request: RecommendRequest, past: Transactions, history: Baskets) -> Relation:
    held = past.find_items(as_tuple(request.holding), "--holding", must_exist=False)
    return STEPS.given_basket(history, held.sql)


def _read_source(job: Job, request: RecommendRequest, past: Transactions) -> Relation:
    options, customer = _reading(request), request.customer
    if isinstance(request.source, list | tuple):
        # A list of baskets has no columns, so the options that name them are the history's.
        options = replace(options, basket=(), item=None, label=(), quantity=None, layout=None)
        customer = None
    source = read_transactions(
        job, options, {"customer": customer}, recognise=("customer",), shows_baskets=True
    )
    lines = STEPS.retyped(source.lines, *(_retyped(job, role, source, past) for role in ("item", "customer")))
    return STEPS.respelled(lines, past.spellings, folded(raw("line.item"))) if past.spellings else lines


def _retyped(job: Job, role: str, source: Transactions, past: Transactions) -> Sql:
    ours, theirs = source.types.get(role, ""), past.types.get(role, "")
    if ours and theirs and job.dialect.is_native:
        return cast_key(raw(role), ours, theirs)
    if role == "item" and ours and theirs and (kind_of(ours) == "text") != (kind_of(theirs) == "text"):
        raise LiftsqlError(
            f"The source's items are of type {ours}, and the history's of type {theirs}. Cast one in a query."
        )
    return raw(role)


def _note_learning(job: Job, recommender: Recommender, served: Served, has_both: bool) -> None:
    floor, n_rules = job.row(recommender.floor), job.size(recommender.partners)
    job.summary.note(
        f"Learned {counted(n_rules, 'pair rule')} from {counted(floor['n_baskets'], 'basket')}."
        f" Each is in {floor['min_count']:,} or more.",
        n_rules=n_rules,
        min_count=floor["min_count"],
    )
    seen = job.row(STEPS.overlap(served, recommender.habits))
    if seen["n_with_customer"]:
        job.summary.note(
            f"Used the customer's own purchases for {seen['n_with_customer']:,} of"
            f" {counted(seen['n_baskets'], 'basket')}."
        )
    elif has_both and job.size(recommender.habits):
        job.summary.note("No basket names a customer of the history, so their own purchases went unused.")
    if has_both and seen["n_baskets"] and not seen["n_with_item"]:
        job.summary.note("No item of the source is in the history. Check that --item means the same in both.")
    if reasons := {row["reason"]: row["n"] for row in job.rows(STEPS.reasons(served.chosen))}:
        said = ", ".join(f"{n:,} {reason}" for reason, n in reasons.items())
        job.summary.note(f"Reasons: {said}.", reasons=reasons)
