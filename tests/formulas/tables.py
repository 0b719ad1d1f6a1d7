"""Tables of four counts to test on, and a way to run the formulas over them."""

import math
import random

import duckdb
import pyarrow as pa

from liftsql.contingency import COUNTS
from liftsql.formulas import layers


def select(names, source):
    """A query for these measures of the counts in `source`, in the order of its column `place`."""
    for depth, layer in enumerate(layers(name for name in names if name not in COUNTS)):
        columns = ", ".join(f"{formula} AS {name}" for name, formula in layer.items())
        source = f"(SELECT *, {columns} FROM {source}) AS layer_{depth}"
    return f"SELECT {', '.join(names)} FROM {source} ORDER BY place"


def evaluate(names, tables):
    """One dict for each table, of these measures, terms or counts."""
    columns = {name: pa.array([t[i] for t in tables], pa.int64()) for i, name in enumerate(COUNTS)}
    with duckdb.connect(config={"threads": 1}) as con:
        con.register("counts", pa.table({"place": range(len(tables)), **columns}))
        return [dict(zip(names, row, strict=True)) for row in con.execute(select(names, "counts")).fetchall()]


def every_table(largest):
    """All tables of up to `largest` baskets, the degenerate ones included."""
    return [
        (both, x, y, n)
        for n in range(largest + 1)
        for x in range(n + 1)
        for y in range(n + 1)
        for both in range(max(0, x + y - n), min(x, y) + 1)
    ]


def random_tables(count, smallest, largest, seed):
    """Rare, common and near-universal sides, from independence to the ends of what the margins allow."""
    rng = random.Random(seed)

    def log_uniform(low, high):
        return round(math.exp(rng.uniform(math.log(low), math.log(high))))

    def margin(n):
        rare = log_uniform(1, n - 1)
        return rng.choice([rare, rare, n - rare, rng.randint(1, n - 1)])

    tables = []
    for _ in range(count):
        n = log_uniform(smallest, largest)
        x, y = margin(n), margin(n)
        low, high = max(0, x + y - n), min(x, y)
        deviation = math.sqrt(x * y * (n - x) * (n - y) / n**3)
        near = [round(x * y / n + rng.uniform(-z, z) * (deviation + 0.5)) for z in (0, 1, 3, 8, 38)]
        both = rng.choice([*near, low, high, rng.randint(low, high)])
        tables.append((min(high, max(low, both)), x, y, n))
    return tables
