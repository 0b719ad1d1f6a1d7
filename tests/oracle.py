"""Brute force over sets of baskets, in exact fractions. It shares no code with the product."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations


def rows_of(baskets):
    return [(number, item) for number, basket in enumerate(baskets) for item in basket]


def random_baskets(seed):
    """Small baskets, dense or sparse by the seed, so that each way of counting gets its turn."""
    rng = random.Random(seed)
    if seed % 2:
        items = range(rng.randint(3, 8))
        shares = [rng.uniform(0.2, 0.95) for _ in items]
        baskets = [[i for i in items if rng.random() < shares[i]] for _ in range(rng.randint(5, 90))]
    else:
        bundles = [rng.sample(range(70), rng.randint(2, 5)) for _ in range(5)]
        baskets = [
            rng.sample(range(70), rng.randint(1, 3))
            + [i for i in rng.choice([*bundles, [], []]) if rng.random() < 0.7]
            for _ in range(rng.randint(200, 400))
        ]
    return [[f"i{item:02}" for item in basket] for basket in baskets if basket]


def subset_counts(baskets, longest=None):
    """How many baskets hold each set that occurs at all, the empty set included."""
    counts = Counter()
    for basket in baskets:
        items = sorted(set(basket))
        for length in range(min(len(items), longest or len(items)) + 1):
            counts.update(combinations(items, length))
    return counts


def itemsets(baskets, min_count=1, min_support=0, max_length=None, exclude=(), kind="all"):
    frequent = {
        items: n
        for items, n in subset_counts(baskets, max_length and max_length + 1).items()
        if items
        and n >= min_count
        and Fraction(n, len(baskets)) >= exact(min_support)
        and not set(items) & set(exclude)
    }

    def is_absorbed(items, n):
        larger = (
            m for other, m in frequent.items() if len(other) == len(items) + 1 and set(items) < set(other)
        )
        return any(kind == "maximal" or m == n for m in larger)

    return {
        items: n
        for items, n in frequent.items()
        if len(items) <= (max_length or len(items)) and (kind == "all" or not is_absorbed(items, n))
    }


def rules(
    baskets, min_confidence=0, min_lift=0, max_consequent=1, antecedent=(), consequent=(), **thresholds
):
    """Each rule's (antecedent, consequent) with its four counts."""
    counts, found = subset_counts(baskets, thresholds.get("max_length")), {}
    for items, n_both in itemsets(baskets, **thresholds).items():
        for right in (c for size in range(1, max_consequent + 1) for c in combinations(items, size)):
            left = without(items, right)
            confidence = Fraction(n_both, counts[left])
            if (
                left
                and confidence >= exact(min_confidence)
                and confidence / Fraction(counts[right], len(baskets)) >= exact(min_lift)
                and set(antecedent) <= set(left)
                and set(consequent) <= set(right)
            ):
                found[left, right] = (n_both, counts[left], counts[right], len(baskets))
    return found


def without(items, dropped):
    return tuple(item for item in items if item not in dropped)


def exact(threshold):
    """A threshold as the decimal that was typed."""
    return Fraction(str(threshold))


def fisher_tail(n_both, n_antecedent, n_consequent, n_baskets):
    """The exact one-sided p-value in the observed direction."""
    above = n_both * n_baskets > n_antecedent * n_consequent
    tail = range(n_both, min(n_antecedent, n_consequent) + 1) if above else range(n_both + 1)
    ways = sum(
        math.comb(n_consequent, k) * math.comb(n_baskets - n_consequent, n_antecedent - k) for k in tail
    )
    return Fraction(ways, math.comb(n_baskets, n_antecedent))


def critical_value(alpha, item_counts, length, max_length=64):
    """The share of alpha for one test of a one-consequent rule, given each segment's number of items."""
    share = Fraction(1, 2 ** (length - 1)) / (1 - Fraction(1, 2 ** (max_length - 1)))
    cuts = 1 if length == 2 else length
    return exact(alpha) * share / (2 * cuts * sum(math.comb(n, length) for n in item_counts))
