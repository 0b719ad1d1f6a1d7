"""Seeded shops in which the truth is known, for the tests and for benchmarks/false_findings.py."""

import numpy as np
import pandas as pd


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


def lines_of(cells):
    return pd.DataFrame(dict(zip(["basket", "item"], np.nonzero(cells), strict=True)))
