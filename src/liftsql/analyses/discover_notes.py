"""What the summary of `discover` says about the patterns that it doesn't list."""

from dataclasses import replace

from liftsql.analyses import substitutes
from liftsql.analyses.arranging import with_labels
from liftsql.analyses.evidence import explanations
from liftsql.analyses.evidence.explanations import Tests
from liftsql.analyses.evidence.family import within_a_family
from liftsql.analyses.evidence.significance import with_critical_value, with_significance
from liftsql.analyses.findings import STEPS, Findings, within_reach
from liftsql.analyses.searching import SIMILAR_NAMES
from liftsql.contingency import COUNTS, SIDES
from liftsql.count.rules import constrained, split
from liftsql.formulas import with_measures
from liftsql.job import Job
from liftsql.options.mining import DiscoverRequest
from liftsql.query.sql import Relation, bind, raw
from liftsql.query.steps import Steps
from liftsql.wording import counted, item_names

WORDING = Steps("wording")
_EXPLANATIONS = {
    "chance": "chance",
    "basket_size": "basket size",
    "shorter_rule": "a shorter rule",
    "one_customer": "one customer's habit",
    "store": "the store",
    "date": "the date",
    "customer": "customers' tastes",
    "third_item": "a third item",
}


def note_all(job: Job, request: DiscoverRequest, tests: Tests, found: Findings) -> None:
    if request.substitutes:
        _note_kind_of_substitutes(job, found)
        return
    _note_explanations(job, request, found)
    _note_misleading(job, tests, found)
    if not request.family:
        heads = found.grouped.heads
        _note_variants(
            job, within_a_family(heads, tests.dataset.transactions, found.counts.coded), job.size(heads)
        )


def _note_explanations(job: Job, request: DiscoverRequest, found: Findings) -> None:
    rows = job.rows(STEPS.obstacles(explanations.STEPS.verdicts(found.outcomes)))
    taken = {row["obstacle"]: row["n"] for row in rows if row["obstacle"]}
    job.summary.facts["explained"] = taken
    if taken:
        names = _EXPLANATIONS | {"stratum": repr(request.adjust_for)}
        shares = ", ".join(f"{n:,} by {names[obstacle]}" for obstacle, n in taken.items())
        total = counted(sum(row["n"] for row in rows), "pattern")
        job.summary.note(f"Of {total} common enough to be listed, these can be explained: {shares}.")


def _note_misleading(job: Job, tests: Tests, found: Findings) -> None:
    """The rule that support and confidence would have chosen, and shouldn't."""
    search, transactions = replace(tests.search, min_confidence=0.5), tests.dataset.transactions
    counts = within_reach(job, found.counts, 2, search)
    pairs = constrained(split(job, counts, search).where("length = 2"), search)
    pairs = with_measures(pairs, ["is_misleading", "cross_difference"]).where("is_misleading").held()
    if not job.size(pairs):
        return
    worst = STEPS.most_misleading(with_significance(with_critical_value(pairs, tests.critical_values)))
    worst = with_measures(worst, ["confidence", "expected_confidence"])
    percents = {name: WORDING.percent(raw(name)).sql for name in ("confidence", "expected_confidence")}
    query = "SELECT *, $confidence AS own_share, $expected_confidence AS usual_share FROM $rows AS rule"
    labelled = with_labels(worst, SIDES, transactions.labels, transactions.has_labels)
    for rule in job.rows(bind(query, rows=labelled, **percents)):
        left, right = (item_names(rule, side) for side in SIDES)
        job.summary.note(
            f"The rule {left} -> {right} looks strong but is misleading: {rule['own_share']} of baskets with"
            f" {left} have {right}, against {rule['usual_share']} of all baskets.",
            misleading={name: rule[name] for name in (*SIDES, *COUNTS)},
        )


def _note_variants(job: Job, variants: Relation, n_findings: int) -> None:
    """A teacup with the same teacup in green is real, but no news to the shop."""
    n_alike = len(job.rows(variants))
    if n_alike > 1 and 2 * n_alike >= n_findings:
        job.summary.note(
            f"By their names, {n_alike:,} of these findings link variants of one product."
            f" --family {SIMILAR_NAMES} leaves such findings out."
        )


def _note_kind_of_substitutes(job: Job, found: Findings) -> None:
    seen = job.row(substitutes.STEPS.reach(found.counts.frequent_items))
    if seen["by_customer"] is False:
        job.summary.note(
            "Without returning customers, a pair can only be shown to be seldom together: different people"
            " may buy its items. Give --customer if a column names the buyer."
        )
    if seen["took_all"] is False:
        job.summary.note(f"Compared the {substitutes.MOST_SELLERS:,} items that sell most often.")
