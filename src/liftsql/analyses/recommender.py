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
# Added to the denominator of a confidence, so that one seen in few baskets counts for less.
RULE_DOUBT = 20
# The rules kept for each item, and the items kept for each customer.
MOST_KEPT = 50


@dataclass(frozen=True)
class Served:
    """Baskets with the items that they hold, and their recommendations, both by id."""

    baskets: Relation
    held: Relation
    chosen: Relation


class Recommender:
    """The lines of all baskets here have a `customer`."""

    def __init__(
        self, job: Job, history: Baskets, exclude: ItemList, min_confidence: float, min_lift: float
    ) -> None:
        self._job, self._history = job, history
        self._shoppers, purchases = STEPS.shoppers(history), STEPS.purchases(history)
        self.floor = STEPS.floor(purchases, self._shoppers)
        self.stock = STEPS.stock(purchases, self.floor, is_allowed(exclude))
        self._coded = Baskets(job, STEPS.by_id(purchases, self.stock))
        search = Search(max_length=2, min_confidence=min_confidence, min_lift=min_lift)
        counts = count_itemsets(job, code_items(self._coded, self.floor, search), search)
        rules = with_measures(find_rules(job, counts, search), ["confidence", "lift"])
        self.partners = STEPS.partners(rules, self.stock, RULE_DOUBT, MOST_KEPT)
        own_purchases = STEPS.own_purchases(self._coded.all_lines, self._shoppers)
        habit_doubt = STEPS.habit_doubt(own_purchases, self._shoppers, self.stock)
        self.habits = STEPS.habits(own_purchases, habit_doubt, self.stock, MOST_KEPT)

    def serve(self, baskets: Baskets, top: int) -> Served:
        shoppers, coded = self._shoppers, self._coded
        if baskets is not self._history:
            shoppers = STEPS.shoppers(baskets)
            coded = Baskets(self._job, STEPS.by_id(STEPS.purchases(baskets), self.stock))
        held = coded.all_lines
        served = STEPS.served(shoppers, held, top)
        matched = match(self._job, self.partners, coded, top).ranked
        candidates = STEPS.candidates(matched, served, held, self.partners, self.habits, self.stock)
        return Served(served, held, STEPS.chosen(candidates, held, self.stock, top))

    def named(self, chosen: Relation, labels: Relation) -> Relation:
        return STEPS.recommendations(chosen, self.partners, STEPS.labelled_stock(self.stock, labels))
