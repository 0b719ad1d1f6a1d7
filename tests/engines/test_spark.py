"""A guest on a real Spark, in this process and through Spark Connect."""

import signal

import pyarrow.parquet as pq
import pytest
import sqlglot
from sqlglot import exp

import liftsql
from liftsql.engines.registry import DIALECTS
from tests import oracle
from tests.engines.interrupting import running, wait_for
from tests.engines.stores import ON_SPARK, as_table, free_port, source_in
from tests.support import by_itemset, by_rule

pytestmark = ON_SPARK
BASKETS = ["ab", "abc", "a", "bc"]
LINES = as_table(oracle.rows_of(BASKETS), ("basket", "item"))


@pytest.fixture
def spark(stores):
    return stores["spark"]


def state_of(session):
    return session.sql("SHOW TABLES").collect(), dict(session.conf.getAll), session.getTags()


@pytest.mark.parametrize("name", ["spark", "connect"])
def test_a_dataframe_is_read_in_its_session_and_leaves_no_trace(stores, name):
    session = stores[name].con
    session.conf.set("spark.sql.variable.substitute", "true")
    frame, before = session.createDataFrame(LINES).withColumnRenamed("item", "${x} `y`"), state_of(session)
    found = liftsql.itemsets(frame, basket="basket", item="${x} `y`", max_length=2)
    assert by_itemset(found) == oracle.itemsets(BASKETS, max_length=2)
    with pytest.raises(liftsql.LiftsqlError, match="no basket holds"):
        liftsql.rules(frame, basket="basket", item="${x} `y`", antecedent="z")
    assert state_of(session) == before


def test_stored_steps_are_freed(spark):
    context = spark.con.sparkContext._jsc
    before = set(context.getPersistentRDDs())
    liftsql.itemsets(**spark.put(LINES), max_length=1)
    assert set(context.getPersistentRDDs()) <= before


def test_an_address_for_spark_connect(spark, tmp_path, cli):
    pq.write_table(LINES, path := tmp_path / "lines.parquet")
    outcome = cli("rules", path, "--db", spark.address, "--max-length", 2, "--output-table", "remote")
    assert outcome.status == 0, outcome.err
    assert by_rule(spark.con.table("remote").toPandas()) == oracle.rules(BASKETS, max_length=2)


def test_ctrl_c_cancels_the_query(spark):
    endless = (
        "SELECT id % 9 AS basket, id % 7 AS item FROM range(0, 1000000000000, 1, 1) WHERE xxhash64(id) = 0"
    )
    spark.con.sql(f"CREATE VIEW endless AS {endless}")
    tracker = spark.con.sparkContext.statusTracker()
    with running("rules", "endless", "--db", spark.address) as job:
        wait_for(tracker.getActiveJobsIds)
        job.send_signal(signal.SIGINT)
        assert job.wait(60) == 130
        assert "Traceback" not in job.stderr.read()
    wait_for(lambda: not tracker.getActiveJobsIds())


def test_a_server_that_is_not_there(spark, cli):
    outcome = cli("rules", "orders", "--db", f"sc://127.0.0.1:{free_port()}/;user_id=hunter2")
    assert outcome.status == 1 and "Couldn't reach Spark" in outcome.err and "hunter2" not in outcome.err


def test_only_item_sized_steps_are_numbered_in_one_partition(spark, monkeypatch):
    from liftsql.engines.spark.engine import SparkEngine

    store, funnels = SparkEngine.store, {}

    def watched(engine, name, query):
        table, n_rows = store(engine, name, query)
        windows = sqlglot.parse_one(query, "spark").find_all(exp.Window)
        if any(not window.args.get("partition_by") for window in windows):
            funnels[name] = n_rows
        return table, n_rows

    monkeypatch.setattr(SparkEngine, "store", watched)
    source = source_in(spark, oracle.rows_of(100 * BASKETS))
    liftsql.rules(**source, adjust_for="basket-size")
    assert funnels == {"items": 3, "cells": 3}
    assert "OVER" not in DIALECTS["spark"].translate("SELECT row_number() OVER () AS basket")
