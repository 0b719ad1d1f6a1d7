"""One rule explained, two sides compared and saved rules recounted, on each engine."""

import pandas as pd
import pytest
from scipy import stats

import liftsql
from tests.support import COUNTS, by_rule

COLUMNS = ("basket", "item", "shop")
# Both, a only, b only and neither.
SIMPSON = {"students": (1, 9, 4, 30), "working adults": (98, 72, 50, 36)}
CHANGED = {"x": (5, 45, 45, 405), "y": (45, 5, 5, 445)}


def rows_of_tables(tables):
    baskets = [
        (group, items)
        for group, cells in tables.items()
        for items, n in zip(("ab", "a", "b", "z"), cells, strict=True)
        for _ in range(n)
    ]
    return [(number, item, group) for number, (group, items) in enumerate(baskets) for item in items]


def test_simpsons_paradox(store):
    source = store(rows_of_tables(SIMPSON), COLUMNS)
    found = liftsql.explain(**source, antecedent="a", consequent="b", adjust_for="shop", alpha=0.01)
    assert found["observed"] == [[99, 81], [54, 66]]
    assert found["expected"] == [pytest.approx([91.8, 88.2]), pytest.approx([61.2, 58.8])]
    assert (found["mh_odds_ratio"], found["critical_value"]) == pytest.approx((0.97194, 6.6349), abs=5e-5)
    assert [stratum["n_both"] for stratum in found["strata"]] == [1, 98]
    assert found["assessment"] == "reversed"
    assert "55% of baskets with a have b, against 51% of all baskets." in found["verdict"]


def test_a_real_rule_that_differs_by_segment(store):
    source = store(rows_of_tables(CHANGED), COLUMNS)
    found = liftsql.explain(**source, antecedent="a", consequent="b", by="shop")
    assert found["assessment"] == "real"
    assert [[segment[name] for name in COUNTS] for segment in found["segments"]] == [
        [5, 50, 50, 500],
        [45, 50, 50, 500],
    ]
    assert (found["segment_test"]["df"], found["segment_test"]["significant"]) == (1, True)


def test_recount(store, tmp_path):
    saved = pd.DataFrame({"antecedent": [["a"], ["a"]], "consequent": [["b"], ["gone"]]})
    saved.to_parquet(tmp_path / "rules.parquet")
    source = store(rows_of_tables(CHANGED), COLUMNS)
    found = liftsql.rules(**source, recount=tmp_path / "rules.parquet", measures="holm_p")
    holm_p = pytest.approx(2 * stats.hypergeom.sf(49, 1000, 100, 100), rel=1e-6, abs=0)
    assert by_rule(found, [*COUNTS, "holm_p"]) == {
        (("a",), ("b",)): (50, 100, 100, 1000, holm_p),
        (("a",), ("gone",)): (0, 100, 0, 1000, 1),
    }
