"""What to look for. A value is a Python value, or SQL such as a macro's parameter."""

from dataclasses import dataclass

from liftsql.options.source import ResourceOptions
from liftsql.query.sql import Sql

# No search gets this far: an itemset of this length has 2^64 frequent subsets.
ANY_LENGTH = 64


@dataclass(frozen=True)
class Search:
    min_support: float | Sql = 0.0
    min_count: int | Sql = 1
    max_length: int | Sql = ANY_LENGTH
    max_consequent: int | Sql = 1
    min_confidence: float | Sql = 0.0
    min_lift: float | Sql | None = None
    alpha: float | Sql = 0.05
    # Lists of distinct items, or None for no constraint. A macro's list may turn out to be empty.
    antecedent: Sql | None = None
    consequent: Sql | None = None
    exclude: Sql | None = None
    max_results: int | Sql = ResourceOptions.max_results

    @property
    def itemset_limit(self) -> int | Sql:
        """A low --max-results limits the result only: a few rules can take many itemsets to find."""
        default = ResourceOptions.max_results
        if isinstance(self.max_results, Sql):
            return Sql(("greatest(", *self.max_results.parts, f", {default})"))
        return max(self.max_results, default)
