"""Within one statement DuckDB plans from poor estimates. These tests count the rows that its plan handles."""

import json

import numpy as np
import pyarrow as pa
import pytest

from tests.macros.calling import macro

N_BASKETS, N_ITEMS = 4000, 600


@pytest.fixture
def lines(con):
    """Many stores, customers and linked pairs, so that a join on too few columns multiplies rows."""
    rng = np.random.default_rng(0)
    baskets = np.repeat(np.arange(N_BASKETS), 6)
    items = 2 * rng.integers(N_ITEMS // 2, size=len(baskets))
    has_partner = rng.random(len(baskets)) < np.where((items < 10) & (baskets % 2 == 1), 0, 0.7)
    baskets, items = np.append(baskets, baskets[has_partner]), np.append(items, items[has_partner] + 1)
    columns = {"store": baskets % 19, "customer": baskets % 97, "half": baskets % 2, "amount": 1.0 + items}
    con.from_arrow(pa.table({"basket": baskets, "item": items, **columns})).create("lines")
    return len(baskets)


def operators(con, name, **options):
    con.execute("SET enable_profiling = 'no_output'")
    assert len(macro(con, name, source="lines", **options)) > 0
    found = json.loads(con.get_profiling_information())["operator"]
    for operator in found:
        found += operator.get("children", [])
    return found


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("rules", {"min_count": 20, "adjust_for": "store"}),
        ("rules", {"min_count": 30, "adjust_for": "basket-size", "value": "amount", "customer": "customer"}),
        ("discover", {"max_length": 2}),
        ("compare", {"by": "half", "before": "0", "after": "1", "min_count": 15}),
    ],
)
def test_no_join_pairs_the_sets_of_a_group_with_each_other(con, lines, name, options):
    joins = [one for one in operators(con, name, **options) if "JOIN" in one["type"]]
    assert lines <= max(join["intermediate_rows"] for join in joins) < 15 * lines


def test_recommend_does_not_hash_a_basket_once_for_each_offer(con, lines):
    joins = [one for one in operators(con, "recommend") if one["type"] == "HASH_JOIN"]
    assert 0 < max(join["children"][1]["intermediate_rows"] for join in joins) < 3 * lines


def test_a_plain_call_keeps_no_copy_of_the_lines(con, lines):
    steps = [
        one["children"][0]
        for one in operators(con, "rules", min_count=30, max_length=2)
        if one["type"] == "CTE"
    ]
    assert N_BASKETS <= max(step["intermediate_rows"] for step in steps) < 0.9 * lines
