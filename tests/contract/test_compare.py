"""Two sides compared on each engine, against the same tests worked out basket by basket."""

import random

import pytest

import liftsql
from tests import compare_oracle
from tests.support import COUNTS, by_rule

COLUMNS = ["change", *(f"{name}_{side}" for side in ("before", "after") for name in COUNTS), "p_value"]


@pytest.mark.parametrize("seed", range(3))
def test_changes_equal_brute_force(store, seed):
    trips = compare_oracle.two_seasons(random.Random(seed))
    options = [{}, {"alpha": 0.9, "min_count": 12}, {"min_count": 30}][seed]
    rows = compare_oracle.rows_of(trips)
    # Data without repeated lines takes a shorter way.
    source = store(rows + rows[::3] * (seed == 1), ("basket", "item", "side", "buyer"))
    found = liftsql.compare(**source, by="side", before="x", after="y", customer="buyer", **options)
    expected = compare_oracle.changes(trips, **options)
    assert by_rule(found, COLUMNS) == {
        rule: (*cells, pytest.approx(p_value, rel=1e-7, abs=0))
        for rule, (*cells, p_value) in expected.items()
    }
    assert set(found["change"]) == {"stronger", "weaker", "range", "more common", "less common"}
