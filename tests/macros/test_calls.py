"""What a call may be given, and what it says to a mistake."""

import duckdb
import pytest

import liftsql
from tests import oracle
from tests.macros.calling import ORDERS, assert_same_rows, macro
from tests.support import SHOP, by_rule

AWKWARD = ["a,b", "x' OR 1=1", '"', "{{ y }}", "50%", "%1$s", "$min_count", "\x01", "[1]"]


def test_a_table_view_cte_parquet_file_or_frame(con, tmp_path):
    expected = macro(con, "rules", **ORDERS)
    con.execute('CREATE SCHEMA sales; CREATE VIEW sales."order lines" AS FROM orders')
    con.table("orders").to_parquet(str(tmp_path / "it's.parquet"))
    con.register("frame", con.table("orders").df())
    for source in ('sales."order lines"', str(tmp_path / "it's.parquet"), f"{tmp_path}/*.parquet", "frame"):
        assert macro(con, "rules", **ORDERS | {"source": source}).equals(expected)
    # These are also names that the statement uses inside.
    for cte in ("lines", "source", "level", "items", "rule"):
        query = f"WITH {cte} AS (FROM orders) FROM liftsql.rules('{cte}', 'order_id', 'product')"
        assert con.sql(query).to_arrow_table().equals(expected)


def test_the_advice_for_a_text_file_runs(con, tmp_path):
    path = tmp_path / "codes.CSV"
    path.write_text("basket,item\n1,1.10\n1,1.1\n")
    with pytest.raises(duckdb.Error, match="read_csv") as refusal:
        macro(con.cursor(), "rules", source=str(path))
    advice = str(refusal.value).splitlines()[1] + " FROM liftsql.rules('lines')"
    assert by_rule(con.sql(advice).df()) == oracle.rules([["1.10", "1.1"]])


@pytest.mark.parametrize("name", [*AWKWARD, "unit price", "order", "basket", "min_support"])
def test_names_and_items_stay_text(con, name):
    column = '"' + name.replace('"', '""') + '"'
    con.execute(f"CREATE TABLE lines AS SELECT 1 AS item, unnest(?) AS {column}", [[name, "other"]])
    found = macro(con, "rules", source="lines", basket="item", item=name, antecedent=name)
    assert by_rule(found.to_pandas()) == {((name,), ("other",)): (1, 1, 1, 1)}


@pytest.mark.parametrize("item_type", ["INTEGER", "DOUBLE", "VARCHAR", "DECIMAL(4, 1)"])
def test_an_item_is_found_in_the_source_s_type(con, item_type):
    con.execute(f"CREATE TABLE lines AS SELECT 1 AS basket, unnest([7, 13])::{item_type} AS item")
    for given in (13, "13", [13, 13]):
        ((item,),) = macro(con, "rules", source="lines", consequent=given)["consequent"].to_pylist()
        assert int(item) == 13
    with pytest.raises(duckdb.Error, match=r"no basket holds '12\.7'"):
        macro(con, "rules", source="lines", consequent=12.7)


def test_amounts_may_be_text_and_a_sort_may_be_spelled_as_in_sql(con):
    con.execute("CREATE TABLE texts AS SELECT COLUMNS(*)::VARCHAR FROM orders")
    options = {**ORDERS, "quantity": "quantity", "value": "amount"}
    found = macro(con, "rules", **options | {"source": "texts"}, sort="lift ASC, n_both")
    assert_same_rows(found, macro(con, "rules", **options, sort=["lift:asc", "n_both:desc"]))
    assert found["lift"].to_pylist() == sorted(found["lift"].to_pylist())


@pytest.mark.parametrize(
    "items",
    [
        "['a', 'b']::ENUM('b', 'a')[]",
        "[DATE '2025-01-02', DATE '2025-01-01']",
        "[true, false]",
        "[md5('a')::UUID, md5('b')::UUID]",
    ],
)
def test_keys_of_any_type(con, items):
    con.execute(f"CREATE TABLE lines AS SELECT ({items})[1] AS basket, unnest({items}) AS item")
    liftsql.itemsets("lines", con=con, basket="basket", item="item", sort="n", output_table="expected")
    expected = con.table("expected").to_arrow_table()
    assert len(expected) == 3 and macro(con, "itemsets", source="lines").equals(expected)


def test_missing_keys_and_repeated_lines(con):
    rows = "(1, 1, 1), (1, 1, 1), (1, 1, 2), (1, 2, 1), (1, 2, 'nan'::DOUBLE), (1, NULL, 2), (2, 2, NULL)"
    con.execute(f"CREATE TABLE lines AS FROM (VALUES {rows}) AS t (till, receipt, item)")
    found = macro(con, "rules", source="lines", basket=["till", "receipt"])
    assert by_rule(found.to_pandas()) == oracle.rules([[1, 2], [1]])


@pytest.mark.parametrize("name", ["rules", "itemsets", "discover"])
def test_an_empty_source_gives_no_rows(con, name):
    con.execute("CREATE TABLE lines (basket INTEGER, item VARCHAR)")
    assert len(macro(con, name, source="lines", exclude="postage")) == 0


def test_a_sampled_cte_is_drawn_once(con):
    query = """
        WITH some_lines AS (FROM orders WHERE random() < 0.5)
        SELECT (SELECT count(DISTINCT order_id) FROM some_lines) = max(n_baskets)
        FROM liftsql.rules('some_lines', 'order_id', 'product')
    """
    assert con.sql(query).fetchall() == [(True,)]


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("rules", {"min_support": 5}, "min_support must be at least 0 and at most 1, not 5"),
        ("rules", {"min_confidence": "0) OR (1"}, "min_confidence takes a number"),
        ("rules", {"min_lift": float("nan")}, "min_lift takes a number"),
        ("rules", {"alpha": 0}, "above 0 and below 1"),
        ("rules", {"min_count": 2.5}, "min_count takes a whole number"),
        ("rules", {"min_count": 2, "min_support": 0.1}, "not both"),
        ("rules", {"max_length": 1}, "at least 2 items. Raise max_length"),
        ("rules", {"productive": "perhaps"}, "true or false"),
        ("rules", {"item": "prodcut"}, "prodcut"),
        ("rules", {"source": "oders"}, "oders"),
        ("rules", {"source": None}, "the name of a table"),
        ("rules", {"source": str(SHOP)}, "all_varchar"),
        ("rules", {"antecedent": ["Gin", "Gni"]}, "antecedent: no basket holds 'Gni'"),
        ("rules", {"antecedent": "Gin", "exclude": "Gin"}, "The same item"),
        ("rules", {"consequent": ["Gin", "Eggs"], "max_consequent": 1}, "may have only 1"),
        ("rules", {"min_customers": 2}, "needs customer"),
        ("rules", {"measures": "lift, lfit"}, "there is no 'lfit'"),
        ("rules", {"sort": "lift:up"}, "write lift:asc or lift:desc"),
        ("rules", {"sort": "n_customers"}, "there is no 'n_customers'"),
        ("rules", {"shape": "mlxtend"}, "Choose lists or flat"),
        ("rules", {"max_results": 10}, r"more rules than the limit of [\d,]+ \(max_results\)"),
        ("itemsets", {"kind": "open"}, "one of all, closed, maximal"),
        ("itemsets", {"max_results": 10}, "more itemsets than the limit"),
        ("discover", {"min_lift": 0.5}, "at least 1"),
        ("discover", {"substitutes": True, "max_length": 3}, "are pairs"),
        ("explain", {"antecedent": "Gin"}, "Name the rule"),
        ("explain", {"antecedent": "Gin", "consequent": "Gin"}, "none in both"),
        ("explain", {"counts": [1, 2, 3, 9]}, "one thing to explain"),
        ("explain", {"source": None, "counts": [5, 2, 3, 9]}, "at least 5"),
        ("explain", {"source": None, "counts": [1, 2, 3]}, "four numbers"),
        ("explain", {"source": None, "counts": [0.1, 0.2, 0.3, 1]}, "takes a whole number"),
        ("recommend", {"sort": "lift"}, "Give rules"),
        ("recommend", {"rules": "saved", "holding": "Gin"}, "either a source"),
    ],
    ids=str,
)
def test_a_mistake_is_named(con, name, arguments, message):
    with pytest.raises(duckdb.Error, match=message):
        macro(con, name, **ORDERS | arguments)


def test_rules_of_several_segments_are_not_pooled(con):
    con.from_arrow(macro(con, "rules", **ORDERS, by="store")).create("saved")
    with pytest.raises(duckdb.Error, match="several segments"):
        macro(con, "recommend", rules="saved", holding="Gin")


def test_a_column_of_lists_is_refused(con):
    con.execute("CREATE TABLE lines AS SELECT 1 AS basket, ['a', 'b'] AS item")
    with pytest.raises(duckdb.Error, match="unnested"):
        macro(con, "rules", source="lines")


def test_a_flood_is_refused(con):
    con.execute("CREATE TABLE lines AS SELECT 1 AS basket, range AS item FROM range(40)")
    assert len(macro(con, "rules", source="lines", max_length=2)) == 1560
    with pytest.raises(
        duckdb.Error, match=r"more itemsets than the limit of [\d,]+ \(max_results\).\n.*max_length"
    ):
        macro(con, "rules", source="lines")
