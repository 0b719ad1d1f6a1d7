"""Pairs of items that avoid each other.

Where customers come back, these are the pairs that the same customers buy on different trips. Elsewhere
they are the pairs that are seldom together.
"""

from dataclasses import replace

from liftsql.analyses.evidence.explanations import Tests
from liftsql.analyses.evidence.groups import Traits, group_baskets, moments
from liftsql.analyses.findings import Findings, Select
from liftsql.analyses.related import one_per_group, sides_named
from liftsql.count.items import code_items
from liftsql.count.itemsets import Counts
from liftsql.query.sql import bind, union
from liftsql.query.steps import Steps

STEPS = Steps("analyses/substitutes")
# Customers decide where this share of the baskets can show what they swap.
LEAST_REGULAR_SHARE = 0.1
# Every two items that a customer has ever bought make a pair, so only this many items are compared.
MOST_SELLERS = 1000


def find_substitutes(tests: Tests, top: int, select: Select) -> Findings:
    """Their `excess` is negative."""
    dataset, search = tests.dataset, tests.search
    baskets, thresholds = dataset.baskets, dataset.baskets.thresholds(search.min_count, search.min_support)
    customers = group_baskets(
        dataset, replace(Traits.of(dataset), store=False, date=False), within_strata=True
    )
    regular = STEPS.regular_baskets(customers, baskets)
    # A constraint can't narrow the baskets here: the pairs sought are the ones missing from them.
    coded = code_items(baskets, thresholds, search.unconstrained())
    held = STEPS.held(coded, dataset.slots)
    singles = STEPS.singles(
        held,
        coded,
        STEPS.segment_ways(regular, baskets, dataset.slots, LEAST_REGULAR_SHARE),
        tests.critical_values,
        tests.support_scale,
        is_wanted=bind("$roles > 0", roles=sides_named(search)),
        most_sellers=MOST_SELLERS,
    )
    sellers = STEPS.seller_lines(held, singles, regular, baskets)
    swapped = STEPS.swapped_pairs(sellers, STEPS.seller_strata(sellers, customers), baskets, **moments("1"))
    seldom = STEPS.seldom_pairs(singles, STEPS.meetings(held, singles, baskets))
    rules = STEPS.pair_rules(singles, union("pairs", [seldom, swapped]))
    itemsets = STEPS.itemsets(singles, rules)
    counts = Counts(coded, itemsets, itemsets, singles)

    weighing = tests.dropping(coded).as_substitutes(
        tests.prepared(rules, tail="-1").held(), counts, customers
    )
    judged = weighing.judged().where("obstacle IS NULL").held("Making rules")
    grouped = one_per_group(select(judged, counts), judged, STEPS.no_twins(singles), top)
    return Findings(grouped, counts, weighing.outcomes)
