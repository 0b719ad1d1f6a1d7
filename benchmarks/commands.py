"""Every command through every door, start-up, outputs, `discover` beside `rules`, and many segments."""

import argparse
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import duckdb

import liftsql
from benchmarks.timing import print_header, print_row, run_cli, side_by_side
from benchmarks.workloads import SHARED, WORKLOADS, derived_orders
from liftsql.query.text import literal_text

COLUMNS = {"basket": "basket", "item": "item"}
SIZES = (10_000, 1_000_000)


def jobs_for(n_baskets: int) -> dict[str, tuple[str, dict[str, object]]]:
    least = {"min_count": max(10, n_baskets // 5000)}
    return {
        "rules": ("rules", least | {"min_confidence": 0.2}),
        "itemsets --kind closed": ("itemsets", least | {"kind": "closed"}),
        "discover": ("discover", {}),
        "discover --substitutes": ("discover", {"substitutes": True}),
        "explain": ("explain", {"antecedent": 1, "consequent": 2}),
        "compare": ("compare", least | {"by": "store", "before": 0, "after": 1}),
        "audit": ("audit", {}),
    }


def doors(folder: Path) -> None:
    con = duckdb.connect()
    liftsql.register(con)
    print_header(["Command", "Baskets", "Python s", "CLI s", "Macro s"])
    for n_baskets in SIZES:
        path = derived_orders(n_baskets, "stores.parquet", "SELECT *, basket % 2 AS store FROM orders")
        for label, (command, given) in jobs_for(n_baskets).items():
            options = COLUMNS | given
            jobs = {
                "Python": partial(getattr(liftsql, command), path, **options),
                "CLI": partial(run_cli, command, path, **options, output=folder / "out.json", replace=True),
            }
            if command not in ("compare", "audit"):
                arguments = ", ".join(f"{name} := {literal_text(value)}" for name, value in options.items())
                call = f"FROM liftsql.{command}('{path}', {arguments})"
                jobs["macro"] = lambda call=call: con.sql(call).to_arrow_table()
            seconds = side_by_side(jobs, 3 if n_baskets == SIZES[0] else 1)
            print_row([f"`{label}`", n_baskets, seconds["Python"], seconds["CLI"], seconds.get("macro", "")])


def start_up(_: Path) -> None:
    groceries = SHARED / "data" / "groceries.parquet"
    jobs = {
        "Python alone": partial(subprocess.run, [sys.executable, "-c", ""]),
        "`liftsql --help`": partial(run_cli, "--help"),
        "`rules` on Groceries, 872 rules to a pipe": partial(
            run_cli, "rules", groceries, min_support=0.005, min_confidence=0.2
        ),
    }
    print_header(["Whole process", "Seconds"])
    for row in side_by_side(jobs, 15).items():
        print_row(row)


def outputs(folder: Path) -> None:
    job = WORKLOADS["T10I4D100K"]
    rules = partial(run_cli, "rules", job.path, min_count=job.min_count, min_confidence=job.min_confidence)
    jobs = {"the terminal": partial(rules, format="table")} | {
        kind: partial(rules, output=folder / f"out.{kind}", replace=True)
        for kind in ("parquet", "csv", "json", "html", "xlsx")
    }
    print_header([f"{job.n_rules:,} rules to", "Seconds"])
    for row in side_by_side(jobs, 1).items():
        print_row(row)


def discover(_: Path) -> None:
    print_header(["Workload", "`discover` s", "`rules` s", "Ratio"])
    for name in ("online-retail", "retail", "chess", "mushroom", "orders-32m"):
        job = WORKLOADS[name]
        jobs = {
            "discover": partial(liftsql.discover, job.path),
            "rules": partial(liftsql.rules, job.path, **job.options),
        }
        seconds = side_by_side(jobs, 1 if isinstance(job.data, int) else 5)
        print_row([name, *seconds.values(), seconds["discover"] / seconds["rules"]])


def segments(_: Path) -> None:
    path = derived_orders(300_000, "400_stores.parquet", "SELECT *, basket % 400 AS store FROM orders")
    by_store = partial(liftsql.rules, path, **COLUMNS, by="store")
    n_rules = len(by_store())
    # The highest threshold at which the pooled data gives at least as many rules.
    pairs = liftsql.rules(path, **COLUMNS, max_length=2, min_count=5, sort="n_both", top=n_rules)
    pooled = partial(liftsql.rules, path, **COLUMNS, max_length=2, min_count=int(pairs["n_both"].min()))
    seconds = side_by_side({"by": by_store, "pooled": pooled})
    print_header(["Job", "Rules", "Seconds"])
    print_row(["400 segments", n_rules, seconds["by"]])
    print_row(["pooled", len(pooled()), seconds["pooled"]])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (start_up, doors, outputs, discover, segments)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=parts, help=", ".join(parts))
    with tempfile.TemporaryDirectory() as scratch:
        for chosen in parser.parse_args().parts:
            parts[chosen](Path(scratch))
            print()
