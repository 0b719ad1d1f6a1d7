"""Inputs on which other tools go wrong."""

import math

import pandas as pd
import pytest

import liftsql
from tests.oracle import rows_of
from tests.support import by_itemset, by_rule

HOSTILE = ["a,b", "x' OR 1=1", "=1+1", "<b>", "{{ y }}", "50%", "${x}", "$rules", "back\\slash", '"q"', "é"]


def test_support_threshold_is_inclusive(store):
    found = liftsql.itemsets(**store(rows_of(7 * ["ab"] + 18 * ["c"])), min_support=0.28)
    assert by_itemset(found)["a", "b"] == 7


@pytest.mark.parametrize(("n", "total", "support"), [(7, 100, 0.07), (53, 265, 0.2), (1, 3, 1 / 3)])
def test_support_is_met_exactly_and_missed_by_one_basket(store, n, total, support):
    source = store(rows_of((n - 1) * ["ab"] + ["a"] + (total - n) * ["c"]))
    assert set(by_itemset(liftsql.itemsets(**source, min_support=support))) == {("a",), ("c",)}


def test_confidence_threshold_is_inclusive(store):
    found = liftsql.rules(**store(rows_of(3 * ["ab"] + ["a", "c"])), min_confidence=0.75)
    assert by_rule(found)[("a",), ("b",)] == (3, 4, 3, 5)


def test_an_item_counts_once_in_a_basket(store):
    assert by_rule(liftsql.rules(**store(rows_of(["aab", "a"]))))[("a",), ("b",)] == (1, 2, 1, 2)


def test_rows_with_a_missing_basket_or_item_are_left_out_and_counted(store):
    found = liftsql.itemsets(**store([(1, "a"), (1, "b"), (2, "a"), (2, None), (None, "b")]))
    assert by_itemset(found) == {("a",): 2, ("b",): 1, ("a", "b"): 1}
    assert (found.attrs["n_baskets"], found.attrs["n_left_out"]) == (2, 2)


def test_undefined_measures_are_null(store):
    found = by_rule(
        liftsql.rules(**store(rows_of(["ab", "b"]))), ["lift", "direction", "conviction", "chi_square"]
    )
    lift, direction, conviction, chi_square = found[("a",), ("b",)]
    assert (lift, direction) == (1, "independent")
    assert pd.isna(conviction)
    assert pd.isna(chi_square)


def test_unbounded_measures_are_infinite(store):
    assert by_rule(liftsql.rules(**store(rows_of(["ab", "c"]))), ["conviction"])[("a",), ("b",)] == (
        math.inf,
    )


def test_consequent_constraint(store):
    found = liftsql.rules(**store(rows_of(2 * ["abc"])), consequent="c")
    assert set(by_rule(found)) == {(("a",), ("c",)), (("b",), ("c",)), (("a", "b"), ("c",))}


def test_longer_consequents(store):
    found = by_rule(liftsql.rules(**store(rows_of(2 * ["abc"])), max_consequent=2))
    assert len(found) == 12
    assert (("a",), ("b", "c")) in found


def test_excluding_an_item_keeps_its_baskets(store):
    assert set(liftsql.rules(**store(rows_of(["ab", "c"])), exclude="c")["n_baskets"]) == {2}


def test_composite_baskets_and_filter(store):
    rows = [(1, "a", "x"), (1, "b", "x"), (1, "a", "y"), (1, "b", "z"), (1, "a", "z")]
    source = store(rows, ("basket", "item", "shop")) | {"basket": ["basket", "shop"]}
    assert by_rule(liftsql.rules(**source, filter="shop <> 'z'"))[("a",), ("b",)] == (1, 2, 1, 2)


def test_one_large_basket_is_refused_but_its_pairs_are_not(store):
    source = store(rows_of([range(40)]))
    with pytest.raises(liftsql.LimitError, match=r"(?s)50,000,000.*--max-length"):
        liftsql.rules(**source, min_count=1)
    assert len(liftsql.rules(**source, min_count=1, max_length=2)) == 1560


def test_hostile_names_stay_text(store):
    source = store(rows_of([HOSTILE, HOSTILE[:1]]), ("order", "unit price"))
    found = liftsql.rules(**source, max_length=2, antecedent=HOSTILE[1], exclude=HOSTILE[4:9])
    assert set(by_rule(found)) == {
        ((HOSTILE[1],), (other,)) for other in [HOSTILE[0], *HOSTILE[2:4], *HOSTILE[9:]]
    }


def test_ties_are_ordered_by_items(store):
    found = liftsql.rules(**store(rows_of([["b", "B", "a", "É"], ["z"]])), max_length=2, top=4)
    assert list(by_rule(found)) == [(("B",), ("a",)), (("B",), ("b",)), (("B",), ("É",)), (("a",), ("B",))]
