"""`rules --recount`: count saved rules on other data, and test whether they hold there."""

from dataclasses import dataclass

from liftsql.analyses.empty_results import refuse_no_baskets
from liftsql.analyses.saved import in_saved_segment
from liftsql.analyses.searching import Dataset, may_flood
from liftsql.count.given import count_given, in_every_segment
from liftsql.count.itemsets import Counts
from liftsql.count.limits import limit_rows
from liftsql.formulas import with_measures
from liftsql.job import Job
from liftsql.options.mining import RulesRequest
from liftsql.query.sql import Relation, raw
from liftsql.query.steps import Steps
from liftsql.read.saved_rules import SavedRules, read_rules
from liftsql.wording import counted

STEPS = Steps("analyses/recount")
RECOUNT_COLUMNS = ("holm_p", "saved_confidence", "saved_lift")


@dataclass(frozen=True)
class Recount:
    # With `significant` and the `RECOUNT_COLUMNS`.
    rules: Relation
    counts: Counts
    n_rules: int | None
    had_counts: bool
    why_empty: str


def recount(job: Job, request: RulesRequest, dataset: Dataset) -> Recount:
    transactions, baskets = dataset.transactions, dataset.baskets
    refuse_no_baskets(job, baskets)
    saved = read_rules(job, request.recount, transactions.types["item"], transactions.spellings)
    given = count_given(job, _claims(job, saved, dataset), baskets, dataset.slots)
    rules = given.rules
    if may_flood(request.top, request.max_results):
        rules = limit_rows(job, rules, "rules", request.max_results, None if request.by else saved.n_rules)
    claimed_tables = with_measures(STEPS.claimed_tables(rules), ["fisher_p"]).held()
    rules = STEPS.holm(rules, claimed_tables, request.alpha)
    n_rules = _note_tally(job, rules, saved, baskets.segmented) if job.live else None
    why_empty = f"{saved.name} has no rules" + (" for these segments." if saved.n_rules else ".")
    return Recount(rules, given.counts, n_rules, saved.has_counts, why_empty)


def _claims(job: Job, saved: SavedRules, dataset: Dataset) -> Relation:
    """A rule is counted in the segment that it was saved with, or else in every one."""
    measures, baskets = ["confidence", "lift", "cross_difference"], dataset.baskets
    if saved.segment_names and baskets.segmented:
        placed = in_saved_segment(job, saved, baskets, dataset.transactions.types)
        return STEPS.saved_claims(with_measures(placed, measures), segment_columns=raw("segment_id,"))
    if saved.segment_names:
        job.summary.note(
            f"These rules were saved by {', '.join(saved.segment_names)}."
            " Without --by, each is counted once, in all baskets."
        )
    return in_every_segment(
        STEPS.saved_claims(with_measures(saved.rules, measures), segment_columns=raw("")), baskets
    )


def _note_tally(job: Job, rules: Relation, saved: SavedRules, segmented: bool) -> int:
    """Return the number of rules counted."""
    tally = job.row(STEPS.tally(rules))
    if n_rules := int(tally["n_recounted"]):
        absent = f" No basket holds {tally['n_absent']:,} of them." if tally["n_absent"] else ""
        job.summary.note(
            f"Recounted {counted(n_rules, 'rule')} of {saved.name}: {tally['n_confirmed']:,} significant"
            f" in the saved direction, with Holm's correction.{absent}",
            **tally,
        )
    if saved.segment_names and segmented and n_rules < saved.n_rules:
        job.summary.note(
            f"Left out {counted(saved.n_rules - n_rules, 'rule')}"
            " that repeat or whose segment has no baskets here."
        )
    return n_rules
