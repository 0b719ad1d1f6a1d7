"""`rules --recount`: count saved rules on other data, and test whether they hold there."""

from dataclasses import replace

from liftsql.commands.emptiness import no_baskets
from liftsql.commands.judging import BASKET_SIZE, added_columns, read_described_baskets
from liftsql.commands.lines import Lines
from liftsql.commands.rule_table import RuleTable
from liftsql.commands.rules import finish
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.mining import RulesRequest
from liftsql.options.option import as_tuple, flag
from liftsql.plan.evidence import add_customers, hold
from liftsql.plan.given_rules import count_given_rules, in_every_segment
from liftsql.plan.limits import limit_rows
from liftsql.plan.measures import add_measures, restart
from liftsql.plan.plan import Plan
from liftsql.plan.presenting import split_names
from liftsql.plan.search import Search
from liftsql.query.sql import Relation, raw
from liftsql.read.saved_rules import SavedRules, comparable_segments, read_rules
from liftsql.result import Result
from liftsql.wording import counted

# Each of these would pick among the rules, and a holdout check that drops its failures checks nothing.
SELECTING = (
    *("min_support", "min_count", "min_confidence", "min_lift", "min_customers", "productive"),
    *("max_length", "max_consequent", "antecedent", "consequent", "exclude", "family"),
)
RECOUNT_MEASURES = ("holm_p", "saved_confidence", "saved_lift")


def run(job: Job, request: RulesRequest) -> Result:
    if refused := [flag(name) for name in request.given() if name in SELECTING]:
        raise LiftsqlError(
            f"--recount counts every saved rule, so it takes no {' or '.join(refused)}."
            " Choose the rules when you mine them."
        )
    plan, table = job.plan, _table(request)
    lines = read_described_baskets(job, request, with_sizes=request.adjust_for == BASKET_SIZE)
    if plan.live and (reason := no_baskets(plan)):
        raise LiftsqlError(reason)
    saved = read_rules(job, request.recount, lines.item_type, lines.spellings)
    count_given_rules(plan, _claims(job, saved, lines))
    if request.top is None or request.top > request.max_results:
        limit_rows(plan, "rules", "rules", request.max_results, None if request.by else saved.n_rules)
    _add_holm(plan, request.alpha)
    bound = _note_tally(plan, saved) if plan.live else None
    if request.customer:
        add_customers(plan)
    why_empty = f"{saved.name} has no rules" + (" for these segments." if saved.n_rules else ".")
    result = finish(plan, request, Search(), table, lines, bound, lambda: why_empty)
    if saved.has_counts and not request.measures:
        result = replace(result, context={**result.context, "measures": (*table.measures, "saved_lift")})
    return result


def _table(request: RulesRequest) -> RuleTable:
    """The columns of `rules`; those of a recount come only when they are asked for."""
    measures = split_names(as_tuple(request.measures))
    added = [*added_columns(request), *RECOUNT_MEASURES]
    table = RuleTable.asked(measures, as_tuple(request.sort), added, improvement=False)
    unasked = () if "all" in measures else set(RECOUNT_MEASURES).difference(measures)
    return replace(table, measures=tuple(name for name in table.measures if name not in unasked))


def _claims(job: Job, saved: SavedRules, lines: Lines) -> Relation:
    """A rule is counted in the segment that it was saved with, or else in every one."""
    plan = job.plan
    restart(plan, "saved_rules", saved.rules)
    add_measures(plan, "saved_rules", ["confidence", "lift", "cross_difference"])
    if saved.segment_name and plan.scope["segmented"]:
        ours, theirs = comparable_segments(
            job, raw("rule.segment"), saved.segment_type, raw("named.segment"), lines.types["segment"]
        )
        plan.view("recount/in_saved_segment", "saved_rules", saved_segment=ours, source_segment=theirs)
        return plan.view("recount/saved_claims", segment_columns=raw("segment_id,"))
    if saved.segment_name:
        plan.summary.note(
            f"These rules were saved by {saved.segment_name}."
            " Without --by, each is counted once, in all baskets."
        )
    return in_every_segment(plan, plan.view("recount/saved_claims", segment_columns=raw("")))


def _add_holm(plan: Plan, alpha: float) -> None:
    restart(plan, "claimed_tables", plan.view("recount/claimed_tables"))
    add_measures(plan, "claimed_tables", ["fisher_p"])
    hold(plan, "claimed_tables")
    plan.table("recount/holm", "rules", alpha=alpha, activity="Testing rules")
    plan.computed["rules"] = {"significant"}


def _note_tally(plan: Plan, saved: SavedRules) -> int:
    """Return the number of rules counted."""
    tally = plan.row(plan.load("recount/tally"))
    if n_rules := int(tally["n_recounted"]):
        absent = f" No basket holds {tally['n_absent']:,} of them." if tally["n_absent"] else ""
        plan.summary.note(
            f"Recounted {counted(n_rules, 'rule')} of {saved.name}: {tally['n_confirmed']:,} significant"
            f" in the saved direction, with Holm's correction.{absent}",
            **tally,
        )
    if saved.segment_name and plan.scope["segmented"] and n_rules < saved.n_rules:
        plan.summary.note(
            f"Left out {counted(saved.n_rules - n_rules, 'rule')}"
            " that repeat or whose segment has no baskets here."
        )
    return n_rules
