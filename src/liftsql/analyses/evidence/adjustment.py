"""What a rule's count would be if only basket size, or a column such as the store, linked its sides."""

from liftsql.count.itemsets import Counts
from liftsql.count.search import Search
from liftsql.count.sets import Sets, Slots, locate_sets
from liftsql.formulas import with_measures
from liftsql.job import Job
from liftsql.query.deferred import choose, either, when
from liftsql.query.sql import Relation, raw
from liftsql.query.steps import Steps

STEPS = Steps("analyses/evidence/adjustment")
STRATUM_COLUMNS = ["mh_odds_ratio", "mh_chi_square", "mh_p_value", "reversed"]
# A smaller lift isn't worth a line of the summary, and fewer repeated lines hardly change it.
NOTABLE_LIFT, FEW_REPEATS = 1.1, 1.05
SAMPLED_BASKETS = 50_000


def with_adjustment(
    rules: Relation, counts: Counts, slots: Slots, search: Search, *, by_size: bool, by_stratum: bool
) -> Relation:
    """Add `expected` and `adjusted_lift`, and for strata the Mantel-Haenszel columns.

    The slots must know the same facts.
    """
    rules = with_measures(rules, ["cross_difference", "chance_both"]).held("Making rules")

    def located(*more: str) -> Sets:
        return locate_sets(
            counts.coded, counts.itemsets, slots, rules, "antecedent_key", "consequent_key", *more
        )

    sets = either(by_stratum, lambda: located("key"), located)
    stratified = when(by_stratum, lambda: with_strata(rules, sets, slots), rules)
    size_moments = STEPS.size_moments(slots, longest=search.max_length)
    sized = when(by_size, lambda: STEPS.by_size(stratified.held(), sets, size_moments), stratified)
    others = choose(by_stratum, raw("expected_by_stratum, "), raw(""))
    cautious = STEPS.cautious_expectation(others).sql
    return STEPS.adjusted_lift(sized, expected=choose(by_size, cautious, raw("expected_by_stratum")))


def note_size_lift(job: Job, counts: Counts) -> None:
    baskets = counts.coded.baskets
    seen = job.row(STEPS.size_lift(baskets, counts.frequent_items))
    if (seen["repeats"] or 1) > FEW_REPEATS:
        seen = job.row(STEPS.size_lift(baskets.sample(SAMPLED_BASKETS), counts.frequent_items))
    if (lift := seen["size_lift"] or 0) >= NOTABLE_LIFT:
        job.summary.note(
            f"Basket size alone gives the average pair of items a lift of about {lift:.1f}."
            " --adjust-for basket-size allows for that, and so does discover.",
            size_lift=lift,
        )


def with_strata(rules: Relation, sets: Sets, slots: Slots) -> Relation:
    """Add `expected_by_stratum` and the Mantel-Haenszel columns. `sets` has each itemset and its sides."""
    terms = ["cross_difference", "diagonal_product", "off_diagonal_product", "margin_product"]
    rule_strata = with_measures(
        STEPS.rule_strata(rules, slots, set_strata=STEPS.set_strata(sets, slots)), terms
    )
    pooled = with_measures(
        STEPS.mantel_haenszel(rule_strata), ["p_value"], given=["chi_square", "absolute_z"]
    )
    return STEPS.by_stratum(rules, mantel_haenszel=pooled)
