"""Time jobs side by side, and print the figures."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path


def side_by_side(jobs: Mapping[str, Callable[[], object]], repeats: int = 5) -> dict[str, float]:
    """Each job's median seconds. They take turns, so that a slow spell of the machine hits them all."""
    seconds: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(repeats):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            seconds[name].append(time.perf_counter() - start)
    return {name: statistics.median(times) for name, times in seconds.items()}


def print_header(headings: Sequence[str]) -> None:
    print_row(headings)
    print_row("---" for _ in headings)


def print_row(cells: Iterable[object]) -> None:
    """A line of a Markdown table."""
    print("| " + " | ".join(map(_cell, cells)) + " |", flush=True)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3g}" if value < 100 else f"{value:,.0f}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def run_cli(*arguments: object, **options: object) -> None:
    """The `liftsql` program as a process of its own. A keyword is an option."""
    program = Path(sys.executable).with_name("liftsql")
    for name, value in options.items():
        if value is not None:
            arguments += (f"--{name.replace('_', '-')}", *([] if value is True else [value]))
    subprocess.run([program, *map(str, arguments)], check=True, capture_output=True)
