"""Time jobs side by side, and print the figures."""

import statistics
import time
from collections.abc import Callable, Iterable, Mapping, Sequence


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
