"""A macro gives the rows of brute force, the Python function, the command line and the --sql script."""

import json
import random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import liftsql
from tests import oracle
from tests.contract.test_oracle import random_options
from tests.macros.calling import ORDERS, assert_same_rows, flags, macro
from tests.support import by_itemset, by_rule, public_data


def function(con, name, **options):
    frame = getattr(liftsql, name)(con=con, **options)
    return pa.Table.from_pandas(frame)


def put(con, baskets):
    baskets, items = zip(*oracle.rows_of(baskets), strict=True)
    con.from_arrow(pa.table({"basket": baskets, "item": items})).create("lines")


def every_door(con, cli, folder, path, options):
    """Check that all four agree, and return the macro's rows."""
    options = {"basket": "basket", "item": "item", **options}
    # A large result is promised an order only if it is sorted.
    in_order = {**options, "sort": "leverage"}
    found = macro(con, "rules", source=str(path), **in_order)
    assert cli("rules", path, *flags(in_order), "--output", folder / "rules.parquet").status == 0
    script = cli("rules", path, *flags(options), "--sql").out
    for other in (
        function(con, "rules", source=path, **in_order),
        pq.read_table(folder / "rules.parquet"),
        con.sql(script).to_arrow_table(),
    ):
        assert other.column_names == found.column_names
        assert other.cast(found.schema).equals(found)
    return found


@pytest.mark.parametrize("seed", range(100, 116))
def test_every_door_equals_brute_force(con, cli, tmp_path, seed):
    baskets = oracle.random_baskets(seed)
    options = random_options(seed, baskets)
    put(con, baskets)
    con.table("lines").to_parquet(str(tmp_path / "lines.parquet"))
    found = every_door(con, cli, tmp_path, tmp_path / "lines.parquet", options)
    assert by_rule(found.to_pandas()) == oracle.rules(baskets, **options)


@pytest.mark.parametrize(
    ("name", "options", "n_rules"),
    [
        ("groceries", {"min_support": 0.005, "min_confidence": 0.2}, 872),
        ("retail", {"min_count": 9, "min_confidence": 0.5}, 370_233),
    ],
)
def test_every_door_agrees_on_public_data(con, cli, tmp_path, name, options, n_rules):
    assert len(every_door(con, cli, tmp_path, public_data(f"{name}.parquet"), options)) == n_rules


@pytest.mark.parametrize("seed", range(12))
def test_itemsets_equal_brute_force(con, seed):
    baskets = oracle.random_baskets(seed)
    put(con, baskets)
    options = {
        "min_count": 3,
        "kind": ["all", "closed", "maximal"][seed % 3],
        "max_length": [None, 1, 2, 3][seed // 3],
        "exclude": random.Random(seed).choice([[], baskets[0][:1]]),
    }
    found = macro(con, "itemsets", source="lines", **options)
    assert by_itemset(found.to_pandas()) == oracle.itemsets(baskets, **options)


def test_many_rows_are_all_there_and_a_few_come_in_order(con):
    put(con, [list("abcdefghijklmn"), list("abc"), ["a"]])
    many = macro(con, "rules", source="lines")
    assert len(by_rule(many.to_pandas())) == 14 * 2**13 - 14 > 100_000
    con.execute("SET SESSION preserve_insertion_order = false")
    few = macro(con, "rules", source="lines", max_length=6)
    assert len(few) > 30_000 and few.equals(
        macro(con, "rules", source="lines", max_length=6, sort="leverage")
    )


def test_any_length(con):
    put(con, [list("abcdefghijklmn")])
    found = macro(con, "itemsets", source="lines")
    assert (len(found), max(found["length"].to_pylist())) == (2**14 - 1, 14)


@pytest.mark.parametrize(
    ("baskets", "options"),
    [
        (7 * ["ab"] + 18 * ["c"], {"min_support": 0.28}),
        (7 * ["ab"] + 93 * ["c"], {"min_support": 0.07}),
        (3 * ["ab"] + ["a", "c"], {"min_confidence": 0.75}),
    ],
)
def test_a_threshold_typed_as_a_decimal_is_inclusive(con, baskets, options):
    put(con, baskets)
    ((name, value),) = options.items()
    found = by_rule(con.sql(f"FROM liftsql.rules('lines', {name} := {value})").df())
    assert (("a",), ("b",)) in found and found == oracle.rules(baskets, **options)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("rules", {"by": "store"}),
        ("rules", {"by": "order_date:quarter", "top": 3, "sort": "lift", "shape": "flat", "label": "code"}),
        ("rules", {"by": "order_date:month", "consequent": "Gin", "min_count": 2, "max_length": 3}),
        ("rules", {"by": "lift", "min_count": 40}),
        ("rules", {"measures": "all", "min_support": 0.03}),
        ("rules", {"measures": ["Gini", "lift", "gini", "n_both"], "sort": "boost:asc, p_value", "top": 9}),
        ("rules", {"productive": True, "alpha": 0.5, "quantity": "quantity", "max_basket_size": 9}),
        ("rules", {"customer": "customer_id", "min_customers": 60, "value": "amount", "adjust_for": "store"}),
        ("rules", {"adjust_for": "basket-size", "consequent": ["Salsa", "Tortillas"]}),
        ("rules", {"basket": ["customer_id", "store"], "min_support": 0.2, "max_length": 2}),
        ("itemsets", {"by": "store", "kind": "maximal", "top": 5, "sort": "length", "shape": "flat"}),
        ("itemsets", {"label": "code"}),
        ("discover", {}),
        ("discover", {"by": "store", "top": 2, "label": "code", "measures": "gini", "exclude": "Burgers"}),
        ("discover", {"antecedent": "Gin", "min_lift": 2, "sort": "lift"}),
        ("discover", {"substitutes": True}),
        ("discover", {"substitutes": True, "adjust_for": "store"}),
        ("discover", {"substitutes": True, "family": "kind"}),
        ("discover", {"family": "kind", "by": "store"}),
        (
            "discover",
            {"customer": "customer_id", "min_customers": 90, "value": "amount", "adjust_for": "store"},
        ),
        ("rules", {"family": "kind"}),
    ],
    ids=str,
)
def test_options_mean_what_they_do_in_python(con, name, options):
    con.execute(
        """
        CREATE TEMP TABLE orders AS SELECT
            * REPLACE (nullif(store, 'Station') AS store,
            if(amount > 12 AND order_id % 9 = 0, -1, quantity) AS quantity),
            upper(product) AS code, order_id % 2 AS lift,
            CASE WHEN product IN ('Butter', 'Margarine', 'Gin', 'Tonic water') THEN 'cold' END AS kind
        FROM memory.orders
        """
    )
    found = macro(con, name, **ORDERS | options)
    assert len(found) > 0
    assert_same_rows(found, function(con, name, **ORDERS | options))


@pytest.mark.parametrize(
    "options",
    [
        {"counts": [4000, 6000, 7500, 10000]},
        {"counts": [2, 4, 2, 8], "antecedent": "X", "consequent": "Y", "alpha": 0.01},
        {**ORDERS, "antecedent": "Green tea", "consequent": "Whole milk"},
        {**ORDERS, "antecedent": ["Tortillas", "Salsa"], "consequent": "Minced beef", "label": "product"},
    ],
)
def test_explain(con, options):
    (row,) = macro(con, "explain", **options).to_pylist()
    expected = json.loads(liftsql.explain(con=con, format="json", **options))
    assert row.pop("expected") == [pytest.approx(cells) for cells in expected.pop("expected")]
    assert row == {name: pytest.approx(v) if isinstance(v, float) else v for name, v in expected.items()}


@pytest.mark.parametrize(
    ("mined", "options"),
    [
        ({}, {**ORDERS, "top": 2, "min_lift": 1.5, "exclude": "Gin"}),
        ({}, {"holding": ["Gin", "Tortillas", "no such item"]}),
        ({"by": "store"}, {**ORDERS, "by": "store", "min_confidence": 0.5, "label": "product"}),
    ],
)
def test_recommend(con, mined, options):
    con.from_arrow(macro(con, "rules", **ORDERS, **mined)).create("saved")
    found = macro(con, "recommend", rules="saved", **options)
    assert len(found) > 0
    assert_same_rows(found, function(con, "recommend", rules="saved", **options))


def test_measures(con):
    assert_same_rows(macro(con, "measures"), pa.Table.from_pandas(liftsql.measures()))
