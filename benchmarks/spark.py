"""Rules on a local Spark, against MLlib's FPGrowth in the same session.

Both read one Parquet file and leave their rules in Parquet, after a small job of their own to warm the JVM.
Bytes and peaks are the sums that Spark's status store holds for a job's stages.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import duckdb
from pyspark.ml.fpm import FPGrowth
from pyspark.sql import SparkSession, functions

import liftsql
from benchmarks.timing import print_header, print_row
from benchmarks.workloads import SCALED, WORKLOADS, Workload
from liftsql.engines.spark_session import local_settings

JOBS = WORKLOADS | SCALED
WARM_UP = Workload(5_000, 10, 0.2, None)


def ours(spark: SparkSession, job: Workload) -> None:
    liftsql.rules(str(job.path), con=spark, **job.options, output_table="ours", replace=True)


def mllib(spark: SparkSession, job: Workload) -> None:
    lines = spark.read.parquet(str(job.path))
    baskets = lines.groupBy(job.basket).agg(functions.collect_set(job.item).alias("items")).cache()
    # Half a basket less, so that no rounding loses an itemset that lies on the threshold.
    support = (job.min_count - 0.5) / baskets.count()
    model = FPGrowth(minSupport=support, minConfidence=job.min_confidence).fit(baskets)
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=["retail", "orders-3m"], metavar="|".join(JOBS))
    parser.add_argument("--alone", action="store_true", help="leave out MLlib")
    parser.add_argument("--memory", default="4GB")
    given = parser.parse_args()
    miners = [ours] if given.alone else [ours, mllib]
    with tempfile.TemporaryDirectory() as warehouse:
        spark = SparkSession.builder.config(map=local_settings(given.memory, None, warehouse)).getOrCreate()
        for miner in miners:
            miner(spark, WARM_UP)
        print_header(
            [
                "Workload",
                "Rules",
                "liftsql (s)",
                "Shuffle (MB)",
                "Most rows in one task",
                "MLlib (s)",
                "Ratio",
            ]
        )
        for name in given.workloads:
            (seconds, shuffled, alone), *rivals = [
                measured(spark, partial(miner, spark, JOBS[name])) for miner in miners
            ]
            rules = rules_in(Path(warehouse, "ours"))
            assert JOBS[name].n_rules in (None, len(rules))
            assert given.alone or rules == rules_in(Path(warehouse, "mllib"))
            beside = [rivals[0][0], rivals[0][0] / seconds] if rivals else ["", ""]
            print_row([name, len(rules), seconds, shuffled / 1e6, alone, *beside])
        spark.stop()


if __name__ == "__main__":
    main()
