"""Learn from past baskets what to offer: pair rules, each customer's own purchases, and bestsellers."""

from dataclasses import dataclass

from liftsql.analyses.matching import match
from liftsql.count.baskets import Baskets
from liftsql.count.items import code_items, is_allowed
from liftsql.count.itemsets import count_itemsets
from liftsql.count.rules import find_rules
from liftsql.count.search import Search
from liftsql.formulas import with_measures
from liftsql.job import Job
from liftsql.query.sql import Relation
from liftsql.query.steps import Steps
from liftsql.read.transactions import ItemList

STEPS = Steps("analyses/recommender")
# Baskets added to the denominator of a share, so that one seen in few baskets counts for less.
RULE_DOUBT, HABIT_DOUBT = 20, 2
# The rules kept for each item, and the items kept for each customer.
MOST_KEPT = 50


@dataclass(frozen=True)
class Served:
    """Baskets with the items that they hold, and their recommendations, both by id."""

    baskets: Relation
    held: Relation
    scored: Relation
    filled: Relation


class Recommender:
    """The lines of all baskets here have a `customer`."""

    def __init__(
        self, job: Job, history: Baskets, exclude: ItemList, min_confidence: float, min_lift: float
    ) -> None:
        self._job, self._history = job, history
        self._shoppers, purchases = STEPS.shoppers(history), STEPS.purchases(history)
        self.stock = STEPS.stock(purchases, is_allowed(exclude))
        self.floor = STEPS.floor(purchases, self._shoppers)
        self._coded = Baskets(job, STEPS.by_id(purchases, self.stock))
        search = Search(max_length=2, min_confidence=min_confidence, min_lift=min_lift)
        rules = find_rules(
            job, count_itemsets(job, code_items(self._coded, self.floor, search), search), search
        )
        measured = with_measures(rules, ["confidence", "lift", "cross_difference"])
        self.partners = STEPS.partners(measured, self.stock, RULE_DOUBT, MOST_KEPT)
        self.habits = STEPS.habits(self._coded.all_lines, self._shoppers, self.stock, HABIT_DOUBT, MOST_KEPT)

    def serve(self, baskets: Baskets, top: int) -> Served:
        shoppers, coded = self._shoppers, self._coded
        if baskets is not self._history:
            shoppers = STEPS.shoppers(baskets)
            coded = Baskets(self._job, STEPS.by_id(STEPS.purchases(baskets), self.stock))
        held = coded.all_lines
        served, matched = STEPS.served(shoppers, held, top), match(self.partners, coded, top).ranked
        scored = STEPS.scored(STEPS.candidates(matched, served, held, self.partners, self.habits), held, top)
        filled = STEPS.filled(scored, STEPS.bestsellers(served, held, scored, self.stock, top))
        return Served(served, held, scored, filled)

    def bestsellers(self, served: Served, top: int) -> Relation:
        """What the same baskets would get from the bestsellers alone."""
        return STEPS.bestsellers(served.baskets, served.held, served.scored.where("false"), self.stock, top)

    def named(self, filled: Relation, labels: Relation) -> Relation:
        return STEPS.recommendations(filled, self.partners, STEPS.labelled_stock(self.stock, labels))
