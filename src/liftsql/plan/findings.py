"""The steps of `discover`: judge rules against every simpler explanation, and search just deep enough."""

from dataclasses import dataclass, replace

from liftsql.plan.baskets import add_items, add_thresholds
from liftsql.plan.evidence import add_adjustment, add_customers, add_shorter, hold, keep_by_family
from liftsql.plan.itemsets import count_itemsets
from liftsql.plan.measures import add_measures, restart
from liftsql.plan.plan import Plan
from liftsql.plan.presenting import SortKey, keep_top
from liftsql.plan.rules import add_critical_values, add_splits, apply_constraints, keep
from liftsql.plan.search import Search
from liftsql.query.sql import Relation, Sql, raw

DEFAULT_TOP = 20
DEFAULT_MIN_LIFT = 1.2
DEFAULT_MAX_LENGTH = 3
# How much lower each search for pairs goes while there are too few findings.
STEP_DOWN = 0.2


@dataclass(frozen=True)
class Scrutiny:
    """What else a finding must stand up to. `lines` and `basket_slots` must have the matching facts."""

    by_stratum: bool = False
    by_customer: bool = False
    min_customers: int | Sql | None = None
    by_family: bool = False


def add_findings(plan: Plan, search: Search, top: int | Sql, scrutiny: Scrutiny) -> None:
    """Define `rules` as findings, one per itemset, among which are each segment's `top` by `excess`."""
    add_thresholds(plan, search)
    add_critical_values(plan, search)
    plan.view("findings/lowest_floors", log_p=_log_p(plan, "n", "mean"))
    # One statement has one try at pairs before it must go to the lowest count, so it starts lower.
    most = raw("n_baskets" if plan.live else "sqrt(CAST(n_baskets AS DOUBLE)) / 2")
    plan.table("findings/first_floors", "thresholds", most=most)
    while True:
        # Pairs are cheap, and any findings at all give a floor that is safe for the longer ones.
        findings = _search(plan, replace(search, max_length=2), scrutiny)
        searched = plan.step("thresholds")
        plan.table(
            "findings/next_floors",
            "thresholds",
            findings=findings,
            top=top,
            step_down=STEP_DOWN if plan.live else 0,
        )
        if not plan.live or not _count(plan, "$thresholds AS segment WHERE NOT is_safe"):
            break
    lowered = "$thresholds AS a JOIN $searched AS b USING (segment_id) WHERE a.min_count < b.min_count"
    if search.max_length != 2 or not plan.live or _count(plan, lowered, searched=searched):
        _search(plan, search, scrutiny)


def _count(plan: Plan, rows: str, **values: object) -> int:
    return int(plan.row(plan.sql("SELECT count(*) AS n FROM " + rows, **values))["n"])


def _search(plan: Plan, search: Search, scrutiny: Scrutiny) -> Relation:
    add_items(plan, search)
    count_itemsets(plan, search)
    restart(plan, "rules", add_splits(plan, replace(search, min_confidence=0.0, max_consequent=1)))
    judge(plan, search, scrutiny)
    keep(plan, "rules", raw("is_finding"))
    if scrutiny.min_customers:
        keep(plan, "rules", plan.sql("n_customers >= $least", least=scrutiny.min_customers))
    return _one_per_itemset(plan, search, scrutiny, inside_family=False)


def judge(plan: Plan, search: Search, scrutiny: Scrutiny) -> None:
    """Add `adjusted_lift`, `excess` and `is_finding` to `rules`, dropping itemsets that plainly fail.

    `rules` holds every one-item cut of its itemsets; `thresholds` has `least_excess`.
    """
    plan.view("rules/with_critical_value", "rules")
    add_measures(plan, "rules", ["lift", "cross_difference", "chance_both"])
    log_p = _log_p(plan, "rule.n_both", "rule.chance_both")
    plan.table("findings/promising", "rules", min_lift=search.min_lift, log_p=log_p, activity="Testing rules")
    add_shorter(plan)
    plan.table("findings/productive_itemsets", "rules")
    add_adjustment(plan, search, by_size=True, by_stratum=scrutiny.by_stratum)
    if scrutiny.by_customer:
        add_customers(plan)
    plan.view(
        "findings/judged",
        "rules",
        min_lift=search.min_lift,
        set_aside=raw("n_top_customer" if scrutiny.by_customer else "0"),
        log_p=_log_p(plan, "evidence", "strongest"),
    )


def add_substitutes(plan: Plan, search: Search, scrutiny: Scrutiny) -> None:
    """Define `rules` as the pairs that avoid each other, with a negative `excess`."""
    add_thresholds(plan, search)
    add_critical_values(plan, search)
    # A constraint can't narrow the baskets here: the pairs sought are the ones missing from them.
    add_items(plan, replace(search, antecedent=None, consequent=None))
    plan.table("substitutes/held", activity="Collecting baskets")
    plan.scope["itemsets"] = plan.table("substitutes/singles")
    plan.table("substitutes/meetings", activity="Counting pairs")
    restart(plan, "rules", plan.view("substitutes/pair_rules"))
    plan.view("rules/with_critical_value", "rules")
    add_measures(plan, "rules", ["chance_both"])
    _keep_falling_short(plan, search, "chance_both")
    add_adjustment(plan, search, by_size=True, by_stratum=scrutiny.by_stratum)
    _keep_falling_short(plan, search, "expected")
    plan.define("rules", plan.sql("SELECT *, n_both - expected AS excess FROM $rules AS rule"))
    _one_per_itemset(plan, search, scrutiny, inside_family=True)


def rank_findings(plan: Plan, top: int | Sql) -> list[SortKey]:
    """Cut `rules` to each segment's top findings, and return the keys that rank them."""
    # Sums of doubles differ in their last digits from run to run, which must not decide a tie.
    rounded = "SELECT *, floor(abs(excess) * 1e6 + 0.5e0) AS rank_by FROM $rules AS rule"
    ranking = [SortKey("rank_by", descending=True), SortKey("antecedent"), SortKey("consequent")]
    plan.scope["rules"] = keep_top(plan, plan.define("rules", plan.sql(rounded)), ranking, top)
    return ranking


def _keep_falling_short(plan: Plan, search: Search, mean: str) -> None:
    log_p = _log_p(plan, "n_both", mean)
    plan.view("substitutes/falling_short", "rules", mean=raw(mean), min_lift=search.min_lift, log_p=log_p)


def _one_per_itemset(plan: Plan, search: Search, scrutiny: Scrutiny, inside_family: bool) -> Relation:
    apply_constraints(plan, search)
    add_measures(plan, "rules", ["confidence"])
    keep(plan, "rules", plan.sql("confidence >= $least", least=search.min_confidence))
    if scrutiny.by_family:
        keep_by_family(plan, inside_family)
    plan.view("findings/best_direction", "rules")
    hold(plan)
    return plan.step("rules")


def _log_p(plan: Plan, count: str, mean: str) -> Sql:
    return plan.load("findings/poisson_bound", count=raw(count), mean=raw(mean))
