"""What a line is worth, and how much of a rule's value is excess."""

import pytest

import liftsql

COLUMNS = ("basket", "item", "qty", "unit_price", "amount")
BASKETS = 60 * ["ab"] + 60 * ["cd"] + 10 * ["ac", "bd"] + 200 * ["e"]
ROWS = [(number, item, 3, 2.5, 7.5) for number, basket in enumerate(BASKETS) for item in basket]


@pytest.mark.parametrize("value", ["amount", "unit_price", "qty * unit_price"])
def test_a_line_is_worth_its_quantity_times_its_price(store, value):
    found = liftsql.rules(**store(ROWS, COLUMNS), quantity="qty", value=value, min_count=60)
    assert list(found["rule_value"]) == 4 * [60 * 2 * 7.5]


def test_a_finding_has_the_value_of_its_own_excess(store):
    found = liftsql.discover(**store(ROWS, COLUMNS), value="amount")
    # Each pair is a kit, so only chance is held against it.
    by_chance = 70 * 70 / 340
    assert list(found["estimated_excess_value"]) == pytest.approx(2 * [(60 - by_chance) * 15])


@pytest.mark.parametrize(("adjust_for", "expected"), [(None, 70 * 70 / 340), ("basket-size", 17.5)])
def test_a_rule_has_the_value_beyond_what_is_expected(store, adjust_for, expected):
    found = liftsql.rules(**store(ROWS, COLUMNS), value="amount", adjust_for=adjust_for, min_count=60)
    assert list(found["estimated_excess_value"]) == pytest.approx(4 * [(60 - expected) * 15])


def test_filters_must_all_hold(store):
    found = liftsql.itemsets(**store(ROWS, COLUMNS), filter=["basket < 5 OR basket > 99", "basket < 110"])
    assert found.attrs["n_baskets"] == 15
