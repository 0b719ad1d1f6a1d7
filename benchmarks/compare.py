"""How often `compare` raises a false alarm between random halves, and how often it finds a planted change.

python -m benchmarks.compare [--splits N] [--plantings N]
"""

import argparse
import random
from collections import Counter

import duckdb

import liftsql
from benchmarks.timing import print_header, print_row
from benchmarks.workloads import SHARED, generated_orders

SIDES = {"by": "side", "before": 0, "after": 1}
# Each data set with its --min-support.
DATA = {"Online Retail, autumn 2011": 0.01, "generated orders": 0.001}
# The share of an antecedent's later baskets that gain or lose the consequent.
PULLS = (0.25, 0.5, 0.75)
PAIRS_OF_A_KIND = 3


def load(con):
    """Make a table of each data set."""
    con.execute(
        """
        CREATE TABLE "Online Retail, autumn 2011" AS
        SELECT DISTINCT InvoiceNo AS basket, StockCode AS item FROM read_parquet($path)
        WHERE Quantity > 0 AND InvoiceDate >= '2011-09-01' AND InvoiceDate < '2011-12-01'
        """,
        {"path": str(SHARED / "data" / "online_retail.parquet")},
    )
    con.execute(
        'CREATE TABLE "generated orders" AS SELECT DISTINCT basket, item FROM read_parquet($path)',
        {"path": str(generated_orders(20_000))},
    )


def options(con, data):
    return {"con": con, "basket": "basket", "item": "item", "no_guess": True, "min_support": DATA[data]}


def split(con, data, seed):
    """Put each basket on a side by the toss of a coin, in the table `halves`."""
    con.execute(
        f"""
        CREATE OR REPLACE TABLE halves AS
        SELECT *, (md5_number(basket || '/' || $seed) % 2 <> 0)::INTEGER AS side FROM "{data}"
        """,
        {"seed": seed},
    )


def pairs_of(rules):
    return [(left, right) for (left,), (right,) in zip(rules["antecedent"], rules["consequent"], strict=True)]


def false_alarms(con, data, n_splits):
    quiet = compared = 0
    for seed in range(n_splits):
        split(con, data, seed)
        found = liftsql.compare("halves", **options(con, data), **SIDES)
        quiet += found.empty
        compared += found.attrs["n_compared"]
    before, after = (
        set(pairs_of(liftsql.rules("halves", **options(con, data), filter=f"side = {side}", max_length=2)))
        for side in (0, 1)
    )
    print_row([data, f"{quiet} of {n_splits}", compared // n_splits, len(after - before)])


def choose(rules, rng):
    """{(antecedent, consequent): the change to plant}, with no item in two of them."""
    pools = {
        "stronger": pairs_of(rules[rules["confidence"] < 0.3]),
        "weaker": pairs_of(rules[rules["confidence"] >= 0.4]),
        "range": pairs_of(rules),
    }
    planted = {}
    for change, pool in pools.items():
        for pair in rng.sample(pool, len(pool)):
            is_free = not any(item in other for other in planted for item in pair)
            if is_free and Counter(planted.values())[change] < PAIRS_OF_A_KIND:
                planted[pair] = change
    return planted


def plant(con, antecedent, consequent, change, pull):
    pulled = """
        SELECT basket FROM halves
        WHERE side = 1 AND item = $antecedent AND abs(md5_number(basket || '/pull') % 100) < 100 * $pull
    """
    values = {"antecedent": antecedent, "consequent": consequent, "pull": pull}
    if change == "stronger":
        con.execute(f"INSERT INTO halves SELECT basket, $consequent, 1 FROM ({pulled})", values)
    elif change == "weaker":
        # The consequent moves to other baskets, and so sells as well as before.
        moving = f"DELETE FROM halves WHERE item = $consequent AND basket IN ({pulled})"
        ((n_moved,),) = con.execute(moving, values).fetchall()
        con.execute(
            """
            INSERT INTO halves SELECT basket, $consequent, 1 FROM halves WHERE side = 1 GROUP BY basket
            HAVING NOT bool_or(item IN ($antecedent, $consequent))
            ORDER BY md5(concat(basket, '/', $consequent)) LIMIT $n
            """,
            {"antecedent": antecedent, "consequent": consequent, "n": n_moved},
        )
    else:
        con.execute("DELETE FROM halves WHERE side = 1 AND item = ?", [consequent])


def planted_changes(con, data, pull, n_plantings):
    # Common enough to be a rule of either half.
    rules = liftsql.rules(data, **options(con, data) | {"min_support": 1.5 * DATA[data]}, max_length=2)
    n_planted, n_found, n_strays = Counter(), Counter(), 0
    for seed in range(n_plantings):
        split(con, data, seed)
        planted = choose(rules, random.Random(seed))
        for pair, change in planted.items():
            plant(con, *pair, change, pull)
        result = liftsql.compare("halves", **options(con, data), **SIDES)
        found = dict(zip(pairs_of(result), result["change"], strict=True))
        n_planted.update(planted.values())
        n_found.update(change for pair, change in planted.items() if found.get(pair) == change)
        # Moving a consequent does change its other rules too.
        moved = {consequent for _, consequent in planted}
        n_strays += sum(moved.isdisjoint(pair) for pair in found)
    hits = (f"{n_found[change]} of {n_planted[change]}" for change in ("stronger", "weaker", "range"))
    print_row([data, f"{pull:.0%}", *hits, n_strays])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--splits", type=int, default=100)
    parser.add_argument("--plantings", type=int, default=5)
    arguments = parser.parse_args()
    with duckdb.connect(config={"memory_limit": "3GB"}) as con:
        load(con)
        print_header(
            ["data", "splits with no change", "rules compared", "'new' rules in a diff of two lists"]
        )
        for data in DATA:
            false_alarms(con, data, arguments.splits)
        print()
        print_header(["data", "baskets moved", "stronger", "weaker", "range", "changes in untouched rules"])
        for data in DATA:
            for pull in PULLS:
                planted_changes(con, data, pull, arguments.plantings)


if __name__ == "__main__":
    main()
