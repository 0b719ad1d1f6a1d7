"""Pairs of items that avoid each other."""

from liftsql.analyses.evidence.adjustment import with_adjustment
from liftsql.analyses.evidence.significance import critical_values, log_poisson_tail, with_critical_value
from liftsql.analyses.findings import Findings
from liftsql.analyses.searching import Dataset
from liftsql.count.items import code_items
from liftsql.count.itemsets import Counts
from liftsql.count.search import Search
from liftsql.formulas import with_measures
from liftsql.query.sql import Relation, raw
from liftsql.query.steps import Steps

STEPS = Steps("analyses/substitutes")


def find_substitutes(dataset: Dataset, search: Search) -> Findings:
    """Both rules of each pair, with a negative `excess`."""

    def falling_short(rules: Relation, mean: str) -> Relation:
        return STEPS.falling_short(rules, search, mean=raw(mean), log_p=log_poisson_tail("n_both", mean))

    baskets = dataset.baskets
    critical = critical_values(baskets, search)
    # A constraint can't narrow the baskets here: the pairs sought are the ones missing from them.
    everywhere = search.unconstrained()
    coded = code_items(baskets, baskets.thresholds(search.min_count, search.min_support), everywhere)
    held = STEPS.held(coded)
    singles = STEPS.singles(held, coded, critical_values=critical)
    counts = Counts(coded, singles, singles, singles)
    rules = with_critical_value(
        STEPS.pair_rules(singles, meetings=STEPS.meetings(held, singles, baskets)), critical
    )
    rules = falling_short(with_measures(rules, ["chance_both"]), "chance_both")
    rules = with_adjustment(rules, counts, dataset.slots, search, by_size=True, by_stratum=dataset.has_strata)
    rules = falling_short(rules, "expected").select(
        "SELECT *, n_both - expected AS excess FROM $rows AS rule"
    )
    return Findings(rules, counts)
