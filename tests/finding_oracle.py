"""`discover` by brute force from its definition, with exact tails. It shares no code with the product."""

import math
import random
from collections import defaultdict
from fractions import Fraction
from itertools import combinations

from scipy.stats import poisson

from tests.oracle import critical_value, fisher_tail, subset_counts, without


def planted_baskets(seed):
    """Baskets of uneven size with a few bundles, and two items that avoid each other."""
    rng = random.Random(seed)
    items = [f"i{number:02}" for number in range(14)]
    bundles = [rng.sample(items[2:], rng.choice([2, 2, 3])) for _ in range(4)]
    baskets = []
    for _ in range(1500):
        appetite = rng.choice([0.5, 1, 2])
        basket = {item for place, item in enumerate(items) if rng.random() < appetite / (3 + place)}
        basket.update(item for bundle in bundles if rng.random() < 0.06 for item in bundle)
        if {"i00", "i01"} <= basket and rng.random() < 0.8:
            basket.remove(rng.choice(["i00", "i01"]))
        baskets.append(sorted(basket))
    return [basket for basket in baskets if basket]


class Shop:
    def __init__(self, baskets, max_length=3, alpha=0.05):
        self.n = subset_counts(baskets, max_length)
        self.items = sorted({item for basket in baskets for item in basket})
        self.critical = {
            length: critical_value(alpha, [len(self.items)], length, max_length)
            for length in range(2, max_length + 1)
        }
        bands = defaultdict(list)
        for basket in baskets:
            bands[_band(len(basket))].append(basket)
        self.bands = [([len(b) for b in band], subset_counts(band, max_length)) for band in bands.values()]

    def by_chance(self, left, right):
        return Fraction(self.n[left] * self.n[right], self.n[()])

    def by_size(self, left, right):
        total = Fraction(0)
        for sizes, n in self.bands:
            whole, one, other = (
                sum(math.perm(size, k) for size in sizes) for k in (len(left + right), len(left), len(right))
            )
            total += Fraction(n[left] * n[right] * whole, one * other) if whole else 0
        return total

    def shorter_tables(self, left, right):
        """For each antecedent item, the rule's four counts among the baskets with the other ones."""
        for item in left:
            rest = without(left, [item])
            yield self.n[_union(left, right)], self.n[left], self.n[_union(rest, right)], self.n[rest]

    def is_productive(self, left, right):
        return all(
            both * total > one * other
            and fisher_tail(both, one, other, total) <= self.critical[len(left + right)]
            for both, one, other, total in self.shorter_tables(left, right)
        )

    def findings(self, min_lift=1.2):
        """(antecedent, consequent, excess, adjusted lift), best first."""
        found = []
        for items, n in self.n.items():
            if len(items) < 2:
                continue
            cuts = [(without(items, [item]), (item,)) for item in items]
            expected = {cut: max(self.by_chance(*cut), self.by_size(*cut)) for cut in cuts}
            strongest = max(expected.values())
            shorter = (Fraction(a * b, total) for cut in cuts for _, a, b, total in self.shorter_tables(*cut))
            excess = n - max(strongest, *shorter)
            if excess <= 0 or n / strongest < min_lift:
                continue
            if poisson.sf(n - 1, float(strongest)) > self.critical[len(items)]:
                continue
            if productive := [cut for cut in cuts if self.is_productive(*cut)]:
                cut = min(productive, key=lambda cut: (self.n[cut[0]], cut[0]))
                found.append((*cut, float(excess), float(n / expected[cut])))
        return sorted(found, key=lambda finding: (-finding[2], finding[:2]))

    def substitutes(self, min_lift=1.2):
        """Each pair that falls short, with its (negative) excess."""
        found = {}
        for one, other in combinations(self.items, 2):
            n = self.n[one, other]
            expected = float(min(self.by_chance((one,), (other,)), self.by_size((one,), (other,))))
            if n * min_lift <= expected and poisson.cdf(n, expected) <= self.critical[2]:
                found[frozenset([one, other])] = n - expected
        return found


def _band(size):
    """Each size up to 16, then steps of a quarter."""
    return size if size <= 16 else 16 + next(k for k in range(99) if size <= 16 * Fraction(5, 4) ** k)


def _union(left, right):
    return tuple(sorted(left + right))
