"""`rules` on the worked examples and on real data, and what it says when there are none."""

import math
import re
import shlex

import duckdb
import numpy as np
import pandas as pd
import pytest

import liftsql
from tests.simulations import independent_items, lines_of
from tests.support import COUNTS, FIXTURES, SHOP, by_rule, public_data

WORKED = [
    ("game_video.csv", "game", "video", (4000, 6000, 7500, 10000, 0.4, 0.6667, 0.75, 0.8889, 555.556)),
    (
        "diapers_beer.parquet",
        "diapers",
        "beer",
        (10000, 20000, 30000, 500000, 0.02, 0.5, 0.06, 8.3333, 71513),
    ),
    ("xyz.csv", "X", "Y", (2, 4, 2, 8, 0.25, 0.5, 0.25, 2, 2.667)),
    ("xyz.csv", "X", "Z", (3, 4, 7, 8, 0.375, 0.75, 0.875, 0.8571, 1.143)),
]


@pytest.mark.parametrize(("file", "antecedent", "consequent", "expected"), WORKED)
def test_worked_examples(file, antecedent, consequent, expected):
    columns = [*COUNTS, "support", "confidence", "expected_confidence", "lift", "chi_square"]
    found = by_rule(liftsql.rules(FIXTURES / file), [*columns, "direction", "significant"])
    *values, direction, significant = found[(antecedent,), (consequent,)]
    assert values == pytest.approx(expected, rel=2e-4)
    assert direction == ("positive" if expected[7] > 1 else "negative")
    assert significant == (file != "xyz.csv")


@pytest.mark.parametrize("copies", [1, 3])
def test_the_summary_says_how_far_basket_size_lifts_a_pair(copies):
    cells = independent_items(0, 2000, 5, n_items=30, gamma_shape=1.5)
    cells = cells[cells.any(axis=1)].astype(int)
    together, sold = cells.T @ cells, cells.sum(axis=0)
    by_chance = np.outer(sold, sold) / len(cells)
    expected = (together.sum() - together.trace()) / (by_chance.sum() - by_chance.trace())
    found = liftsql.rules(pd.concat([lines_of(cells)] * copies), max_length=2)
    assert found.attrs["size_lift"] == pytest.approx(expected)
    assert f"a lift of about {expected:.1f}." in found.attrs["notes"][-1]


def test_baskets_of_one_size_lift_nothing():
    assert "size_lift" not in liftsql.rules([["a", "b"], ["c", "d"], ["a", "c"]]).attrs


def test_default_columns_and_order():
    found = liftsql.rules(SHOP)
    assert " ".join(found) == (
        "antecedent consequent n_both n_antecedent n_consequent n_baskets support confidence"
        " expected_confidence lift leverage conviction chi_square p_value all_confidence max_confidence"
        " kulczynski cosine imbalance_ratio direction significant"
    )
    order = [(-row.leverage, row.antecedent, row.consequent) for row in found.itertuples()]
    assert order == sorted(order)


def test_any_measure_sorts_without_being_shown():
    everything = liftsql.rules(SHOP, measures="jaccard")
    best = liftsql.rules(SHOP, measures="lift", sort="jaccard", top=7)
    assert list(best)[-2:] == ["n_baskets", "lift"]
    jaccard = best["n_both"] / (best["n_antecedent"] + best["n_consequent"] - best["n_both"])
    assert list(jaccard) == pytest.approx(list(everything["jaccard"].nlargest(7)))


@pytest.mark.parametrize(
    ("file", "min_count", "min_confidence", "n_rules"),
    [
        ("retail.parquet", 9, 0.5, 370_233),
        ("T10I4D100K.parquet", 50, 0.5, 135_727),
        ("chess.dat", 2200, 0.9, 351_025),
        ("mushroom.parquet", 1600, 0.9, 343_042),
    ],
)
def test_as_many_rules_as_other_miners_find(file, min_count, min_confidence, n_rules):
    options = {"min_count": min_count, "min_confidence": min_confidence, "measures": "lift"}
    assert len(liftsql.rules(public_data(file), **options)) == n_rules


def test_values_equal_plain_sql_on_online_retail():
    lines = duckdb.sql(
        f"""
        SELECT InvoiceNo, StockCode, Quantity * UnitPrice AS amount
        FROM '{public_data("online_retail.parquet")}' WHERE Quantity > 0
        """
    ).df()
    found = liftsql.rules(lines, min_count=300, value="amount", sort="rule_value", top=5)
    assert len(found) == 5
    for rule in found.itertuples():
        items = rule.antecedent + rule.consequent
        ((own, average),) = duckdb.execute(
            """
            SELECT sum(own), avg(whole) FROM (
                SELECT sum(amount) FILTER (StockCode IN $items) AS own, sum(amount) AS whole
                FROM lines GROUP BY InvoiceNo
                HAVING count(DISTINCT StockCode) FILTER (StockCode IN $items) = len($items)
            )
            """,
            {"items": items},
        ).fetchall()
        assert (rule.rule_value, rule.average_basket_value) == pytest.approx((own, average))
        assert rule.estimated_excess_value == pytest.approx(own * (1 - 1 / rule.lift))


@pytest.mark.parametrize("by", ["Country", "InvoiceDate:month"])
@pytest.mark.parametrize("function", [liftsql.rules, liftsql.discover])
def test_small_segments_do_not_flood(function, by):
    found = function(public_data("online_retail.parquet"), by=by)
    assert found.iloc[:, 0].nunique() > 1
    assert found["n_both"].min() >= 5
    assert set(found["antecedent"].map(len)) == {1}
    assert re.search(r"up to 2 items.*at least 5 baskets", " ".join(found.attrs["notes"]))


@pytest.mark.parametrize(
    "flags",
    [
        "--min-support 0.9",
        "--min-confidence 1 --min-count 200",
        "--min-lift 500",
        "--min-count 4000 --min-lift 3",
    ],
)
def test_an_empty_result_names_thresholds_that_give_rules(cli, flags):
    said = cli("rules", SHOP, *flags.split()).err
    advice = shlex.split(re.search(r"No rules: .* Try (.*?)(?: \(.*)?\.$", said, re.MULTILINE)[1])
    given = dict(zip(flags.split()[::2], flags.split()[1::2], strict=True))
    if "--min-count" in advice:
        given.pop("--min-support", None)
    given.update(zip(advice[::2], advice[1::2], strict=True))
    assert len(cli("rules", SHOP, *(word for pair in given.items() for word in pair)).out.splitlines()) > 1


def test_baskets_of_one_item_have_no_threshold_that_helps():
    found = liftsql.rules(pd.DataFrame({"basket": range(200_000), "item": range(200_000)}))
    assert found.empty
    assert "no threshold would give any" in found.attrs["why_empty"]


def test_a_filter_that_leaves_nothing_is_named():
    assert "--filter" in liftsql.rules(SHOP, filter="quantity > 1e6").attrs["why_empty"]


@pytest.mark.parametrize("value", [0, -1, math.nan, "3", 1.5, True])
def test_a_bad_count_is_refused(value):
    with pytest.raises(liftsql.LiftsqlError, match="min_count="):
        liftsql.rules(SHOP, min_count=value)


def test_values_do_not_depend_on_the_order_of_the_lines():
    lines = pd.read_csv(SHOP)
    first, second = (liftsql.rules(rows, value="amount", top=50) for rows in (lines, lines[::-1]))
    pd.testing.assert_frame_equal(first, second, check_exact=True)
