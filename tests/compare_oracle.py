"""The tests of `compare`, basket by basket, and shops to try them on."""

import math
from collections import Counter, defaultdict
from itertools import combinations

CELLS = {(True, True): 1, (True, False): -1, (False, True): -1, (False, False): 1}


def shopping(rng, n_baskets, pulls, items="abcdef", share=0.25):
    """Independent items, but for {pair: how often the first brings the second}."""
    baskets = []
    for _ in range(n_baskets):
        basket = {item for item in items if rng.random() < share}
        for (first, second), pull in pulls.items():
            if first in basket and rng.random() < pull:
                basket.add(second)
        baskets += [sorted(basket)] if basket else []
    return baskets


def two_seasons(rng):
    """(items, is_after, customer) for each basket. Some customers are unknown, and one has a habit."""
    items, n = "abcdefghijklmnopqrstuvwx", rng.randint(500, 900)
    before = shopping(rng, n, {"ab": 0.9, "cd": rng.random(), "ey": 0.7}, items, 0.12)
    after = shopping(rng, 1400 - n, {"ef": 0.9, "cd": rng.random()}, items, 0.12)
    trips = [(basket, False) for basket in before] + [(basket, True) for basket in after]
    trips += [(basket, rng.random() < 0.7) for basket in shopping(rng, 30, {}, items, 0.75)]
    trips = [
        (set(basket), side, rng.choice([None, *2 * [f"c{rng.randrange(200)}"]])) for basket, side in trips
    ]
    return trips + [({"g", "h", rng.choice(items)}, True, "regular") for _ in range(60)]


def rows_of(trips):
    return [
        (number, item, "y" if is_after else "x", customer)
        for number, (items, is_after, customer) in enumerate(trips)
        for item in sorted(items)
    ]


def counts(baskets, first, second):
    holding = [
        sum(set(items) <= set(basket) for basket in baskets) for items in (first + second, first, second)
    ]
    return (*holding, len(baskets))


def band(size):
    return size if size <= 16 else 16 + math.ceil(math.log(size / 16, 1.25) - 1e-9)


def octave(size):
    return (max(size, 1) - 1).bit_length() if size <= 16 else 4 + math.ceil((band(size) - 16) / 3)


def _groups(trips, group_of):
    """Each group's baskets as (items, is_after, shopper), with the share of them that is after."""
    groups = defaultdict(list)
    for number, (items, is_after, customer) in enumerate(trips):
        groups[group_of(len(items))].append((items, is_after, number if customer is None else customer))
    shares = ((group, sum(trip[1] for trip in group) / len(group)) for group in groups.values())
    return [(group, share) for group, share in shares if 0 < share < 1]


def _one_sided(surplus, slope, variance, totals):
    variance = max(variance, sum(total**2 for total in totals.values()))
    if not variance or abs(surplus) < math.log(1.2) * slope:
        return 1
    return math.erfc(abs(surplus) / math.sqrt(2 * variance)) / 2


def rule_test(trips, first, second):
    """The surplus after, and its one-sided p-value."""
    surplus, slope, variance, totals = 0, 0, 0, Counter()
    for group, w in _groups(trips, octave):
        cells = [(set(first) <= items, set(second) <= items) for items, _, _ in group]
        n, m = Counter(cells), Counter(cell for cell, trip in zip(cells, group, strict=True) if trip[1])
        if len(n) < 4:
            continue
        weight = 1 / sum(1 / size for size in n.values())
        q = {cell: (m[cell] + w) / (n[cell] + 1) for cell in n if cell != (True, True)}
        expected = 1 / (1 + math.exp(sum(CELLS[cell] * math.log(q[cell] / (1 - q[cell])) for cell in q)))
        spread = expected * (1 - expected)
        surplus += weight * (m[True, True] / n[True, True] - expected)
        slope += weight * spread
        variance += weight**2 * spread / n[True, True]
        variance += (weight * spread) ** 2 * sum(1 / (n[cell] * q[cell] * (1 - q[cell])) for cell in q)
        for cell, (_, is_after, shopper) in zip(cells, group, strict=True):
            totals[shopper] += CELLS[cell] * weight / n[cell] * (is_after - w)
    return surplus, _one_sided(surplus, slope, variance, totals)


def item_test(trips, item):
    surplus, variance, totals = 0, 0, Counter()
    for group, w in _groups(trips, band):
        share = sum(item in items for items, _, _ in group) / len(group)
        variance += share * (1 - share) * w * (1 - w) * len(group) ** 2 / (len(group) - 1)
        for items, is_after, shopper in group:
            totals[shopper] += ((item in items) - share) * (is_after - w)
    surplus, w = sum(totals.values()), sum(trip[1] for trip in trips) / len(trips)
    plain = sum(is_after - w for items, is_after, _ in trips if item in items)
    surplus = min(surplus, plain, key=abs) if surplus * plain > 0 else 0
    return surplus, _one_sided(surplus, variance, variance, totals)


def _odds_ratio(both, first, second, n):
    return (both + 0.5) * (n - first - second + both + 0.5) / (first - both + 0.5) / (second - both + 0.5)


def changes(trips, alpha=0.05, min_count=None):
    """{(antecedent, consequent): (change, eight counts, p-value)}, for pairs of one-letter items."""
    sides = [[items for items, is_after, _ in trips if is_after == side] for side in (False, True)]
    floor, found, absent = min_count or 20, {}, {}

    def often(length):
        seen = Counter("".join(some) for items, _, _ in trips for some in combinations(sorted(items), length))
        return {some: n for some, n in seen.items() if n >= floor}

    def report(first, second, change, p_value):
        before, after = (counts(side, first, second) for side in sides)
        if max(before[0], after[0]) >= (min_count or 0):
            found[tuple(first), tuple(second)] = (change, *before, *after, p_value)

    items, pairs = often(1), often(2)
    for item in items:
        surplus, p_value = item_test(trips, item)
        if 2 * p_value <= alpha / 10 / len(items):
            report("", item, "more common" if surplus > 0 else "less common", p_value)
            if not all(counts(side, "", item)[0] for side in sides):
                absent[item] = p_value
    weights = {pair: min(n, 200) ** 2 for pair, n in pairs.items()}
    for pair in pairs:
        before, after = (counts(side, *pair) for side in sides)
        surplus, p_value = rule_test(trips, *pair)
        agrees = (surplus > 0) == (_odds_ratio(*after) > _odds_ratio(*before)) and all(before[1:] + after[1:])
        for first, second in (pair, pair[::-1]):
            if unsold := sorted(absent.keys() & set(pair), key=lambda item: (-items[item], item)):
                report(first, second, "range", absent[unsold[0]])
            elif agrees and 2 * p_value <= 0.9 * alpha * weights[pair] / sum(weights.values()):
                report(first, second, "stronger" if surplus > 0 else "weaker", p_value)
    return found
