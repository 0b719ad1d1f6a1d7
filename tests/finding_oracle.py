"""`discover` by brute force from its definition, with exact tails. It shares no code with the product."""

import math
import random
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations

from scipy.special import gammainc
from scipy.stats import poisson

from tests.oracle import critical_value, fisher_tail, subset_counts, without

MIN_LIFT = 1.2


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
    """`customers` and `stores` name those of each basket, with None for an unknown one."""

    def __init__(self, baskets, max_length=3, alpha=0.05, customers=(), stores=()):
        self.baskets, self.traits = baskets, {"customer": customers, "store": stores}
        self.strata = cache(self._strata)
        self.n = subset_counts(baskets, max_length)
        self.items = sorted({item for basket in baskets for item in basket})
        self.critical = {
            length: critical_value(alpha, [len(self.items)], length, max_length)
            for length in range(2, max_length + 1)
        }
        # What a pair's alpha gains for each unit of the product of its items' baskets.
        self.support_scale = len(self.items) * (len(self.items) - 1) / sum(map(len, baskets)) ** 2
        bands = defaultdict(list)
        for basket in baskets:
            bands[_band(len(basket))].append(basket)
        self.bands = [([len(b) for b in band], subset_counts(band, max_length)) for band in bands.values()]

    def by_chance(self, left, right):
        return Fraction(self.n[left] * self.n[right], self.n[()])

    def by_size(self, left, right, given=()):
        """Among the baskets that hold `given`, which both sides include."""
        total = Fraction(0)
        for sizes, n in self.bands:
            whole, one, other, common = (
                sum(math.perm(size, len(items)) for size in sizes)
                for items in (_union(left, right), left, right, given)
            )
            if whole and n[given]:
                total += Fraction(n[left] * n[right] * whole * common, one * other * n[given])
        return total

    def is_productive(self, left, right):
        def raises_confidence(item):
            rest = without(left, [item])
            table = self.n[_union(left, right)], self.n[left], self.n[_union(rest, right)], self.n[rest]
            is_above = table[0] * table[3] > table[1] * table[2]
            return is_above and fisher_tail(*table) <= self.critical[len(left + right)]

        return all(map(raises_confidence, left))

    def alpha(self, items):
        gain = self.support_scale * math.prod(self.n[item,] for item in items) if len(items) == 2 else 0
        return self.critical[len(items)] * (1 + gain)

    def is_kit(self, items):
        return len(items) == 2 and all(self.n[items] >= 0.8 * self.n[item,] for item in items)

    def _strata(self, trait, by_size):
        names = self.traits[trait]
        visits, strata = Counter(names), defaultdict(list)
        for basket, name in zip(self.baskets, names, strict=True):
            octave = max(1, (len(basket) - 1).bit_length()) if by_size else 0
            strata[name if visits[name] > 1 else None, octave].append(set(basket))
        return [
            (name, octave, baskets, _size_effect(baskets, trait == "customer") if octave > 1 else 0)
            for (name, octave), baskets in strata.items()
        ]

    def within(self, trait, left, right, by_size=True, swaps=False):
        """The deviation that counts as evidence, its variance, and the baskets that the trait expects."""
        deviations, observed, variance, surplus = Counter(), 0, 0, 0
        for name, octave, baskets, effect in self.strata(trait, by_size):
            t = len(baskets)
            if t == 1 or (swaps and (name is None or octave == 1)):
                continue
            one, other, both = (sum(b >= set(side) for b in baskets) for side in (left, right, left + right))
            spread = one / t * (1 - one / t) * other / t * (1 - other / t)
            mean = one * other / t + len(left) * effect * spread
            deviation = both - max(0, one + other - t, min(mean, one, other))
            deviations[name] += deviation
            observed, surplus = observed + both, surplus + deviation * t / (t - 1)
            variance += spread * (t * t / (t - 1) + max(effect, 0))
        known = [0, *(value for name, value in deviations.items() if name is not None)]
        set_aside = (min if swaps else max)(known) if trait == "customer" else 0
        n = self.n[_union(left, right)]
        expected = n * max(1 - surplus / observed, 0) if surplus > 0 else n - surplus
        return sum(deviations.values()) - set_aside, variance, expected

    def expectation(self, items):
        """What the best explanation expects of an itemset, or None if it doesn't beat them all."""
        n, alpha = self.n[items], self.alpha(items)
        cuts = [(without(items, [item]), (item,)) for item in items]
        means = [self.by_chance(*cut) for cut in cuts]
        if any(_rise(n - mean, mean) > alpha or n < MIN_LIFT * mean for mean in means):
            return None
        sized = [self.by_size(*cut) for cut in cuts if not self.is_kit(items)]
        size_alpha = math.sqrt(alpha) if len(items) == 2 and any(self.traits.values()) else alpha
        if any(_rise(n - mean, mean) > size_alpha for mean in sized):
            return None
        for one, other in combinations(items, 2) if len(items) > 2 else ():
            left, right, rest = without(items, [one]), without(items, [other]), without(items, [one, other])
            means += [Fraction(self.n[left] * self.n[right], self.n[rest]), self.by_size(left, right, rest)]
        tests = [(n - mean, mean, mean) for mean in means]
        for trait, names in self.traits.items():
            tests += [self.within(trait, *cut, by_size=not self.is_kit(items)) for cut in cuts if names]
        buyers = Counter(
            name
            for name, basket in zip(self.traits["customer"], self.baskets, strict=False)
            if name is not None and set(items) <= set(basket)
        )
        chance, habit = max(self.by_chance(*cut) for cut in cuts), max(buyers.values(), default=0)
        tests.append((n - habit - chance, chance, chance))
        best = max(*sized, *(expected for *_, expected in tests))
        is_beaten = n >= MIN_LIFT * best and all(_rise(*test[:2]) <= alpha for test in tests)
        return float(best) if is_beaten else None

    def third_item(self, pair, best):
        """'none' if no third item explains a pair; 'partly' if a significant rest remains; else 'wholly'."""

        def surplus(*items):
            return self.n[tuple(sorted(items))] - self.by_chance(*((item,) for item in items))

        def beats_chance(*items):
            gain, mean = surplus(*items), self.by_chance(*((item,) for item in items))
            return gain >= (MIN_LIFT - 1) * mean and _rise(gain, mean) <= self.alpha(tuple(sorted(items)))

        def tables(n, third):
            with_it = [n[_union([item], [third])] for item in pair]
            yield (*with_it, n[third,])
            yield (*(n[item,] - k for item, k in zip(pair, with_it, strict=True)), n[()] - n[third,])

        def mean_of(some):
            return sum(a * b / t for a, b, t in some if t)

        thirds = [
            third
            for third in without(self.items, pair)
            if all(surplus(item, third) > surplus(*pair) and beats_chance(item, third) for item in pair)
        ]
        outcome, n = "none", self.n[pair]
        for third in sorted(thirds, key=lambda third: -mean_of(tables(self.n, third)))[:3]:
            banded = [table for _, counts in self.bands for table in tables(counts, third)]
            mean = mean_of(banded)
            plain = mean_of((counts[pair[:1]], counts[pair[1:]], counts[()]) for _, counts in self.bands)
            variance = sum(a * b * (t - a) * (t - b) / t / t / (t - 1) for a, b, t in banded if t > 1)
            if self.is_kit(pair) or 2 * (mean - plain) < n - best:
                continue
            if _rise(n - mean, variance) > self.alpha(pair):
                return "wholly"
            outcome = "partly" if n < MIN_LIFT * mean else outcome
        return outcome

    def findings(self, top=20):
        """(antecedent, consequent, related, excess, adjusted lift), best first."""
        expected = {items: self.expectation(items) for items in list(self.n) if len(items) > 1}
        expected = {items: best for items, best in expected.items() if best}
        thirds = {pair: self.third_item(pair, best) for pair, best in expected.items() if len(pair) == 2}
        links = {
            pair: self.n[pair] - expected[pair] for pair, outcome in thirds.items() if outcome != "wholly"
        }
        return self._rows(
            {items: expected[items] for items in expected if thirds.get(items, "none") == "none"}, links, top
        )

    def substitutes(self, top=20):
        expected = {}
        for pair in combinations(self.items, 2):
            n, sides = self.n[pair], (pair[:1], pair[1:])
            if self.traits["customer"]:
                deviation, variance, mean = self.within("customer", *sides, swaps=True)
                is_short = _rise(-deviation, variance) <= self.alpha(pair)
            else:
                mean = float(min(self.by_chance(*sides), self.by_size(*sides)))
                is_short = poisson.cdf(n, mean) <= self.alpha(pair)
            if is_short and n * MIN_LIFT <= mean:
                expected[pair] = mean
        return self._rows(expected, {pair: mean - self.n[pair] for pair, mean in expected.items()}, top)

    def _rows(self, expected, links, top):
        def rule(items):
            cuts = [(without(items, [item]), (item,)) for item in items]
            return min(cuts, key=lambda cut: (self.n[cut[0]], cut[0]))

        strength = {items: abs(self.n[items] - mean) for items, mean in expected.items()}
        circles, heads, covered = {}, {}, {}
        for items in sorted(expected, key=lambda items: (-round(strength[items], 6), rule(items))):
            if len(covered) == top:
                break
            parent = next((better for better, circle in circles.items() if set(items) <= circle), None)
            circles[items] = set(items) | {
                other
                for other in self.items
                if all(2 * links.get(_union([item], [other]), 0) >= strength[items] for item in items)
            }
            heads[items] = heads[parent] if parent else items
            covered.setdefault(heads[items], set()).update(circles[items])
        return [
            (*rule(items), without(sorted(others), items), self.n[items] - mean, self.n[items] / mean)
            for items, others in covered.items()
            for mean in [expected[items]]
        ]


def _rise(deviation, variance):
    """The chance that a Poisson count with this variance lies this far above its mean."""
    return gammainc(float(variance + deviation), float(variance)) if deviation > 1e-9 and variance else 1


def _size_effect(baskets, has_tastes):
    t, sizes = len(baskets), list(map(len, baskets))
    counts = (
        Counter(item for basket in baskets for item in basket).values() if has_tastes else [1] * sum(sizes)
    )
    shares = [n / t for n in counts]
    spreads = [share * (1 - share) for share in shares]
    room = sum(spreads) ** 2 - sum(v * v for v in spreads)
    pairs = sum(size * (size - 1) for size in sizes)
    return (pairs - t * (sum(shares) ** 2 - sum(p * p for p in shares))) / room if room > 1e-9 else 0


def _band(size):
    """Each size up to 16, then steps of a quarter."""
    return size if size <= 16 else 16 + next(k for k in range(99) if size <= 16 * Fraction(5, 4) ** k)


def _union(left, right):
    return tuple(sorted({*left, *right}))
