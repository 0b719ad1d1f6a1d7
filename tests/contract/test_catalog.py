"""A catalog's columns in filters, segments, strata, values, sides and labels, against a join made by hand."""

import random

import pyarrow as pa
import pytest
from pandas.testing import assert_frame_equal

import liftsql
from liftsql import LiftsqlError

COLUMNS = ["sku", "Aisle name", "brand", "kind", "size", "margin"]
PRODUCTS = [
    dict(zip(COLUMNS, row, strict=True))
    for row in [
        (1, "dairy", "Own", "Milk", "1 l", 1),
        (2, "dairy", "Own", "milk ", "1 l", 2),
        (3, "dairy", "Farm", "Milk", None, 3),
        (4, "fruit", " ", "Figs", "6", 4),
        (5, "fruit", None, None, None, 5),
        (6, "Dairy", "Farm", "Cream", "", 6),
    ]
]
ROLES = {"basket": "sale", "item": "sku", "no_guess": True, "min_count": 1}
KEYED = {**ROLES, "catalog_key": "sku"}


def sales():
    """The catalog lacks product 7."""
    rng = random.Random(3)
    return [
        {"sale": sale, "sku": sku, "units": rng.randint(1, 3), "origin": f"no. {sku}"}
        for sale in range(40)
        for sku in rng.sample(range(1, 8), 3)
    ]


@pytest.fixture
def star(engine):
    catalog = engine.put(pa.Table.from_pylist(PRODUCTS * 2))["source"]
    return {**engine.put(pa.Table.from_pylist(sales())), "catalog": catalog, **KEYED}


def joined_by_hand():
    known = {product["sku"]: product for product in PRODUCTS}
    return pa.Table.from_pylist([dict.fromkeys(COLUMNS) | known.get(row["sku"], {}) | row for row in sales()])


CASES = [
    {"filter": "brand = 'Own' OR units > 1", "by": "aisle name", "value": "units * margin"},
    {"adjust_for": "brand", "label": ["kind", "origin"]},
]


@pytest.mark.parametrize("seed", range(len(CASES)))
def test_options_see_the_catalogs_columns(star, seed):
    found = liftsql.rules(**star, max_length=2, **CASES[seed])
    expected = liftsql.rules(joined_by_hand(), max_length=2, **ROLES, **CASES[seed])
    assert len(found) > 5 and found.attrs["unmatched_keys"] == 1
    assert_frame_equal(found, expected, check_dtype=False)


def test_a_side_is_limited_to_a_value_of_the_catalog(star):
    found = liftsql.rules(**star, max_length=2, consequent_in=["aisle_name=dairy", "brand=FARM"])
    assert {item for side in found.consequent for item in side} == {1, 2, 3, 6}
    with pytest.raises(LiftsqlError, match=r"whose brand is 'Farn'\. Did you mean 'Farm'"):
        liftsql.rules(**star, consequent_in="brand=Farn")


def test_labels_are_joined_and_shared_ones_get_their_id(star):
    found = liftsql.itemsets(**star, max_length=1, label=["brand", "kind", "size"])
    assert {items[0]: labels[0] for items, labels in zip(found["items"], found.items_label, strict=True)} == {
        1: "Own Milk 1 l (1)",
        2: "Own milk 1 l (2)",
        3: "Farm Milk",
        4: "Figs 6",
        5: "5",
        6: "Farm Cream",
        7: "7",
    }
