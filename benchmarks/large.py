"""The largest job under a memory limit, from CSV, and ten times over."""

import argparse
import resource
import tempfile
import time
from functools import partial
from pathlib import Path

import duckdb

from benchmarks.timing import print_header, print_row, run_cli, side_by_side
from benchmarks.workloads import WORKLOADS, derived_orders

JOB = WORKLOADS["orders-32m"]


def mine(source: Path, output: Path, **options: object) -> None:
    run_cli("rules", source, **JOB.options | options, output=output, replace=True)


def counts(path: Path, times: int = 1) -> list[tuple]:
    return duckdb.sql(
        f"SELECT antecedent, consequent, COLUMNS('^n_') * {times} FROM '{path}' ORDER BY ALL"
    ).fetchall()


def once(label: str, source: Path, folder: Path, **options: object) -> None:
    """The peak is the largest of any child process so far, so the jobs must come smallest first."""
    start = time.perf_counter()
    mine(source, folder / f"{label}.parquet", **options)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1000
    print_row([label, time.perf_counter() - start, peak, len(counts(folder / f"{label}.parquet"))])


def csv_cost(folder: Path) -> None:
    csv = derived_orders(JOB.data, "plain.csv", "FROM orders")
    seconds = side_by_side(
        {
            "Parquet": partial(mine, JOB.path, folder / "rules.parquet"),
            "CSV": partial(mine, csv, folder / "rules.parquet"),
            "scan": lambda: duckdb.sql(f"SELECT max(basket), max(item) FROM '{csv}'").fetchall(),
        }
    )
    print_header(["From Parquet s", "From CSV s", "DuckDB's scan s", "Extra, in scans"])
    print_row([*seconds.values(), (seconds["CSV"] - seconds["Parquet"]) / seconds["scan"]])


def main(folder: Path, tenfold: bool) -> None:
    print_header(["Job", "Seconds", "Peak MB", "Rules"])
    once("1GB limit", JOB.path, folder, memory_limit="1GB")
    once("no limit", JOB.path, folder)
    assert counts(folder / "1GB limit.parquet") == counts(folder / "no limit.parquet")
    if tenfold:
        # Ten copies of every basket must give the same rules, with ten times the counts.
        copies = " UNION ALL ".join(
            f"SELECT basket + {copy * JOB.data} AS basket, item FROM orders" for copy in range(10)
        )
        source = derived_orders(JOB.data, "tenfold.parquet", copies)
        once("tenfold, 8GB limit", source, folder, min_count=10 * JOB.min_count, memory_limit="8GB")
        # A shared machine's speed can drift over those minutes. The peak shown is still the last job's.
        once("no limit, again", JOB.path, folder)
        assert counts(folder / "tenfold, 8GB limit.parquet") == counts(folder / "no limit.parquet", times=10)
    else:
        print()
        csv_cost(folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tenfold", action="store_true", help="320 million rows, in place of the CSV job.")
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), parser.parse_args().tenfold)
