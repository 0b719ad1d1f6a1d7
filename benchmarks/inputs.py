"""`rules` through each door, and PyFIM, on inputs that the kernel's weights were not measured on."""

import argparse
import tempfile
from functools import partial
from pathlib import Path

import duckdb

import liftsql
from benchmarks.miners import pyfim_rules
from benchmarks.timing import print_header, print_row, run_cli, side_by_side
from benchmarks.workloads import Workload, derived_orders

# Each input's query, and its threshold as a share of the baskets.
INPUTS = {
    "plain": ("FROM orders", 2e-4),
    "high threshold": ("FROM orders", 5e-3),
    "low threshold": ("FROM orders", 3e-5),
    "text items": ("SELECT basket, 'Product number ' || item AS item FROM orders", 2e-4),
    "shuffled rows": ("FROM orders ORDER BY hash(basket, item)", 2e-4),
    "UUID baskets": ("SELECT md5(basket::VARCHAR)::UUID::VARCHAR AS basket, item FROM orders", 2e-4),
    "duplicates": ("FROM orders UNION ALL FROM orders WHERE hash(basket, item) % 3 = 0", 2e-4),
    "giant baskets": (
        "FROM orders UNION ALL SELECT -1 - a.range, b.range FROM range(5) AS a, range(8000) AS b"
        " WHERE hash(a.range, b.range) % 2 = 0",
        2e-4,
    ),
    "a million items": (
        "SELECT basket, if(item < 3000, item, 3000 + hash(basket, item) % 1900000)::INT AS item FROM orders",
        2e-4,
    ),
}
MEASURES = "support,confidence,lift"


def time_input(name: str, n_baskets: int, repeats: int, output: Path) -> None:
    query, share = INPUTS[name]
    path = derived_orders(n_baskets, f"{name.replace(' ', '_')}.parquet", query)
    job = Workload(n_baskets, max(round(share * n_baskets), 7), 0.2, None)
    con = duckdb.connect()
    liftsql.register(con)
    macro = (
        f"SELECT antecedent, consequent, {MEASURES} FROM liftsql.rules('{path}', basket := 'basket',"
        f" item := 'item', min_count := {job.min_count}, min_confidence := {job.min_confidence})"
    )
    jobs = {
        "Python": partial(liftsql.rules, path, **job.options, measures=MEASURES),
        "macro": lambda: con.sql(macro).to_arrow_table(),
        "PyFIM": partial(pyfim_rules, path, job, "eclat"),
    }
    (n_rules,) = {len(run()) for run in jobs.values()}
    jobs["CLI"] = partial(
        run_cli, "rules", path, **job.options, measures=MEASURES, output=output, replace=True
    )
    seconds = side_by_side(jobs, repeats)
    print_row([name, n_rules, *(seconds[door] for door in ("Python", "CLI", "macro", "PyFIM"))])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="*", default=INPUTS)
    parser.add_argument("--baskets", type=int, default=300_000)
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    print_header(["Input", "Rules", "Python s", "CLI s", "Macro s", "PyFIM eclat s"])
    with tempfile.TemporaryDirectory() as folder:
        for chosen in given.inputs:
            time_input(chosen, given.baskets, given.repeats, Path(folder) / "rules.parquet")
