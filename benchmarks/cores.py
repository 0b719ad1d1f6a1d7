"""How well each step of a job would spread over many cores, measured on however few there are. Linux only.

DuckDB gets many threads, and the system says how long each one worked. A step can't end before its busiest
thread does, and work that every thread repeats shows as more processor time in all.
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path
from unittest import mock

import liftsql
from benchmarks.timing import print_header, print_row
from benchmarks.workloads import EXTRA, WORKLOADS, Workload
from liftsql.engines.duckdb.engine import DuckDBEngine


def thread_seconds() -> dict[str, float]:
    threads = Path("/proc/self/task").iterdir()
    return {one.name: int((one / "schedstat").read_text().split()[0]) / 1e9 for one in threads}


def step_seconds(job: Workload, threads: int) -> dict[str, tuple[float, float]]:
    """For each step, the processor time of all threads and of the busiest. The rest counts as serial."""
    steps: dict[str, list[list[float]]] = defaultdict(list)
    store = DuckDBEngine.store

    def timed(engine: DuckDBEngine, name: str, query: str) -> tuple[str, int]:
        before, stored = thread_seconds(), store(engine, name, query)
        steps[name].append([seconds - before.get(one, 0) for one, seconds in thread_seconds().items()])
        return stored

    start = time.process_time()
    with mock.patch.object(DuckDBEngine, "store", timed):
        liftsql.rules(job.path, **job.options, threads=threads)
    seconds = {name: (sum(map(sum, runs)), sum(map(max, runs))) for name, runs in steps.items()}
    rest = time.process_time() - start - sum(total for total, _ in seconds.values())
    seconds["the rest"] = rest, rest
    return seconds | {"all": tuple(map(sum, zip(*seconds.values(), strict=True)))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", nargs="?", default="orders-32m", choices=[*WORKLOADS, *EXTRA])
    parser.add_argument("--threads", type=int, default=16)
    given = parser.parse_args()
    job = {**WORKLOADS, **EXTRA}[given.workload]
    liftsql.rules(WORKLOADS["chess"].path, **WORKLOADS["chess"].options)
    few, many = step_seconds(job, 2), step_seconds(job, given.threads)
    print_header(["Step", "CPU s, 2 threads", f"CPU s, {given.threads} threads", "Busiest thread s"])
    for name, (total, busiest) in many.items():
        print_row([name, few[name][0], total, busiest])


if __name__ == "__main__":
    main()
