"""Every test in this folder runs on each engine, through the `store` fixture."""

import os
from functools import partial

import pytest

from tests.engines.stores import CONNECT, SPARK, source_in

# Spark takes seconds for the smallest job, so it runs only these tests, with this many seeds. tests/engines
# has each command on Spark too, and LIFTSQL_TEST_SPARK=all runs everything.
ON_SPARK = {
    "spark": {
        "test_rules_equal_brute_force": 3,
        "test_itemsets_equal_brute_force": 2,
        "test_segments_equal_separate_runs": 1,
        "test_rules_and_measures": 1,
        "test_undefined_measures_are_null": 1,
        "test_rows_with_a_missing_basket_or_item_are_left_out_and_counted": 1,
        "test_a_source_learns_from_itself_and_reports_its_hit_rate": 1,
    },
    "connect": {"test_hostile_names_stay_text": 1},
}


def pytest_collection_modifyitems(items):
    if os.environ.get("LIFTSQL_TEST_SPARK") != "all":
        items[:] = filter(_is_run, items)


def _is_run(test):
    parameters = test.callspec.params if hasattr(test, "callspec") else {}
    chosen = ON_SPARK.get(parameters.get("engine")) if test.path.parent.name == "contract" else None
    return chosen is None or parameters.get("seed", 0) < chosen.get(test.originalname, 0)


@pytest.fixture(params=["duckdb", "postgres", "clickhouse", SPARK, CONNECT])
def engine(request, stores):
    return stores[request.param]


@pytest.fixture
def store(engine):
    """Put rows, or an Arrow table, into the engine; return the options that name them as a source."""
    return partial(source_in, engine)
