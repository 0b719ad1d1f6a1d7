"""The flat shape with its bridge and runs tables, and the mlxtend shape."""

import csv
import datetime
import hashlib
import json
import threading

import duckdb
import pandas as pd
import pytest

import liftsql
from liftsql.opening import open_job
from liftsql.options.mining import RulesRequest
from liftsql.read.saved_rules import read_rules
from tests import oracle
from tests.support import COUNTS, FIXTURES, SHOP, by_rule

AWKWARD = [
    "a,b",
    "a",
    "b",
    "a, b",
    '7" tray',
    '"q"',
    "[1]",
    " pad",
    "x' OR 1=1",
    "=1+1",
    "{{ y }}",
    "50%",
    "l\nf",
]
SHOP_COLUMNS = {"basket": "order_id", "item": "product", "no_guess": True}


def frame_of(baskets):
    return pd.DataFrame(oracle.rows_of(baskets), columns=["basket", "item"])


def items_in(text):
    return tuple(next(csv.reader([text], skipinitialspace=True)))


@pytest.fixture
def con():
    with duckdb.connect() as con:
        con.read_csv(str(SHOP)).create("orders")
        yield con


def test_flat_text_names_the_same_rules():
    baskets = oracle.random_baskets(1)
    flat = liftsql.rules(frame_of(baskets), min_count=3, shape="flat")
    assert list(flat)[:3] == ["rule_id", "antecedent", "consequent"]
    assert flat["rule_id"].is_unique
    lists = flat.assign(
        antecedent=flat["antecedent"].map(items_in), consequent=flat["consequent"].map(items_in)
    )
    assert by_rule(lists) == oracle.rules(baskets, min_count=3)


def test_a_rule_keeps_its_id_on_other_data_and_in_later_releases():
    for baskets in ([["a", "b", "c"]], [["c", "b", "a", "z"], ["z"], ["c"]]):
        flat = liftsql.rules(frame_of(baskets), shape="flat").set_index(["antecedent", "consequent"])
        assert flat.loc[("a, b", "c"), "rule_id"] == hashlib.md5(b"a, b,,c").hexdigest()


def test_each_segment_has_its_own_ids(con):
    con.execute("UPDATE orders SET store = NULL WHERE store = 'Harbour'")
    flat = liftsql.rules("orders", con=con, **SHOP_COLUMNS, by="store", shape="flat")
    assert list(flat)[:2] == ["rule_id", "store"]
    assert flat["rule_id"].is_unique and flat["rule_id"].notna().all()
    assert flat.duplicated(["antecedent", "consequent"]).any()


@pytest.mark.parametrize("ending", ["csv", "json", "parquet", "xlsx"])
def test_awkward_items_read_back_unchanged(tmp_path, ending):
    path = tmp_path / f"rules.{ending}"
    liftsql.rules(frame_of([AWKWARD]), max_length=3, exact_items=True, shape="flat", output=path)
    with open_job(RulesRequest()) as job:
        read = job.rows(read_rules(job, path, "VARCHAR").rules)
    assert by_rule(pd.DataFrame(read)) == oracle.rules([AWKWARD], max_length=3)


def test_flat_rules_with_labels_and_integer_ids_give_the_same_recommendations():
    source = pd.read_csv(SHOP).assign(id=lambda lines: lines["product"].factorize()[0])
    columns = {"basket": "order_id", "item": "id", "no_guess": True}
    flat, lists = (
        liftsql.recommend(
            source,
            **columns,
            rules=liftsql.rules(source, **columns, label="product", min_lift=2, shape=shape),
        )
        for shape in ("flat", "lists")
    )
    assert len(lists) > 100
    pd.testing.assert_frame_equal(flat, lists)


def test_the_bridge_joins_rules_to_products(con):
    options = {**SHOP_COLUMNS, "con": con, "min_support": 0.02}
    liftsql.rules("orders", **options, shape="flat", output_table="bi.rules")
    rebuilt = con.sql(
        f"""
        SELECT {", ".join(COUNTS)},
            list(product ORDER BY product) FILTER (side = 'antecedent') AS antecedent,
            list(product ORDER BY product) FILTER (side = 'consequent') AS consequent
        FROM bi.rules JOIN bi.rules_items USING (rule_id)
        JOIN '{FIXTURES}/shop/products.csv' ON product = item
        GROUP BY rule_id, {", ".join(COUNTS)}
        """
    ).df()
    assert by_rule(rebuilt) == by_rule(liftsql.rules("orders", **options))
    assert not con.sql("FROM duckdb_columns() WHERE schema_name = 'bi' AND data_type LIKE '%]'").fetchall()

    (run,) = con.sql("FROM bi.rules_runs").to_arrow_table().to_pylist()
    assert abs(datetime.datetime.now(datetime.UTC) - run.pop("created_at")) < datetime.timedelta(hours=1)
    parameters = json.loads(run.pop("parameters"))
    assert parameters.items() >= {"source": "orders", "item": "product", "min_support": 0.02}.items()
    assert run == {"version": liftsql.__version__, "table_format": 1, "command": "rules", "n_baskets": 5000}


def test_itemsets_and_findings_can_be_flat(con):
    liftsql.itemsets("orders", con=con, **SHOP_COLUMNS, shape="flat", output_table="sets")
    members = "SELECT count(*) FROM sets_items WHERE sets_items.itemset_id = sets.itemset_id"
    assert con.sql(f"SELECT bool_and(length = ({members})), max(length) > 1 FROM sets").fetchall() == [
        (True, True)
    ]
    found = liftsql.discover("orders", con=con, **SHOP_COLUMNS, shape="flat")
    assert {"Gin", "Tonic water"} in map(set, zip(found["antecedent"], found["consequent"], strict=True))


def test_the_script_makes_all_three_tables(con):
    con.execute(liftsql.rules("orders", con=con, **SHOP_COLUMNS, shape="flat", output_table="r", sql=True))
    assert {name for (name,) in con.sql("SHOW TABLES").fetchall()} == {"orders", "r", "r_items", "r_runs"}


def test_the_runs_table_holds_no_secret_and_no_data(tmp_path):
    path = tmp_path / "hunter2.duckdb"
    duckdb.connect(path).close()
    hints = ["https://ann:hunter2@host/x", "https://host/x?token=hunter2", "user=ann password=hunter2"]
    for hint in hints:
        options = {"filter": f"item <> '{hint}'", "shape": "flat", "output_table": "r", "replace": True}
        liftsql.rules(frame_of([["hunter2", "b"]]), db=path, **options)
        with duckdb.connect(path) as con:
            recorded = str(con.sql("FROM r_runs").fetchall())
        assert "hunter2" not in recorded and "item <>" in recorded


def test_a_reader_never_sees_half_a_refresh(con):
    def refresh(min_count):
        options = {"shape": "flat", "output_table": "r", "replace": True, "min_count": min_count}
        liftsql.rules("orders", con=con, **SHOP_COLUMNS, **options)

    def read():
        query = """SELECT (SELECT count(*) FROM r), (SELECT count(DISTINCT rule_id) FROM r_items),
            (SELECT parameters ->> 'min_count' FROM r_runs)"""
        while not done.is_set():
            seen.add(reader.execute(query).fetchall()[0])

    refresh(100)
    seen, done, reader = set(), threading.Event(), con.cursor()
    thread = threading.Thread(target=read)
    thread.start()
    try:
        for min_count in (200, 100, 200):
            refresh(min_count)
    finally:
        done.set()
        thread.join()
    assert len(seen) == 2
    assert all(n_rules == n_bridged for n_rules, n_bridged, _ in seen)


def test_a_taken_companion_name_stops_the_job(con):
    con.execute("CREATE TABLE r_items AS SELECT 1 AS mine")
    with pytest.raises(liftsql.LiftsqlError, match="r_items is not a table that holds a liftsql result"):
        liftsql.rules("orders", con=con, **SHOP_COLUMNS, shape="flat", output_table="r")
    assert con.sql("SHOW TABLES").fetchall() == [("orders",), ("r_items",)]


def test_the_mlxtend_shape_equals_mlxtend():
    from mlxtend.frequent_patterns import apriori, association_rules

    lines = frame_of(oracle.random_baskets(3))
    their_itemsets = apriori(pd.crosstab(lines["basket"], lines["item"]) > 0, 0.101, use_colnames=True)
    their_rules = association_rules(their_itemsets, min_threshold=0.301)
    our_itemsets = liftsql.itemsets(lines, min_support=0.101, shape="mlxtend")
    our_rules = liftsql.rules(
        lines, min_support=0.101, min_confidence=0.301, max_consequent=9, shape="mlxtend"
    )
    assert len(their_rules) > 10
    for ours, theirs in ((our_itemsets, their_itemsets), (our_rules, their_rules)):
        keys = list(theirs.select_dtypes(object))
        assert all(type(cell) is frozenset for cell in ours[keys[0]])
        ours, theirs = (
            frame.sort_values(keys, key=lambda sets: sets.map(sorted).map(str), ignore_index=True)
            for frame in (ours, theirs)
        )
        pd.testing.assert_frame_equal(ours, theirs)


def test_an_empty_result_keeps_its_shape():
    for shape, column in (("flat", "rule_id"), ("mlxtend", "antecedents")):
        found = liftsql.rules(frame_of([["a"], ["b"]]), shape=shape)
        assert found.empty and next(iter(found)) == column


@pytest.mark.parametrize("shape", ["flat", "mlxtend"])
def test_a_terminal_shows_every_shape(cli, shape):
    outcome = cli("rules", SHOP, "--shape", shape, "--by", "store", "--top", "2", "--format", "table")
    assert outcome.status == 0 and "Spaghetti" in outcome.out
