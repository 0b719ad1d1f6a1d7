"""liftsql beside the other miners, from the same Parquet file to the complete rule table in memory.

Every run is a process of its own, and the miners take turns.
"""

import argparse
import json
import os
import resource
import shutil
import signal
import statistics
import subprocess
import sys
from collections import defaultdict

from benchmarks.miners import MINERS
from benchmarks.timing import print_header, print_row
from benchmarks.workloads import EXTRA, WORKLOADS, Workload

OURS, OURS_DEFAULT = "liftsql", "liftsql, default columns"
# A peer is stopped at this many seconds plus twice the best peer's time, or at this share of the memory.
PATIENCE, MEMORY_SHARE = 15, 0.6
# Only peers within this factor of the best one run more than once.
CONTENDER = 1.5

Runs = dict[str, list[dict[str, float]]]


def run_once(miner: str, workload: str, seconds: float | None) -> dict[str, float] | str:
    """The figures of one run, or why there are none."""
    most = int(MEMORY_SHARE * os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"))
    with subprocess.Popen(
        [sys.executable, "-m", "benchmarks.miners", miner, workload],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (most, most)),
    ) as process:
        try:
            figures, errors = process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            return f"stopped after {seconds:.0f} s"
    if process.returncode:
        return "out of memory" if "memory" in errors.lower() else f"failed: {errors.strip()[-80:]!r}"
    return json.loads(figures.splitlines()[-1])


def median(runs: Runs, miner: str, figure: str = "seconds") -> float:
    return statistics.median(run[figure] for run in runs[miner])


def best_peer(runs: Runs) -> str | None:
    peers = [miner for miner in runs if miner not in (OURS, OURS_DEFAULT)]
    return min(peers, key=lambda peer: median(runs, peer), default=None)


def race(name: str, job: Workload, miners: list[str], repeats: int) -> Runs:
    runs: Runs = defaultdict(list)
    dropped: dict[str, str] = {}
    for miner in miners:
        best = best_peer(runs)
        outcome = run_once(miner, name, PATIENCE + 2 * median(runs, best) if best else None)
        if isinstance(outcome, str):
            dropped[miner] = outcome
        elif outcome["n_rules"] != (job.n_rules or (runs.get(OURS) or [outcome])[0]["n_rules"]):
            dropped[miner] = f"wrong: {outcome['n_rules']:,} rules"
        else:
            runs[miner].append(outcome)
    if OURS in dropped or OURS_DEFAULT in dropped:
        sys.exit(f"{name}: {dropped}")
    slowest = CONTENDER * median(runs, best_peer(runs))
    again = [miner for miner in runs if miner in (OURS, OURS_DEFAULT) or median(runs, miner) <= slowest]
    for miner in (repeats - 1) * again:
        runs[miner].append(run_once(miner, name, None))
    print(f"\n{name}: {runs[OURS][0]['n_rules']:,} rules\n")
    print_header(["Miner", "Seconds", "Peak MB", "Runs"])
    for miner in runs:
        print_row([miner, median(runs, miner), _megabytes(runs, miner), len(runs[miner])])
    for miner, reason in dropped.items():
        print_row([miner, reason, "", 1])
    return runs


def _megabytes(runs: Runs, miner: str) -> int:
    return round(median(runs, miner, "peak_bytes") / 1e6)


def summarize(races: dict[str, Runs]) -> None:
    print()
    print_header(["Workload", "liftsql s", "Default columns s", "MB", "Fastest peer", "s", "MB", "Ratio"])
    ratios = []
    for name, runs in races.items():
        peer = best_peer(runs)
        ratios.append(median(runs, peer) / median(runs, OURS))
        ours = [median(runs, OURS), median(runs, OURS_DEFAULT), _megabytes(runs, OURS)]
        print_row([name, *ours, peer, median(runs, peer), _megabytes(runs, peer), ratios[-1]])
    print(f"\nGeometric mean of the ratios: {statistics.geometric_mean(ratios):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=WORKLOADS, help=", ".join({**WORKLOADS, **EXTRA}))
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--peer", action="append", help="Only the peers whose name starts so.")
    given = parser.parse_args()
    available = [*MINERS, *(["arules"] if shutil.which("Rscript") else [])]
    chosen = [miner for miner in available if miner.startswith((OURS, *(given.peer or [""])))]
    races = {}
    for name in given.workloads:
        job = {**WORKLOADS, **EXTRA}[name]
        if not job.path.exists():
            sys.exit(f"{job.path} is missing.")
        # fastapriori finds rules of one length at a time, and is built for pairs.
        miners = [miner for miner in chosen if miner != "fastapriori" or job.max_length == 2]
        races[name] = race(name, job, miners, given.repeats)
    summarize(races)


if __name__ == "__main__":
    main()
