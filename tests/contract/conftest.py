"""Every test in this folder runs on each engine, through the `store` fixture."""

import os
from functools import partial

import pytest

from tests.engines.stores import CONNECT, SPARK, source_in

# Spark takes seconds for the smallest job, so it runs only the first seeds of a test, and only these tests
# through Spark Connect. LIFTSQL_TEST_SPARK=all runs everything.
SPARK_SEEDS = {"test_rules_equal_brute_force": 4, "test_itemsets_equal_brute_force": 3}
THROUGH_CONNECT = {"test_rules_and_measures", "test_hostile_names_stay_text"}


def pytest_collection_modifyitems(items):
    if os.environ.get("LIFTSQL_TEST_SPARK") != "all":
        items[:] = filter(_is_run, items)


def _is_run(test):
    parameters = test.callspec.params if hasattr(test, "callspec") else {}
    if parameters.get("engine") == "connect":
        return test.originalname in THROUGH_CONNECT
    return parameters.get("engine") != "spark" or parameters.get("seed", 0) < SPARK_SEEDS.get(
        test.originalname, 1
    )


@pytest.fixture(params=["duckdb", "postgres", "clickhouse", SPARK, CONNECT])
def engine(request, stores):
    return stores[request.param]


@pytest.fixture
def store(engine):
    """Put rows, or an Arrow table, into the engine; return the options that name them as a source."""
    return partial(source_in, engine)
