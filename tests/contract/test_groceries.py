"""Groceries against the output of arules 1.7.14."""

import pandas as pd
import pyarrow.parquet as pq
import pytest

import liftsql
from tests.support import COUNTS, by_itemset, by_rule, public_data

ARULES_NAMES = {
    "n_both": "nXY",
    "n_antecedent": "nX",
    "n_consequent": "nY",
    "n_baskets": "n",
    "support": "support",
    "confidence": "confidence",
    "expected_confidence": "rhsSupport",
    "lift": "lift",
    "leverage": "leverage",
    "conviction": "conviction",
    "chi_square": "chiSquared",
    "max_confidence": "maxconfidence",
    "kulczynski": "kulczynski",
    "cosine": "cosine",
    "imbalance_ratio": "imbalance",
}


@pytest.fixture
def groceries(store):
    return store(pq.read_table(public_data("groceries.parquet")))


def items_of(text):
    return tuple(sorted(text.split("|")))


def test_rules_and_measures(groceries):
    reference = pd.read_csv(public_data("arules_groceries_rules.csv"))
    reference["antecedent"], reference["consequent"] = (
        reference["lhs"].map(items_of),
        reference["rhs"].map(items_of),
    )
    found = liftsql.rules(**groceries, min_support=0.005, min_confidence=0.2)
    assert len(found) == 872
    assert by_rule(found) == by_rule(reference, [ARULES_NAMES[count] for count in COUNTS])
    expected = by_rule(reference, list(ARULES_NAMES.values()))
    for rule, values in by_rule(found, list(ARULES_NAMES)).items():
        assert values == pytest.approx(expected[rule], rel=1e-9)


def test_longer_consequents(groceries):
    assert len(liftsql.rules(**groceries, min_support=0.005, min_confidence=0.2, max_consequent=9)) == 893


@pytest.mark.parametrize(("kind", "total"), [("all", 1001), ("closed", 1001), ("maximal", 708)])
def test_itemsets(groceries, kind, total):
    reference = pd.read_csv(public_data("arules_groceries_itemsets.csv")).assign(all=True)
    expected = dict(
        zip(
            reference["items"].map(items_of)[reference[kind]],
            reference["count"][reference[kind]],
            strict=True,
        )
    )
    assert len(expected) == total
    assert by_itemset(liftsql.itemsets(**groceries, min_support=0.005, kind=kind)) == expected
