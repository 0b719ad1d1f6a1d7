"""A row of zeros or an empty list is a basket, in every command."""

import pyarrow as pa
import pytest

import liftsql
from tests.support import by_rule

RULE = (("fever",), ("cough",))
# Among the baskets that hold anything the two avoid each other; among all they attract.
BASKETS = 20 * [["fever", "cough"]] + 10 * [["fever"]] + 10 * [["cough"]] + 60 * [[]]
COUNTS = (20, 30, 30, 100)


@pytest.fixture(params=["onehot", "baskets"])
def put(request, engine):
    def put(**groups):
        baskets = [basket for group in groups.values() for basket in group]
        columns = {"ward": [name for name, group in groups.items() for _ in group]} if len(groups) > 1 else {}
        if request.param == "onehot":
            columns |= {item: [int(item in basket) for basket in baskets] for item in ("fever", "cough")}
        else:
            columns["items"] = pa.array(baskets, pa.list_(pa.string()))
        return {**engine.put(pa.table(columns)), "layout": request.param}

    return put


def test_rules_count_them(put):
    found = liftsql.rules(**put(all=BASKETS))
    assert by_rule(found)[RULE] == COUNTS
    assert found.attrs["n_left_out"] == 0


def test_itemsets_recount_explain_and_recommend_count_them(put):
    source = put(all=BASKETS)
    assert sorted(liftsql.itemsets(**source)["support"]) == [0.2, 0.3, 0.3]
    saved = liftsql.rules(BASKETS)
    assert by_rule(liftsql.rules(**source, recount=saved))[RULE] == COUNTS
    assert liftsql.explain(**source, antecedent="fever", consequent="cough")["n_baskets"] == 100
    assert liftsql.recommend(**source, rules=saved).attrs["n_baskets"] == 100


def test_audit_counts_them_and_sees_no_fault(put):
    checks = liftsql.audit(**put(all=BASKETS)).set_index("check")["value"]
    names = ["baskets", "items", "median basket size", "rows with no item", "duplicate lines"]
    assert list(checks[names]) == [100, 2, 0, 0, 0]


def test_segments_and_strata_count_their_own(put):
    source = put(east=BASKETS, west=BASKETS + 100 * [[]], north=5 * [[]])
    by_ward = liftsql.rules(**source, by="ward")
    assert set(zip(by_ward["ward"], by_ward["n_baskets"], strict=True)) == {("east", 100), ("west", 200)}
    adjusted = liftsql.rules(**source, adjust_for="ward")
    assert list(adjusted["adjusted_lift"]) == pytest.approx(2 * [40 / (900 / 100 + 900 / 200)])


def test_compare_counts_them_and_takes_them_for_a_change_of_size(put):
    source = put(east=5 * BASKETS[:40] + 10 * [[]], west=5 * BASKETS)
    found = liftsql.compare(**source, by="ward", before="east", after="west")
    assert (found.attrs["n_baskets_before"], found.attrs["n_baskets_after"], len(found)) == (210, 500, 0)


def test_discover_counts_them(engine):
    baskets = 100 * [["a", "b"], ["c", "d"], ["e", "f"], []]
    found = liftsql.discover(**engine.put(pa.table({"items": baskets})))
    assert list(found["n_baskets"]) == [400, 400, 400]


def test_a_missing_list_is_left_out_and_counted(engine):
    found = liftsql.itemsets(**engine.put(pa.table({"items": [[1, 2], [], None, [None]]})))
    # ClickHouse has no missing list, and stores an empty one in its place.
    expected = (4, 0) if engine.dialect == "clickhouse" else (3, 1)
    assert (found.attrs["n_baskets"], found.attrs["n_left_out"]) == expected
