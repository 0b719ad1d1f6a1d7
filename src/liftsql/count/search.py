"""What to look for."""

from dataclasses import dataclass

from liftsql.options.source import ResourceOptions
from liftsql.query.deferred import greatest
from liftsql.read.transactions import NO_ITEMS, ItemList

# No search gets this far: an itemset of this length has 2^64 frequent subsets.
ANY_LENGTH = 64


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
    exclude: ItemList = NO_ITEMS
    max_results: int = ResourceOptions.max_results
    # all, closed or maximal
    kind: str = "all"

    @property
    def condenses(self) -> bool:
        return self.kind != "all"

    @property
    def itemset_limit(self) -> int:
        """A low --max-results limits the result only: a few rules can take many itemsets to find."""
        return greatest(self.max_results, ResourceOptions.max_results)
