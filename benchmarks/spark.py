"""Rules on a local Spark, against MLlib's FPGrowth in the same session.

Both read one Parquet file and leave their rules in Parquet, after a small job of their own to warm the JVM.
Shuffled bytes and rows come from Spark's own record of each stage.
"""

import argparse
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import duckdb
from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.ml.fpm import FPGrowth
from pyspark.sql import SparkSession, functions

import liftsql
from benchmarks.timing import print_header, print_row
from benchmarks.workloads import EXTRA, WORKLOADS, Workload
from liftsql.engines.spark.session import local_settings

JOBS = WORKLOADS | EXTRA
WARM_UP = Workload(5_000, 10, 0.2, None)


def ours(spark: SparkSession, job: Workload) -> None:
    liftsql.rules(str(job.path), con=spark, **job.options, output_table="ours", replace=True)


def mllib(spark: SparkSession, job: Workload) -> None:
    lines = spark.read.parquet(str(job.path))
    baskets = lines.groupBy(job.basket).agg(functions.collect_set(job.item).alias("items")).cache()
    # Half a basket less, so that no rounding loses an itemset that lies on the threshold.
    support = (job.min_count - 0.5) / baskets.count()
    model = FPGrowth(minSupport=support, minConfidence=job.min_confidence).fit(baskets)
    # The rules read the itemsets twice.
    model.freqItemsets.cache()
    model.associationRules.write.saveAsTable("mllib", mode="overwrite")
    spark.catalog.clearCache()


def measured(spark: SparkSession, run: Callable[[], None]) -> tuple[float, int, float]:
    """Seconds, bytes written to the shuffle, and the most rows that a stage of one task took from it."""
    before = {stage.stageId() for stage in _stages(spark)}
    start = time.perf_counter()
    run()
    seconds = time.perf_counter() - start
    stages = [stage for stage in _stages(spark) if stage.stageId() not in before]
    alone = max((stage.shuffleReadRecords() for stage in stages if stage.numTasks() == 1), default=0)
    return seconds, sum(stage.shuffleWriteBytes() for stage in stages), alone


def _stages(spark: SparkSession) -> list:
    context, jvm = spark.sparkContext._jsc.sc(), spark.sparkContext._jvm
    context.listenerBus().waitUntilEmpty()
    no_quantiles = spark.sparkContext._gateway.new_array(jvm.double, 0)
    stages = context.statusStore().stageList(None, False, False, no_quantiles, None)
    return list(jvm.scala.jdk.javaapi.CollectionConverters.asJava(stages))


def rules_in(folder: Path) -> list[tuple]:
    query = "SELECT list_sort(antecedent), consequent, round(confidence, 9) FROM read_parquet(?) ORDER BY ALL"
    return duckdb.execute(query, [f"{folder}/*.parquet"]).fetchall()


def beside_mllib(spark: SparkSession, job: Workload, warehouse: str, seconds: float, patience: float) -> list:
    """MLlib's seconds and their ratio to ours, after checking that it found the same rules."""
    timer = threading.Timer(patience, spark.sparkContext.cancelAllJobs)
    start = time.perf_counter()
    timer.start()
    try:
        theirs = measured(spark, partial(mllib, spark, job))[0]
    except (Py4JJavaError, PySparkException):
        if time.perf_counter() - start < patience:
            raise
        return [f"stopped at {patience:.0f}", f"over {patience / seconds:.1f}"]
    finally:
        timer.cancel()
    assert rules_in(Path(warehouse, "ours")) == rules_in(Path(warehouse, "mllib"))
    return [theirs, theirs / seconds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=["retail", "orders-3m"], help=", ".join(JOBS))
    parser.add_argument("--alone", action="store_true", help="leave out MLlib")
    parser.add_argument("--patience", type=float, default=600, help="seconds after which MLlib is stopped")
    parser.add_argument("--memory", default="4GB")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as warehouse:
        spark = SparkSession.builder.config(map=local_settings(given.memory, None, warehouse)).getOrCreate()
        for miner in [ours] if given.alone else [ours, mllib]:
            miner(spark, WARM_UP)
        print_header(["Workload", "Rules", "Seconds", "Shuffle (MB)", "Rows in one task", "MLlib", "Ratio"])
        for name in given.workloads:
            job = JOBS[name]
            seconds, shuffled, alone = measured(spark, partial(ours, spark, job))
            n_rules = len(rules_in(Path(warehouse, "ours")))
            assert job.n_rules in (None, n_rules)
            beside = ["", ""] if given.alone else beside_mllib(spark, job, warehouse, seconds, given.patience)
            print_row([name, n_rules, seconds, shuffled / 1e6, alone, *beside])
        spark.stop()


if __name__ == "__main__":
    main()
