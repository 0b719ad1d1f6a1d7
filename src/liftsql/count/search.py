"""What to look for."""

from dataclasses import dataclass, replace

from liftsql.options.source import ResourceOptions
from liftsql.query.deferred import greatest, length
from liftsql.query.sql import Relation, raw
from liftsql.read.transactions import NO_ITEMS, ItemList

# No search gets this far: an itemset of this length has 2^64 frequent subsets.
ANY_LENGTH = 64


@dataclass(frozen=True)
class Allowed:
    """The items that a side of a rule may hold. Unless it `is_limited`, it may hold any."""

    items: Relation
    is_limited: bool


ANY_ITEM = Allowed(Relation("any_item", raw("SELECT NULL AS item")), is_limited=False)


@dataclass(frozen=True)
class Search:
    min_support: float = 0.0
    min_count: int = 1
    max_length: int = ANY_LENGTH
    max_consequent: int = 1
    min_confidence: float = 0.0
    min_lift: float = 0.0
    alpha: float = 0.05
    antecedent: ItemList = NO_ITEMS
    consequent: ItemList = NO_ITEMS
    antecedent_in: Allowed = ANY_ITEM
    consequent_in: Allowed = ANY_ITEM
    exclude: ItemList = NO_ITEMS
    max_results: int = ResourceOptions.max_results
    # all, closed or maximal
    kind: str = "all"

    @property
    def is_constrained(self) -> bool:
        """Whether a side must hold some items, or may hold only some."""
        names_items = length(self.antecedent.keys) + length(self.consequent.keys) > 0
        return names_items | self.antecedent_in.is_limited | self.consequent_in.is_limited

    def unconstrained(self) -> "Search":
        return replace(
            self, antecedent=NO_ITEMS, consequent=NO_ITEMS, antecedent_in=ANY_ITEM, consequent_in=ANY_ITEM
        )

    @property
    def condenses(self) -> bool:
        return self.kind != "all"

    @property
    def itemset_limit(self) -> int:
        """A low --max-results limits the result only: a few rules can take many itemsets to find."""
        return greatest(self.max_results, ResourceOptions.max_results)
