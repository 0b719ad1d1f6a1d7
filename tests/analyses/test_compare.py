"""`compare`, against an exact test in fractions."""

import datetime
import random
from fractions import Fraction
from itertools import permutations
from math import comb

import duckdb
import pandas as pd
import pytest

import liftsql
from tests.support import COUNTS, SHOP, by_rule

SIDES = {"by": "side", "before": "x", "after": "y"}
STORES = ("--by", "store", "--before", "Station", "--after", "Harbour")
BOTH_COUNTS = [f"{name}_{side}" for side in ("before", "after") for name in COUNTS]


def lines_of(before, after, names=("x", "y")):
    baskets = [(name, basket) for name, side in zip(names, (before, after), strict=True) for basket in side]
    rows = [(number, item, name) for number, (name, basket) in enumerate(baskets) for item in basket]
    return pd.DataFrame(rows, columns=["basket", "item", "side"])


def shopping(rng, n_baskets, pulls, items="abcdef", share=0.25):
    """Independent items, but for {pair: how often the first brings the second}."""
    baskets = []
    for _ in range(n_baskets):
        basket = {item for item in items if rng.random() < share}
        for (first, second), pull in pulls.items():
            if first in basket and rng.random() < pull:
                basket.add(second)
        baskets += [sorted(basket)] if basket else []
    return baskets


def counts(baskets, first, second):
    holding = [
        sum(set(items) <= set(basket) for basket in baskets) for items in (first + second, first, second)
    ]
    return (*holding, len(baskets))


def exact_tails(before, after):
    """The chances of so many, and of so few, of the shared baskets falling after, given all margins."""
    total = before[0] + after[0]

    def ways(both, _, antecedent, consequent, baskets):
        if both > antecedent:
            return 0
        return comb(consequent, both) * comb(baskets - consequent, antecedent - both)

    weights = [ways(total - n, *before) * ways(n, *after) for n in range(total + 1)]
    return Fraction(sum(weights[after[0] :]), sum(weights)), Fraction(
        sum(weights[: after[0] + 1]), sum(weights)
    )


@pytest.mark.parametrize("seed", range(8))
def test_equals_brute_force(seed):
    rng = random.Random(seed)
    alpha, least = rng.choice([0.05, 0.9]), rng.choice([5, 30])
    before = shopping(rng, rng.randint(150, 600), {"ab": 0.9, "cd": rng.random()})
    after = shopping(rng, rng.randint(150, 600), {"ef": 0.9, "cd": rng.random()})
    # Half of alpha, shared by every pair in every basket, in both directions.
    allowance = alpha / 2 / sum(comb(len(basket), 2) for basket in before + after) / 2
    expected = {}
    for first, second in permutations("abcdef", 2):
        tables = counts(before, first, second), counts(after, first, second)
        upper, lower = exact_tails(*tables)
        shared = [table[0] for table in tables]
        if max(shared) >= least and min(upper, lower) <= allowance * sum(shared):
            p_value = pytest.approx(float(min(upper, lower)), rel=1e-9, abs=0)
            change = "stronger" if upper < lower else "weaker"
            expected[(first,), (second,)] = (change, *tables[0], *tables[1], p_value)
    found = liftsql.compare(lines_of(before, after), **SIDES, alpha=alpha, min_count=least)
    assert by_rule(found, ["change", *BOTH_COUNTS, "p_value"]) == expected
    assert expected


def test_a_rule_of_one_side_is_recounted_on_the_other():
    lines = lines_of(200 * ["a", "b", "c"], 200 * ["ab", "c"] + 20 * ["a", "b"])
    columns = ["change", "n_both_before", "lift_before", "n_both_after", "lift_after"]
    found = by_rule(liftsql.compare(lines, **SIDES), columns)
    assert found[("a",), ("b",)] == ("stronger", 0, 0, 200, pytest.approx(200 * 440 / 220 / 220))
    backwards = liftsql.compare(lines, by="side", before="y", after="x")
    assert list(backwards["change"]) == ["weaker", "weaker"]


def test_random_halves_show_no_change():
    rng = random.Random(1)
    baskets = shopping(rng, 1500, {"ab": 0.6, "cd": 0.3}, items="abcdefghijklmnopqrst", share=0.1)
    n_alarms = 0
    for _ in range(10):
        rng.shuffle(baskets)
        found = liftsql.compare(lines_of(baskets[::2], baskets[1::2]), **SIDES)
        assert found.attrs["n_compared"] > 100
        n_alarms += len(found) > 0
    assert n_alarms <= 1


def test_an_item_that_only_sells_more_is_no_change():
    before = 100 * ["ab"] + 100 * ["a", "b"] + 900 * ["z"]
    after = 400 * ["ab"] + 400 * ["a"] + 100 * ["b"] + 900 * ["z"]
    found = liftsql.compare(lines_of(before, after), **SIDES)
    assert found.empty
    assert found.attrs["why_empty"].startswith("No change")


def test_an_item_that_one_side_lacks_is_a_change_of_range():
    usual = 200 * ["ab", "c"]
    lines = lines_of(usual + 40 * ["co"], usual + 40 * ["an"] + 5 * ["cr"])
    found = by_rule(liftsql.compare(lines, **SIDES, antecedent="c"), ["change", "unsold_item"])
    # Five baskets of r could all fall on one side by chance.
    assert found == {(("c",), ("o",)): ("range", "o")}
    text = liftsql.compare(lines, **SIDES, format="table")
    assert "Sold only in y: n\nSold only in x: o\n" in text


def test_longer_rules():
    before = 100 * ["abc", "a", "b", "c", "z"] + 20 * ["ab", "ac", "bc"]
    after = 100 * ["ab", "ac", "bc", "z"] + 20 * ["abc", "a", "b", "c"]
    found = by_rule(liftsql.compare(lines_of(before, after), **SIDES, max_length=3), ["change", *BOTH_COUNTS])
    assert found[("a", "b"), ("c",)] == ("weaker", *counts(before, "ab", "c"), *counts(after, "ab", "c"))


def test_a_change_of_basket_sizes_is_pointed_out():
    rng = random.Random(2)
    items = "abcdefghijkl"
    even = shopping(rng, 2000, {}, items, 0.3)
    uneven = shopping(rng, 1500, {}, items, 0.15) + shopping(rng, 500, {}, items, 0.8)
    found = liftsql.compare(lines_of(even, uneven), **SIDES)
    assert found.attrs["size_lift_after"] > 1.2 * found.attrs["size_lift_before"]
    planted = liftsql.compare(lines_of(even, shopping(rng, 2000, {"ab": 0.8}, items, 0.3)), **SIDES)
    assert len(planted) == 2
    assert "size_lift_after" not in planted.attrs


def test_the_shop_on_a_terminal(cli):
    outcome = cli("compare", SHOP, *STORES, "--format", "table")
    assert "Salmon <-> Lemons stronger 5 to 51 8.6% to 75% 3.00 to 11.24" in " ".join(outcome.out.split())
    assert "between Station (1,357 baskets) and Harbour (1,604)" in outcome.err


def test_the_script_gives_the_same_rows(cli):
    scripted = duckdb.sql(cli("compare", SHOP, *STORES, "--sql").out).df()
    found = liftsql.compare(SHOP, by="store", before="Station", after="Harbour")
    assert list(scripted.columns) == list(found.columns)
    assert by_rule(scripted, BOTH_COUNTS) == by_rule(found, BOTH_COUNTS)
    assert len(found) == 2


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
    lines = lines_of(50 * ["a", "b", "c"], 50 * ["ab", "c"] + ["a", "b"], names)
    found = liftsql.compare(lines, basket="basket", item="item", by=by, before=before, after=after)
    assert by_rule(found, ["change", "n_baskets_before"])[("a",), ("b",)] == ("stronger", 150)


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
