"""Which rules and items differ between two sides, once basket size and customers are allowed for."""

from liftsql.count.baskets import Baskets
from liftsql.count.sets import Sets, Slots
from liftsql.formulas import with_measures
from liftsql.query.sql import Relation, Sql
from liftsql.query.steps import Steps

STEPS = Steps("analyses/shifts")
# Size varies a little within a band too, and among millions of baskets that alone would be significant.
LEAST_RATIO = 1.2


class Shifts:
    """The tests over `slots` whose strata are `before` and `after`.

    A family has a `test_id` and an `alpha` for each test. Those that pass come back with their `surplus`
    on the later side and a two-sided `p_value`.
    """

    def __init__(self, baskets: Baskets, slots: Slots) -> None:
        self._baskets, self._slots, self._cells = baskets, slots, STEPS.cells(slots)
        self._shoppers = STEPS.shopper_slots(slots)
        self._trips = STEPS.trips(self._shoppers)
        self._trip_products = STEPS.trip_products(self._trips)

    def count_sets(self, sets: Sets) -> Relation:
        return STEPS.set_octaves(sets, self._cells)

    def count_items(self, is_searched: Sql) -> Relation:
        return STEPS.item_cells(self._baskets, self._slots, self._cells, is_searched)

    def of_rules(self, family: Relation, sets: Sets, set_octaves: Relation) -> Relation:
        octaves = STEPS.rule_octaves(family, set_octaves, self._cells)
        candidates = _significant(STEPS.rule_scores(octaves))
        weights = STEPS.rule_weights(octaves, candidates, self._cells)
        set_weights = STEPS.set_weights(weights)
        totals = STEPS.rule_totals(set_weights, sets.words_of(set_weights), self._shoppers)
        return self._by_shopper(candidates, weights, totals)

    def of_items(self, family: Relation, item_cells: Relation, sides: Relation) -> Relation:
        bands = STEPS.item_bands(family, item_cells, self._cells)
        candidates = _significant(STEPS.item_scores(bands, sides))
        weights = STEPS.item_weights(bands, candidates, self._cells)
        totals = STEPS.item_totals(weights, self._baskets, self._shoppers)
        return self._by_shopper(candidates, weights, totals)

    def _by_shopper(self, candidates: Relation, weights: Relation, totals: Relation) -> Relation:
        """Shoppers can only raise a variance, so the costly part is done for the candidates alone."""
        return _significant(STEPS.by_shopper(candidates, weights, totals, self._trips, self._trip_products))


def _significant(scores: Relation) -> Relation:
    rows = with_measures(STEPS.standardised(scores, LEAST_RATIO), ["p_value"], ["chi_square", "absolute_z"])
    return rows.where("p_value <= alpha").held("Testing the differences")
