"""`discover` on real shoppers: its false findings, its power, and how much of an excess holds on other data.

python -m benchmarks.discover [nulls | power | holding] [--seeds N]
"""

import argparse
import math
from collections import Counter
from itertools import chain

import duckdb
import numpy as np
import pandas as pd
from scipy import stats

import liftsql
from benchmarks.shoppers import journey, online_retail, sample, shuffled
from benchmarks.timing import print_header, print_row
from benchmarks.workloads import SHARED
from tests.simulations import CHAIN, chained_items, lines_of

# Each has its data, how many customers to draw from that, and the groups within which items are traded.
NULLS = {
    "Journey products, across all baskets": (journey, 60, []),
    "Journey products, within each household": (journey, 60, ["customer_id"]),
    "Journey categories, within each household": (lambda: journey("product_category"), 60, ["customer_id"]),
    "Journey products, within each store": (journey, 60, ["store_id"]),
    "Online Retail, within each customer": (online_retail, 600, ["customer_id"]),
    "Online Retail, within each month": (online_retail, 800, ["month"]),
}
PLANTED_LIFTS, N_PLANTED = (1.3, 1.5, 2, 0.5, 0.3), 30


def null_data(name, seed):
    data, n_customers, within = NULLS[name]
    return shuffled(sample(data(), n_customers, seed), within, seed)


def itemsets_of(found):
    return {frozenset(left + right) for left, right in zip(found.antecedent, found.consequent, strict=True)}


def nulls(n_seeds):
    print_header(["Shuffled", "Baskets", "Runs with a finding", "Runs with a substitute"])
    for name in NULLS:
        tally = Counter()
        for seed in range(n_seeds):
            lines = null_data(name, seed)
            tally.update(
                baskets=lines["basket"].nunique(),
                findings=int(not liftsql.discover(lines).empty),
                substitutes=int(not liftsql.discover(lines, substitutes=True).empty),
            )
        print_row(
            [name, tally["baskets"] // n_seeds, f"{tally['findings']} of {n_seeds}", tally["substitutes"]]
        )
    runs = [itemsets_of(liftsql.discover(lines_of(chained_items(seed)))) for seed in range(n_seeds)]
    links = {frozenset(CHAIN[:2]), frozenset(CHAIN[1:])}
    print(
        f"\nA chain A-B-C: both links found in {sum(links <= run for run in runs)} of {n_seeds} runs,",
        end=" ",
    )
    print(f"and anything else in {sum(bool(run - links) for run in runs)}.")


def planted(lines, lift, rng):
    """Lines in which some pairs meet `lift` times as often on one trip, and those pairs.

    The second item is traded for another between baskets of one customer and about one size.
    """
    held = lines.groupby("basket")["item"].agg(set).to_dict()
    facts = lines.drop(columns="item").drop_duplicates("basket")
    octaves = np.ceil(np.log2(facts["basket"].map(held).map(len)))
    strata = facts.groupby(["customer_id", octaves])["basket"].agg(list)
    items = rng.permutation(lines["item"].value_counts().index[10 : 10 + 2 * N_PLANTED])
    pairs = list(zip(items[::2], items[1::2], strict=True))
    for first, second in pairs:
        trades = []
        for stratum in strata:
            givers = [one for one in stratum if second in held[one] and (first in held[one]) == (lift < 1)]
            takers = [
                one for one in stratum if second not in held[one] and (first in held[one]) == (lift > 1)
            ]
            trades += zip(rng.permutation(givers), rng.permutation(takers), strict=False)
        n_both = sum(first in basket and second in basket for basket in held.values())
        for giver, taker in rng.permutation(trades)[: round(abs(lift - 1) * n_both)]:
            spare = sorted(held[taker] - held[giver] - set(items))
            traded = {second, *rng.permutation(spare)[:1]}
            held[giver] ^= traded
            held[taker] ^= traded
    rows = pd.Series(held, name="item").map(sorted).explode().dropna()
    return facts.join(rows, on="basket", how="inner"), set(map(frozenset, pairs))


def by_reference_test(lines, pairs, lift):
    """How many pairs the same-trip test of ../shared passes, with Bonferroni's correction over all pairs."""
    octaves = np.ceil(np.log2(lines.groupby("basket")["item"].transform("size")))
    with duckdb.connect() as con:
        con.register("lines", lines.assign(customer=100 * lines["customer_id"] + octaves))
        con.register("cand", pd.DataFrame(map(sorted, pairs), columns=["a", "b"]))
        sums = con.sql((SHARED / "sketches" / "same_trip.sql").read_text()).df()
    observed, expected, variance = (sums[name] for name in "oev")
    p = stats.gamma.cdf(variance, variance + abs(observed - expected))
    if lift < 1:
        p = np.minimum(p, stats.poisson.cdf(observed, expected))
    is_large = observed >= 1.2 * expected if lift > 1 else 1.2 * observed <= expected
    return int((is_large & (p <= 0.05 / math.comb(lines["item"].nunique(), 2))).sum())


def power(n_seeds):
    print_header(["Lift", "Planted", "Found", "By the reference test", "Other findings"])
    shops = [
        shuffled(sample(journey("product_category"), 300, seed), ["customer_id"], seed)
        for seed in range(math.ceil(n_seeds / 20))
    ]
    for lift in PLANTED_LIFTS:
        tally = Counter()
        for seed, shop in enumerate(shops):
            lines, pairs = planted(shop, lift, np.random.default_rng(seed))
            found = itemsets_of(liftsql.discover(lines, substitutes=lift < 1, top=100))
            tally.update(planted=len(pairs), found=len(found & pairs))
            tally.update(reference=by_reference_test(lines, pairs, lift), others=len(found - pairs))
        print_row([lift, *tally.values()])


def share_that_holds(first, second):
    """The excess of the first part's findings in the second, over that in the first, both for each basket."""
    found, excess = liftsql.discover(first), 0
    if found.empty:
        return 0, ""
    for rule in found.itertuples():
        if set(chain(rule.antecedent, rule.consequent)) <= set(second["item"]):
            again = liftsql.explain(second, antecedent=rule.antecedent, consequent=rule.consequent)
            expected = again["n_antecedent"] * again["adjusted_expected_confidence"]
            excess += (again["n_both"] - expected) / again["n_baskets"]
    share = excess / (found["excess"] / found["n_baskets"]).sum()
    return len(found), f"{share:.0%}"


def holding(_):
    print_header(["Data", "Found among", "Counted again among", "Findings", "Share of the excess that holds"])
    for name, lines in (("Journey products", journey()), ("Online Retail", online_retail())):
        known = lines.dropna(subset="customer_id")
        is_early = lines["date"] < lines["date"].min() + (lines["date"].max() - lines["date"].min()) / 2
        splits = {("the first half year", "the second"): (lines[is_early], lines[~is_early])}
        for n_customers in (150, known["customer_id"].nunique() // 2):
            some = sample(known, n_customers, seed=0)
            splits[f"{n_customers:,} customers", "the others"] = (some, known.drop(some.index))
        for titles, parts in splits.items():
            print_row([name, *titles, *share_that_holds(*parts)])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (nulls, power, holding)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=parts)
    parser.add_argument("--seeds", type=int, default=40)
    given = parser.parse_args()
    for chosen in given.parts:
        parts[chosen](given.seeds)
        print()
