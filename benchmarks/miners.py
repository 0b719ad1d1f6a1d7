"""Each miner's quickest way from a Parquet file to its complete table of one-consequent rules.

Run as a program, it times one of them on one workload, and prints the figures as JSON.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sized
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.workloads import EXTRA, WORKLOADS, Workload


def liftsql_rules(path: Path, job: Workload, measures: str | None) -> Sized:
    import liftsql

    return liftsql.rules(path, **job.options, measures=measures or ())


def _lines(path: Path, job: Workload):
    import polars as pl

    return pl.read_parquet(path, columns=[job.basket, job.item])


def _baskets(path: Path, job: Workload) -> list[list]:
    return _lines(path, job).group_by(job.basket).agg(job.item)[job.item].to_list()


def _support(job: Workload, n_baskets: int) -> float:
    """Half a basket less, because several peers lose what lies exactly on a threshold."""
    return (job.min_count - 0.5) / n_baskets


def _confidence(job: Workload) -> float:
    return job.min_confidence * (1 - 1e-12)


def pyfim_rules(path: Path, job: Workload, algorithm: str) -> Sized:
    import fim

    return getattr(fim, algorithm)(
        _baskets(path, job),
        target="r",
        supp=-job.min_count,
        conf=100 * _confidence(job),
        zmin=2,
        report="scl",
        # By default the support applies to the antecedent alone.
        mode="o",
        **({"zmax": job.max_length} if job.max_length else {}),
    )


def fastapriori_rules(path: Path, job: Workload) -> Sized:
    from fastapriori import find_associations

    lines = _lines(path, job)
    return find_associations(
        lines.to_pandas(),
        transaction_col=job.basket,
        item_col=job.item,
        k=2,
        min_support=_support(job, lines[job.basket].n_unique()),
        min_confidence=_confidence(job),
        sorted_by=None,
    )


def rusket_rules(path: Path, job: Workload, algorithm: str) -> Sized:
    import rusket

    onehot = rusket.from_transactions(_lines(path, job).to_pandas(), job.basket, job.item)
    itemsets = getattr(rusket, algorithm)(
        onehot, min_support=_support(job, len(onehot)), use_colnames=True, max_len=job.max_length
    )
    return _one_consequent(rusket.association_rules(itemsets, len(onehot), min_threshold=_confidence(job)))


def mlxtend_rules(path: Path, job: Workload) -> Sized:
    import pandas as pd
    from mlxtend.frequent_patterns import association_rules, fpgrowth
    from mlxtend.preprocessing import TransactionEncoder

    cells = TransactionEncoder().fit_transform(_baskets(path, job), sparse=True)
    onehot = pd.DataFrame.sparse.from_spmatrix(cells)
    itemsets = fpgrowth(onehot, _support(job, len(onehot)), max_len=job.max_length)
    measures = ["support", "confidence", "lift"]
    return _one_consequent(
        association_rules(itemsets, len(onehot), min_threshold=_confidence(job), return_metrics=measures)
    )


def _one_consequent(rules) -> Sized:
    """These two can't be told to leave out longer consequents."""
    return rules[rules["consequents"].map(len) == 1]


MINERS: dict[str, Callable[[Path, Workload], Sized]] = {
    "liftsql": partial(liftsql_rules, measures="support,confidence,lift"),
    "liftsql, default columns": partial(liftsql_rules, measures=None),
    **{f"PyFIM {name}": partial(pyfim_rules, algorithm=name) for name in ("eclat", "fpgrowth", "apriori")},
    "fastapriori": fastapriori_rules,
    **{f"rusket {name}": partial(rusket_rules, algorithm=name) for name in ("eclat", "fpgrowth")},
    "mlxtend": mlxtend_rules,
}


def measure(miner: str, job: Workload) -> dict[str, float]:
    if miner == "arules":
        return _measure_arules(job)
    with tempfile.TemporaryDirectory() as folder:
        _warm_up(miner, job, Path(folder) / "few.parquet")
    start = time.perf_counter()
    n_rules = len(MINERS[miner](job.path, job))
    seconds = time.perf_counter() - start
    return {"seconds": seconds, "n_rules": n_rules, "peak_bytes": _peak_bytes(resource.RUSAGE_SELF)}


def _warm_up(miner: str, job: Workload, path: Path) -> None:
    """A job of a few rows, so that the time leaves out imports, lazy ones too."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    pq.write_table(pa.table({job.basket: [1, 1, 2, 2, 3], job.item: [1, 2, 1, 2, 3]}), path)
    MINERS[miner](path, replace(job, min_count=2))


def _measure_arules(job: Workload) -> dict[str, float]:
    values = [job.path, job.basket, job.item, job.min_count, _confidence(job), job.max_length or 64]
    command = ["Rscript", Path(__file__).with_name("arules.R"), *map(str, values)]
    seconds, n_rules = subprocess.run(command, check=True, capture_output=True).stdout.split()
    peak = _peak_bytes(resource.RUSAGE_CHILDREN)
    return {"seconds": float(seconds), "n_rules": int(n_rules), "peak_bytes": peak}


def _peak_bytes(who: int) -> int:
    return resource.getrusage(who).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1], {**WORKLOADS, **EXTRA}[sys.argv[2]])))
