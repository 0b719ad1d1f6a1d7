"""How often `compare` raises a false alarm on real shoppers, and how often it finds a planted change.

python -m benchmarks.compare [nulls | power] [--seeds N] [--households N]
"""

import argparse
from collections import Counter

import numpy as np
import pandas as pd
from scipy import sparse, special, stats

import liftsql
from benchmarks import shoppers
from benchmarks.timing import print_header, print_row

SIDES = {"by": "side", "before": 0, "after": 1}
LEVELS = ("product_category", "product_id")
NULLS = ("halves of the households", "a tenth of the households", "mean size", "spread of size")
RATIOS, PAIRS_IN_A_RUN = (2, 3, 6), 5


def journey(level, n_households):
    lines = shoppers.sample(shoppers.journey(level), n_households, seed=0)
    return lines[["basket", "item", "customer_id"]].reset_index(drop=True)


def sided(lines, null, seed):
    """The lines with a `side` that depends on nothing but the household, or the basket's size."""
    rng = np.random.default_rng(seed)
    if "households" in null:
        codes, households = pd.factorize(lines["customer_id"])
        share = 0.5 if "halves" in null else 0.1
        return lines.assign(side=(rng.permutation(len(households)) < share * len(households))[codes] * 1)
    codes, _ = pd.factorize(lines["basket"])
    place = stats.rankdata(np.bincount(codes)) / (codes.max() + 1)
    chance = 0.2 + 0.6 * (place if null == "mean size" else np.abs(2 * place - 1))
    return lines.assign(side=(rng.random(len(chance)) < chance)[codes] * 1)


def nulls(n_seeds, n_households):
    print_header(["items", "the sides differ in", "runs with any row", "rules compared", "items compared"])
    for level in LEVELS:
        lines = journey(level, n_households)
        for null in NULLS:
            runs = [liftsql.compare(sided(lines, null, seed), **SIDES) for seed in range(n_seeds)]
            alarms, facts = sum(not run.empty for run in runs), runs[0].attrs
            print_row([level, null, f"{alarms} of {n_seeds}", facts["n_compared"], facts["n_items_compared"]])


class Matrix:
    """Baskets by items, with the pairs that are in 1% of the baskets."""

    def __init__(self, lines):
        rows, _ = pd.factorize(lines["basket"])
        columns, self.items = pd.factorize(lines["item"])
        self.held = sparse.csc_array((np.ones(len(rows)), (rows, columns)))
        self.sizes = np.bincount(rows)
        facts = lines.groupby(rows).first()
        self.facts, self.after = facts.drop(columns="item"), facts["side"].to_numpy()
        self.households = pd.factorize(facts["customer_id"])[0]
        pairs = sparse.triu(self.held.T @ self.held, 1).tocoo()
        common = pairs.data >= len(self.sizes) / 100
        self.pairs = dict(
            zip(zip(pairs.row[common], pairs.col[common], strict=True), pairs.data[common], strict=True)
        )

    def column(self, item):
        return self.held[:, [item]].toarray().ravel() > 0


def plain_test(matrix, pair):
    """Whether a plainer form of the test, with all of alpha for the pairs in 1% of baskets, finds a rise."""
    cell = 2 * matrix.column(pair[0]) + matrix.column(pair[1])
    octaves, signs = np.ceil(np.log2(matrix.sizes)), np.array([1, -1, -1, 1])
    surplus, variance, scores = 0, 0, np.zeros(len(cell))
    for inside in (octaves == octave for octave in np.unique(octaves)):
        cells, after = cell[inside], matrix.after[inside]
        n, m, w = np.bincount(cells, minlength=4), np.bincount(cells, after, 4), after.mean()
        if n.all() and 0 < w < 1:
            weight, logits = 1 / (1 / n).sum(), special.logit((m + w) / (n + 1))
            surplus += weight * (m[3] / n[3] - special.expit(logits[1] + logits[2] - logits[0]))
            variance += weight * w * (1 - w)
            scores[inside] = (signs * weight / n)[cells] * (after - w)
    variance = max(variance, (np.bincount(matrix.households, scores) ** 2).sum())
    alpha = 0.05 * matrix.pairs.get(pair, 0) / sum(matrix.pairs.values())
    return 2 * stats.norm.sf(surplus / np.sqrt(variance)) <= alpha


def planted(lines, ratio, rng):
    """Lines in which some pairs' odds ratios are `ratio` times as high after, and those pairs' items.

    The second item moves to baskets with the first from others of the same size, and so sells as before.
    """
    matrix, pairs = Matrix(lines), []
    for pair in map(tuple, rng.permutation(sorted(matrix.pairs))):
        if len(pairs) < PAIRS_IN_A_RUN and not any(item in other for other in pairs for item in pair):
            pairs.append(pair)
    named = [tuple(matrix.items[list(pair)]) for pair in pairs]
    parts = [lines[~lines["item"].isin([second for _, second in named])]]
    octaves = np.ceil(np.log2(matrix.sizes))
    for (first, second), (_, name) in zip(pairs, named, strict=True):
        has_first, has_second = matrix.column(first), matrix.column(second)
        for octave in np.unique(octaves[octaves > 0]):
            inside = (octaves == octave) & (matrix.after == 1)
            gaining, losing = inside & has_first & ~has_second, inside & ~has_first & has_second
            both, neither = (inside & has_first & has_second).sum(), (inside & ~has_first & ~has_second).sum()
            moved = np.arange(min(gaining.sum(), losing.sum()) + 1)
            odds = (both + moved + 0.5) * (neither + moved + 0.5)
            odds /= (gaining.sum() - moved + 0.5) * (losing.sum() - moved + 0.5)
            n_moved = np.abs(np.log(odds / odds[0] / ratio)).argmin()
            for baskets in (gaining, losing):
                has_second[rng.choice(np.flatnonzero(baskets), n_moved, replace=False)] ^= True
        parts.append(matrix.facts[has_second].assign(item=name))
    return pd.concat(parts, ignore_index=True), named


def power(n_seeds, n_households):
    print_header(["items", "odds ratio times", "planted", "found", "by the plain test"])
    for level in ("product_category", "product_type"):
        lines = journey(level, n_households)
        for ratio in RATIOS:
            tally = Counter()
            for seed in range(-(-n_seeds // PAIRS_IN_A_RUN)):
                changed, pairs = planted(sided(lines, NULLS[0], seed), ratio, np.random.default_rng(seed))
                found, matrix = liftsql.compare(changed, **SIDES), Matrix(changed)
                risen = found[found["change"] == "stronger"]
                rules = {
                    (*left, *right)
                    for left, right in zip(risen["antecedent"], risen["consequent"], strict=True)
                }
                for pair in pairs:
                    plain = plain_test(matrix, tuple(sorted(map(matrix.items.get_loc, pair))))
                    tally.update(planted=1, found=int(pair in rules), plain=int(plain))
            print_row([level, ratio, tally["planted"], tally["found"], tally["plain"]])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["nulls", "power"])
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--households", type=int, default=200, help="of 1,231")
    arguments = parser.parse_args()
    for part in arguments.parts:
        {"nulls": nulls, "power": power}[part](arguments.seeds, arguments.households)
        print()
