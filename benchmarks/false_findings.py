"""How often liftsql reports something in data that holds nothing, and whether it finds what was planted."""

import argparse
from itertools import product

import liftsql
from benchmarks.timing import print_header, print_row
from tests.simulations import independent_items, lines_of, shop_with_planted_pairs

N_BASKETS = 5000


def null_data(n_sets: int) -> None:
    print(f"Data sets with any finding, of {n_sets}; alpha is 0.05.\n")
    print_header(["Mean basket size", "Sizes", "`significant`", "`discover`", "`--substitutes`"])
    for gamma_shape, mean_size in product([None, 1.5], [2, 4, 8]):
        significant = findings = substitutes = 0
        # Uneven sizes do associate the items, and a basket that is known not to be empty repels them.
        is_independent = gamma_shape is None and mean_size >= 8
        for seed in range(n_sets):
            lines = lines_of(independent_items(seed, N_BASKETS, mean_size, gamma_shape=gamma_shape))
            findings += not liftsql.discover(lines).empty
            substitutes += not liftsql.discover(lines, substitutes=True).empty
            if is_independent:
                significant += liftsql.rules(lines, min_count=5, measures="significant")["significant"].any()
        sizes = "gamma factor" if gamma_shape else "even"
        print_row([mean_size, sizes, int(significant) if is_independent else "", findings, substitutes])


def planted_pairs(n_sets: int) -> None:
    print("\nTen planted pairs in 50,000 baskets.\n")
    print_header(["Seed", "Findings", "Planted among the first 10", "The same, by leverage"])
    for seed in range(n_sets):
        cells, pairs = shop_with_planted_pairs(seed)
        lines = lines_of(cells)
        found = liftsql.discover(lines)
        # Each pair is two rules here.
        by_leverage = liftsql.rules(lines, max_length=2, sort="leverage", top=20)
        hits = [
            len(
                {tuple(sorted(rule.antecedent + rule.consequent)) for rule in first.itertuples()} & set(pairs)
            )
            for first in (found.head(10), by_leverage)
        ]
        print_row([seed, len(found), *hits])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", type=int, default=200)
    planted_pairs(5)
    print()
    null_data(parser.parse_args().sets)
