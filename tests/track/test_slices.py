"""A tracked name as the source of `rules` and `itemsets`, through every door."""

import random
from datetime import date

import duckdb
import pandas as pd
import pyarrow as pa
import pytest

import liftsql
from liftsql import LiftsqlError
from tests.macros.calling import assert_function_gives, assert_same_rows, function, macro
from tests.support import SHOP, by_itemset, by_rule
from tests.track.shops import FIRST_DAY, Shop

ORDERS = {"source": "orders", "basket": "order_id", "item": "product"}
SPRING = "order_date BETWEEN '2025-02-20' AND '2025-05-10'"


@pytest.fixture(scope="module")
def con():
    """Every pair and triple is tracked, so a slice must equal a search of its lines."""
    with duckdb.connect() as con:
        con.execute("CREATE TABLE orders AS FROM read_csv(?) WHERE order_id % 4 = 0", [str(SHOP)])
        liftsql.track(
            **ORDERS, con=con, by=["order_date", "store"], min_count=1, max_length=3, output_table="sales"
        )
        yield con


@pytest.mark.parametrize(
    "options",
    [
        {"filter": SPRING, "measures": "all", "max_consequent": 2},
        {"filter": [SPRING, "store = 'Harbour'"], "sort": "lift", "top": 7, "shape": "flat"},
        {"by": ["order_date:quarter", "store"], "antecedent": "Gin", "exclude": "Bread"},
        {"by": "order_date:week", "consequent_in": ["Gin", "Eggs"], "min_confidence": 0.3, "max_length": 2},
        {"productive": True, "min_lift": 1.5, "family": "similar-names", "shape": "mlxtend"},
    ],
)
def test_a_slice_has_the_rows_and_columns_that_its_lines_give(con, options):
    options = {"con": con, "min_count": 3, "max_length": 3} | options
    found = liftsql.rules("sales", **options)
    assert len(found)
    pd.testing.assert_frame_equal(found, liftsql.rules(**ORDERS, **options))


def test_itemsets_and_the_outputs(con, tmp_path):
    options = {"con": con, "filter": SPRING, "min_support": 0.02, "max_length": 2}
    expected = liftsql.itemsets(**ORDERS, **options)
    assert by_itemset(liftsql.itemsets("sales", **options)) == by_itemset(expected)
    rules = by_rule(liftsql.rules(**ORDERS, **options))
    assert by_rule(con.sql(liftsql.rules("sales", **options, sql=True)).df()) == rules
    liftsql.rules("sales", **options, output_table="spring")
    assert by_rule(con.table("spring").df()) == rules
    for name in ("rules.xlsx", "rules.csv"):
        assert liftsql.rules("sales", **options, output=tmp_path / name)["rows"][0] == len(rules)


def test_a_rule_that_is_frequent_only_in_a_slice_is_not_tracked(duck):
    duck.open_days(10)
    today = duck.open_days(1, 8, craze=["eggnog", "nutmeg"])
    duck.track(min_count=10)
    found = duck.rules(filter=f"day = '{today}'")
    assert len(found) and (("eggnog",), ("nutmeg",)) not in by_rule(found)
    assert "frequent only within a slice" in " ".join(found.attrs["notes"])


def test_significant_allows_for_every_pair_that_could_have_been_tracked(duck):
    """Among 200 independent items, the few pairs that pass the threshold are the luckiest."""
    rng = random.Random(1)
    held = ((basket, item) for basket in range(400) for item in range(200) if rng.random() < 0.05)
    duck.lines = [(basket, str(item), FIRST_DAY, None) for basket, item in held]
    duck.track(min_count=6)
    found = duck.rules(measures=["fisher_p", "significant"])
    assert (found["fisher_p"] < 0.05 / len(found)).any() and not found["significant"].any()


@pytest.mark.parametrize(
    ("command", "options", "message"),
    [
        ("rules", {"adjust_for": "store"}, "--adjust-for needs the baskets"),
        ("itemsets", {"kind": "closed"}, "--kind needs the baskets"),
        ("rules", {"max_length": 4}, "tracks up to 3 items"),
        ("rules", {"by": "customer_id"}, "no column 'customer_id'"),
        ("rules", {"filter": "amount > 1"}, "amount"),
        ("discover", {}, "only rules and itemsets read"),
    ],
)
def test_what_the_counts_cannot_answer_is_refused(con, command, options, message):
    with pytest.raises(LiftsqlError, match=message):
        getattr(liftsql, command)("sales", con=con, **options)


def test_the_macro_and_the_function_give_what_python_gives(engine):
    shop = Shop(engine)
    shop.open_days(45, 3)
    shop.track(by=["day:week", "store"], min_count=6, max_length=3, label="item")
    is_duckdb = engine.dialect == "duckdb"
    (liftsql.register if is_duckdb else lambda con: liftsql.install(con=con))(shop.con)
    call, check = (macro, assert_same_rows) if is_duckdb else (function, assert_function_gives)
    for options in ({"filter": f"day >= '{date(2025, 1, 27)}'"}, {"by": "store", "antecedent": "a"}):
        found = call(shop.con, "tracked_rules", source=shop.name, label="label", **options)
        check(found, pa.Table.from_pandas(shop.rules(**options)))
    with pytest.raises(LiftsqlError, match="counts whole weeks"):
        shop.rules(by="day:month")
    for options, message in (
        ({"by": "day:month"}, "finer than"),
        ({"max_length": 4}, "more than the length"),
    ):
        with pytest.raises(Exception, match=message):
            call(shop.con, "tracked_rules", source=shop.name, **options)
    if not is_duckdb:
        liftsql.install(con=shop.con, uninstall=True)
