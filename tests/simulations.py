"""Seeded shops in which the truth is known, for the tests and for the benchmarks."""

import random
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
import pandas as pd

TRIP_COLUMNS = ("basket", "item", "customer_id", "store", "date")
CHAIN = (80, 10, 90)
# What `loyalty_shop` really sells together, apart from pairs that something simpler explains.
REAL_GROUPS = [
    ["blue cup", "green cup", "red cup"],
    ["bolt", "frame", "nut", "screw"],
    ["card", "gift"],
    ["cheese", "pasta"],
    ["cheese", "wine"],
    ["gin", "tonic"],
]


class Trip(NamedTuple):
    items: list[str]
    customer: str | None
    store: str
    day: date


def independent_items(seed, n_baskets, mean_size, n_items=100, gamma_shape=None):
    """A basket's chance of each Zipf-popular item depends on nothing but, if asked, its own size factor."""
    rng = np.random.default_rng(seed)
    popularity = 1 / (np.arange(n_items) + 5)
    factor = rng.gamma(gamma_shape, 1 / gamma_shape, n_baskets) if gamma_shape else np.ones(n_baskets)
    chances = np.outer(factor, mean_size * popularity / popularity.sum())
    return rng.random(chances.shape) < chances


def plant(cells, items, share, seed):
    cells[np.ix_(np.random.default_rng(seed).random(len(cells)) < share, items)] = True


def shop_with_planted_pairs(seed):
    """Ten pairs of rare items, each in 1% of 50,000 baskets of uneven size."""
    cells = independent_items(seed, 50_000, 8, n_items=200, gamma_shape=1.5)
    pairs = [(item, item + 1) for item in range(180, 200, 2)]
    for pair in pairs:
        plant(cells, pair, 0.01, [seed, *pair])
    return cells, pairs


def chained_items(seed):
    """The middle item of CHAIN draws in each of the other two, which have no link of their own."""
    cells, rng = independent_items(seed, 10_000, 6, gamma_shape=1.5), np.random.default_rng([seed, 1])
    first, middle, last = CHAIN
    for end in (first, last):
        cells[:, end] |= cells[:, middle] & (rng.random(len(cells)) < 0.5)
    return cells


def lines_of(cells):
    return pd.DataFrame(dict(zip(["basket", "item"], np.nonzero(cells), strict=True)))


def loyalty_shop(seed):
    """80 regulars with 30 trips each, and 600 trips of unknown or one-time customers."""
    rng, trips = random.Random(seed), []
    for number in range(3000):
        regular = number // 30 if number < 2400 else None
        customer = f"regular {regular}" if regular is not None else rng.choice([None, f"once {number}"])
        store, day = (
            rng.choice(["beach", "city", "mall", "port"]),
            date(2025, 1, 1) + timedelta(rng.randrange(360)),
        )
        is_among = [regular in range(start, start + 12) for start in (0, 20)]
        # Each item with its own chance, then each bundle.
        chances = {(f"staple {place}",): 0.16 for place in range(30)}
        chances |= {(item,): 0.45 * is_among[0] for item in ("nappies", "wipes")}
        chances |= {(item,): 0.35 * (store == "beach") for item in ("bucket", "spade")}
        chances |= {(item,): 0.45 * (day.month in (6, 7)) for item in ("sun", "hat")}
        chances |= {(item,): 0.03 for item in ("gin", "tonic", "red cup", "green cup", "blue cup")}
        chances |= {
            ("gin", "tonic"): 0.05,
            ("bolt", "frame", "nut", "screw"): 0.03,
            ("card", "gift"): 0.12 * (regular is None),
            ("oats", "yarn"): 0.8 * (regular == 70),
        }
        items = {item for bundle, chance in chances.items() if rng.random() < chance for item in bundle}
        if rng.random() < 0.08:
            items |= {item for item in ("red cup", "green cup", "blue cup") if rng.random() < 0.7}
        has_cheese = rng.random() < 0.15
        items |= {item for item in ("pasta", "wine") if rng.random() < (0.55 if has_cheese else 0.03)}
        items |= {"cheese"} if has_cheese else set()
        if is_among[1]:
            items |= set(rng.choices([["cola"], ["pop"], ["cola", "pop"], []], [42, 42, 4, 12])[0])
        trips.append(Trip(sorted(items or ["staple 0"]), customer, store, day))
    return trips


def rows_of_trips(trips):
    return [(number, item, *trip[1:]) for number, trip in enumerate(trips) for item in trip.items]
