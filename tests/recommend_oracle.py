"""`recommend` without saved rules, basket by basket. A trip is (items, customer)."""

import math
from collections import Counter, defaultdict
from fractions import Fraction
from hashlib import md5
from itertools import permutations


def regulars(rng, n_trips, n_items=70):
    """A few items sell most, some bring another, and each customer has favourites. Some are unknown."""
    items = [f"i{number:02}" for number in range(n_items)]
    tastes = {f"c{number}": rng.sample(items, 4) for number in range(12)} | {None: []}
    trips = []
    for customer in rng.choices(list(tastes), k=n_trips):
        size = rng.choice([1, 2, 4, 25])
        basket = set(rng.choices(items, [1 / place for place in range(1, n_items + 1)], k=size))
        basket |= {item for item in tastes[customer] if rng.random() < 0.5}
        basket |= {
            items[-1 - place] for place in range(5, 12) if items[place] in basket and rng.random() < 0.7
        }
        trips.append((basket, customer))
    return trips


def rows_of(trips):
    return [
        (number, item, customer) for number, (items, customer) in enumerate(trips) for item in sorted(items)
    ]


class Learned:
    def __init__(self, trips, exclude=()):
        self.sold = Counter(item for items, _ in trips for item in items)
        self.share = {item: n / len(trips) for item, n in self.sold.items()}
        self.offered = sorted(self.sold.keys() - set(exclude), key=lambda item: (-self.sold[item], item))
        floor = max(2, math.ceil(math.sqrt(self.sold.total()) / 100))
        pairs = Counter(pair for items, _ in trips for pair in permutations(items, 2))
        self.pulls = {}
        for first, n in self.sold.items():
            pulls = {
                item: pairs[first, item] / (n + 20) for item in self.offered if pairs[first, item] >= floor
            }
            useful = (item for item in pulls if pulls[item] > self.share[item])
            self.pulls[first] = {
                item: pulls[item] for item in sorted(useful, key=pulls.get, reverse=True)[:50]
            }
        visits = defaultdict(list)
        for items, customer in trips:
            visits[customer].append(items)
        visits.pop(None, None)
        doubt = self._doubt([baskets for baskets in visits.values() if len(baskets) > 1], len(trips))
        self.habits = {}
        for customer, baskets in visits.items():
            bought = Counter(item for items in baskets for item in items)
            habits = {item: bought[item] / (len(baskets) + doubt) for item in self.offered if bought[item]}
            kept = sorted(habits, key=lambda item: self.share[item] + habits[item], reverse=True)[:50]
            self.habits[customer] = {item: habits[item] for item in kept}

    def _doubt(self, visits, n_baskets):
        if not visits:
            return 5000
        shared = sum(
            Fraction(len(one & other), len(baskets) - 1)
            for baskets in visits
            for one, other in permutations(baskets, 2)
        ) / sum(map(len, visits))
        shares = [Fraction(n, n_baskets) for n in self.sold.values()]
        correlation = (shared - sum(p * p for p in shares)) / sum(p * (1 - p) for p in shares)
        return max(2, math.ceil(1 / (2 * max(correlation, Fraction(1, 10000)))))

    def bestsellers(self, held, top):
        return [item for item in self.offered if item not in held][:top]

    def recommend(self, held, customer, top):
        """(item, reason, score), from every item that the basket lacks."""
        rows = []
        for item in self.bestsellers(held, None):
            pull = max((self.pulls.get(first, {}).get(item, 0) for first in held), default=0)
            chance, habit = pull or self.share[item], self.habits.get(customer, {}).get(item, 0)
            reason = "bought before" if habit > chance else "bought together" if pull else "bestseller"
            rows.append((item, reason, chance + habit))
        return sorted(rows, key=lambda row: row[2], reverse=True)[:top]


def hit_rates(trips, held_out, top=5):
    """Ours and the bestsellers', on the trips with these numbers."""
    learned = Learned([trip for number, trip in enumerate(trips) if number not in held_out])
    hits = []
    for number in held_out:
        items, customer = trips[number]
        if len(items) > 1:
            hidden = min(items, key=lambda item: drawn(f"{number}/{item}"))
            ours = [item for item, _, _ in learned.recommend(items - {hidden}, customer, top)]
            hits.append((hidden in ours, hidden in learned.bestsellers(items - {hidden}, top)))
    return [sum(side) / len(hits) for side in zip(*hits, strict=True)]


def drawn(key):
    return md5(str(key).encode()).hexdigest()
