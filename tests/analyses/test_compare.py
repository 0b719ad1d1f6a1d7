"""`compare` as its users meet it. tests/contract/test_compare.py checks its figures."""

import datetime
import random
from collections import Counter
from itertools import combinations

import duckdb
import pandas as pd
import pytest

import liftsql
from benchmarks.compare import NULLS, journey, sided
from tests import compare_oracle
from tests.compare_oracle import counts, shopping
from tests.support import COUNTS, SHOP, by_rule, public_data

SIDES = {"by": "side", "before": "x", "after": "y"}
STORES = ("--by", "store", "--before", "Station", "--after", "Harbour")
BOTH_COUNTS = [f"{name}_{side}" for side in ("before", "after") for name in COUNTS]
# Every item is in half of the baskets of either side.
APART, TOGETHER = 50 * ["ac", "bd", "ad", "bc"], 90 * ["ab", "cd"] + 5 * ["ac", "bd", "ad", "bc"]


def lines_of(before, after, names=("x", "y")):
    baskets = [(name, basket) for name, side in zip(names, (before, after), strict=True) for basket in side]
    rows = [(number, item, name) for number, (name, basket) in enumerate(baskets) for item in basket]
    return pd.DataFrame(rows, columns=["basket", "item", "side"])


def changes(lines, **options):
    found = by_rule(liftsql.compare(lines, **SIDES | options), ["change"])
    return {"".join(left) + ">" + "".join(right): change for (left, right), (change,) in found.items()}


def test_a_rule_of_one_side_is_counted_on_the_other():
    columns = ["change", "n_both_before", "lift_before", "n_both_after", "lift_after"]
    found = by_rule(liftsql.compare(lines_of(APART, TOGETHER), **SIDES), columns)
    assert found[("a",), ("b",)] == ("stronger", 0, 0, 90, pytest.approx(90 * 200 / 100 / 100))
    assert changes(lines_of(APART, TOGETHER), before="y", after="x")["a>b"] == "weaker"


def test_thresholds_need_to_be_met_on_one_side_only():
    lines = lines_of(APART, TOGETHER)
    for options in ({"min_confidence": 0.8}, {"min_lift": 1.5}, {"min_count": 90, "consequent": list("b")}):
        assert changes(lines, **options)["a>b"] == "stronger"
        assert "c>b" not in changes(lines, **options)
    assert set(changes(lines, min_support=0.45)) == {"a>b", "b>a", "c>d", "d>c"}
    assert not changes(lines, min_support=0.46)


@pytest.fixture(scope="module")
def households():
    public_data("journey.parquet")
    return journey("product_category", n_households=150)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("null", [null for null in NULLS if "tenth" not in null])
def test_real_shoppers_who_do_not_differ_show_no_change(households, null, seed):
    found = liftsql.compare(sided(households, null, seed), by="side", before=0, after=1)
    assert found.attrs["n_compared"] > 1000
    assert found.empty


def test_one_customers_habit_is_no_change():
    trips = compare_oracle.two_seasons(random.Random(3))
    lines = pd.DataFrame(compare_oracle.rows_of(trips), columns=["basket", "item", "side", "customer_id"])
    recognised = changes(lines)
    assert "g>h" not in recognised and recognised["e>f"] == "stronger"
    assert changes(lines.rename(columns={"customer_id": "who"}), customer="who", item="item") == recognised
    alone = changes(lines, no_guess=True, basket="basket", item="item")
    assert alone["g>h"] == "stronger"
    assert changes(lines.assign(customer_id=None)) == alone


def test_an_item_that_only_sells_more_changes_no_rule():
    rng, items = random.Random(0), "abcdefghijklmnop"
    before, after = (shopping(rng, 3000, {"ab": 0.5}, items, 0.2) for _ in range(2))
    after = [sorted({*basket, "c"}) if rng.random() < 0.2 else basket for basket in after]
    found = liftsql.compare(lines_of(before, after), **SIDES)
    shares = [sum("c" in basket for basket in side) / len(side) for side in (before, after)]
    assert by_rule(found, ["change", "confidence_before", "confidence_after"]) == {
        ((), ("c",)): ("more common", *map(pytest.approx, shares))
    }
    assert not changes(lines_of(before, after), exclude="c")


def test_an_item_that_one_side_lacks_is_a_change_of_range():
    lines = lines_of(APART + 40 * ["co"], APART + 40 * ["an"] + 5 * ["cr"])
    found = by_rule(liftsql.compare(lines, **SIDES, antecedent="c", min_count=5), ["change", "unsold_item"])
    # Five baskets of r could all fall on one side by chance.
    assert {rule: item for rule, (change, item) in found.items() if change == "range"} == {
        (("c",), ("o",)): "o"
    }
    text = liftsql.compare(lines, **SIDES, format="table")
    assert "Sold only in y: n\nSold only in x: o\n" in text


def test_longer_rules():
    others = ["acx", "bcx", "xyz"]
    before, after = 100 * ["abc", "xyz"] + 10 * ["abx", *others], 100 * ["abx", *others] + 10 * ["abc"]
    found = by_rule(liftsql.compare(lines_of(before, after), **SIDES, max_length=3), ["change", *BOTH_COUNTS])
    assert found[("a", "b"), ("c",)] == ("weaker", *counts(before, "ab", "c"), *counts(after, "ab", "c"))


def test_a_change_of_basket_sizes_is_no_change():
    rng, items = random.Random(2), "abcdefghijkl"
    even = shopping(rng, 2000, {}, items, 0.3)
    uneven = shopping(rng, 1500, {}, items, 0.15) + shopping(rng, 1000, {}, items, 0.8)
    found = liftsql.compare(lines_of(even, uneven), **SIDES)
    assert found.attrs["why_empty"].startswith("No change")
    assert found.attrs["mean_size_after"] == pytest.approx(sum(map(len, uneven)) / len(uneven))


def test_the_floor_keeps_the_commonest_pairs(monkeypatch):
    monkeypatch.setattr("liftsql.analyses.compare.MOST_PAIRS", 100)
    baskets = shopping(random.Random(3), 5000, {}, range(20), 0.08)
    pairs = sorted(Counter(pair for basket in baskets for pair in combinations(basket, 2)).values())
    found = liftsql.compare(lines_of(baskets[::2], baskets[1::2]), **SIDES)
    assert 20 < found.attrs["min_count"] == pairs[-100] < len(baskets) / 100
    assert found.attrs["n_compared"] == 2 * sum(n >= pairs[-100] for n in pairs)
    assert f"a rule needs {pairs[-100]} baskets" in " ".join(found.attrs["notes"])


@pytest.mark.parametrize(("form", "shape"), [("csv", "lists"), ("parquet", "lists"), ("xlsx", "flat")])
def test_a_saved_result_is_recounted_without_its_items(tmp_path, form, shape):
    path, sides = tmp_path / f"changes.{form}", {"by": "store", "before": "Station", "after": "Harbour"}
    assert liftsql.compare(SHOP, **sides, shape=shape, output=path)["rows"][0] == 3
    assert set(by_rule(liftsql.rules(SHOP, recount=path))) == {
        (("Lemons",), ("Salmon",)),
        (("Salmon",), ("Lemons",)),
    }


def test_the_shop_on_a_terminal(cli):
    outcome = cli("compare", SHOP, *STORES, "--format", "table")
    assert "Salmon <-> Lemons stronger 5 to 51 8.6% to 75% 3.00 to 11.24" in " ".join(outcome.out.split())
    assert "Lemons more common 39 to 107 2.9% to 6.7%" in " ".join(outcome.out.split())
    assert "605 customers (customer_id)" in outcome.err
    assert "between Station (1,357 baskets) and Harbour (1,604)" in outcome.err


def test_the_script_gives_the_same_rows(cli):
    scripted = duckdb.sql(cli("compare", SHOP, *STORES, "--sql").out).df()
    found = liftsql.compare(SHOP, by="store", before="Station", after="Harbour")
    assert list(scripted.columns) == list(found.columns)
    assert by_rule(scripted, BOTH_COUNTS) == by_rule(found, BOTH_COUNTS)
    assert len(found) == 3


@pytest.mark.parametrize(
    ("names", "by", "before", "after"),
    [
        ((2024, 2025), "side", 2024, "2025"),
        ((1.0, 2.0), "side", 1, 2),
        ((False, True), "side", False, "TRUE"),
        ((None, "it's"), "side", "", "it's"),
        (
            (pd.Timestamp("2025-01-31"), pd.Timestamp("2025-02-01")),
            "side",
            datetime.date(2025, 1, 31),
            "2025-02-01",
        ),
        ((datetime.date(2025, 1, 31), datetime.date(2025, 2, 1)), "side:month", "2025-01", "2025-02"),
        ((datetime.date(2025, 3, 31), datetime.date(2025, 4, 1)), "side:quarter", "2025-q1", "2025-Q2"),
    ],
)
def test_sides_of_any_type(names, by, before, after):
    lines = lines_of(APART, TOGETHER, names)
    found = liftsql.compare(lines, basket="basket", item="item", by=by, before=before, after=after)
    assert by_rule(found, ["change", "n_baskets_before"])[("a",), ("b",)] == ("stronger", len(APART))


def test_with_no_rules_it_says_so():
    found = liftsql.compare(lines_of(["ab"], ["ab"]), **SIDES)
    assert "Neither side has a rule" in found.attrs["why_empty"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (STORES[:4], "Name the two sides"),
        ((*STORES[:5], "station"), "both 'Station'"),
        ((*STORES[:5], "Airport"), "It has 'Harbour', 'High Street', 'Station'"),
        ((*STORES, "--sort", "lift"), "no 'lift'"),
        ((*STORES, "--max-results", 1), "--max-results"),
    ],
)
def test_mistakes(cli, arguments, message):
    outcome = cli("compare", SHOP, *arguments)
    assert outcome.status != 0
    assert message in outcome.err
