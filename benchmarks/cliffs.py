"""Inputs whose cost could grow far faster than their size, each through the Python functions."""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import liftsql
from benchmarks import shoppers
from benchmarks.timing import print_header, print_row
from benchmarks.workloads import EXTRA, WORKLOADS
from tests.support import SHOP


def jobs(folder: Path) -> dict[str, Callable[[], pd.DataFrame]]:
    onehot = folder / "onehot.csv"
    cells = np.random.default_rng(0).random((2000, 5000)) < 0.1 / (1 + np.arange(5000) / 20)
    pd.DataFrame(cells.astype(int)).add_prefix("product ").to_csv(onehot, index=False)
    wholesale = pd.DataFrame(
        [(order, f"part {part}") for order in range(12) for part in range(300)],
        columns=["order_id", "product"],
    )
    shop = pd.concat([pd.read_csv(SHOP, usecols=["order_id", "product"]), wholesale])
    categories, orders = shoppers.journey("product_category"), EXTRA["orders-3m"]
    invoices = WORKLOADS["online-retail"].path
    return {
        "A one-hot CSV of 2,000 rows and 5,000 columns": partial(liftsql.rules, onehot, min_count=5),
        "`discover` on the shop plus 12 orders of the same 300 items": partial(liftsql.discover, shop),
        "`discover` on the journey's categories": partial(liftsql.discover, categories),
        "The same with one `--antecedent`": partial(liftsql.discover, categories, antecedent="PASTA SAUCE"),
        "`discover` on Online Retail": partial(liftsql.discover, invoices),
        "The same with its bestseller as `--antecedent`": partial(
            liftsql.discover, invoices, antecedent="85123A"
        ),
        "`recommend` on Online Retail, where baskets reach 1,000 items": partial(liftsql.recommend, invoices),
        "Maximal itemsets of identical baskets of 30 items": partial(
            liftsql.itemsets, 20 * [list(range(30))], kind="maximal"
        ),
        "One basket of 50,000 items": partial(liftsql.rules, [list(range(50_000))]),
        "3 million rows in 200MB, on one thread": partial(
            liftsql.rules, orders.path, **orders.options, memory_limit="200MB", threads=1
        ),
    }


if __name__ == "__main__":
    print_header(["Job", "Seconds", "Rows"])
    with tempfile.TemporaryDirectory() as scratch:
        liftsql.rules(SHOP)
        for title, job in jobs(Path(scratch)).items():
            if all(word in title for word in sys.argv[1:]):
                start = time.perf_counter()
                try:
                    outcome: object = len(job())
                except liftsql.LimitError:
                    outcome = "refused"
                print_row([title, time.perf_counter() - start, outcome])
