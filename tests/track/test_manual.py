"""docs/track.md from its star schema to its dashboard query, and its dbt models, on DuckDB and PostgreSQL."""

import csv
import json
import os
import re
import shlex
import subprocess
from collections import defaultdict
from contextlib import contextmanager

import duckdb
import pytest

import liftsql
from tests import oracle
from tests.engines.stores import PostgresStore, Stores
from tests.support import ROOT, SHOP, by_rule, missing

PAGE = (ROOT / "docs" / "track.md").read_text()
STEP = re.compile(r"^duckdb shop.duckdb <<'SQL'\n(.*?)^SQL$|^liftsql ((?:[^\n]*\\\n)*[^\n]*)", re.M | re.S)


class Warehouse:
    """A database of its own with the shop's `orders`, which other processes can open too."""

    def __init__(self, engine, cleanup, folder):
        self.server = PostgresStore(cleanup) if engine == "postgres" else None
        self.db = self.server.address if self.server else str(folder / "shop.duckdb")
        orders = duckdb.connect().read_csv(str(SHOP)).to_arrow_table()
        with self.connected() as con:
            self.server.put(orders, "orders") if self.server else con.from_arrow(orders).create("orders")

    @contextmanager
    def connected(self):
        if self.server:
            yield self.server.con
        else:
            with duckdb.connect(self.db) as con:
                yield con

    def run(self, sql):
        with self.connected() as con:
            done = con.execute(sql)
            return done.fetchall() if done.description else None


@pytest.fixture(params=["duckdb", "postgres"])
def warehouse(request, tmp_path):
    with Stores() as cleanup:
        yield Warehouse(request.param, cleanup, tmp_path)


def baskets(keeps=lambda row: True):
    units = defaultdict(lambda: defaultdict(int))
    with SHOP.open() as file:
        for row in filter(keeps, csv.DictReader(file)):
            units[row["order_id"]][row["product"]] += int(row["quantity"])
    return list(filter(None, ([item for item, n in held.items() if n > 0] for held in units.values())))


def test_from_the_star_schema_to_the_dashboard(warehouse, cli):
    answers = []
    for sql, command in STEP.findall(PAGE):
        if sql:
            answers.append(warehouse.run(sql.replace("\nLIMIT 4", "")))
        else:
            done = cli(*shlex.split(command.replace("\\\n", "").replace("shop.duckdb", warehouse.db)))
            assert done.status == 0, done.err
    *_, dashboard, from_sql = answers

    tracked = oracle.itemsets(baskets(), min_support=0.005, max_length=2)
    chosen = baskets(lambda row: row["order_date"] >= "2025-10-01" and row["store"] == "Harbour")
    expected = {
        (a, c): pytest.approx((both / n_a, both * n / n_a / n_c))
        for ((a,), (c,)), (both, n_a, n_c, n) in oracle.rules(chosen, max_length=2).items()
        if tuple(sorted((a, c))) in tracked
    }
    assert {row[:2]: row[2:] for row in dashboard} == expected and len(dashboard) > 100
    autumn = oracle.rules(baskets(lambda row: row["order_date"] >= "2025-10-01"), max_length=2)
    assert len(from_sql) == 2 and all(autumn[tuple(a), tuple(c)][0] == n for a, c, n, _ in from_sql)
    log = warehouse.run(
        "SELECT action, searched, n_cells_counted BETWEEN 1 AND 3 FROM sales_runs ORDER BY run_id"
    )
    assert log == [("built", True, False), ("refreshed", False, True)]


def test_dbt_models_refresh_to_what_track_builds(warehouse, tmp_path, cli):
    if not (dbt := os.environ.get("LIFTSQL_DBT")):
        missing("LIFTSQL_DBT doesn't name a dbt program")
    output = {"type": "duckdb", "path": warehouse.db}
    if warehouse.server:
        info = warehouse.server.con.info
        output = {name: getattr(info, name) for name in ("host", "port", "user", "password", "dbname")}
        output |= {"type": "postgres", "schema": "public"}
    (tmp_path / "dbt_project.yml").write_text("name: shop\nprofile: shop\n")
    (tmp_path / "profiles.yml").write_text(
        json.dumps({"shop": {"target": "dev", "outputs": {"dev": output}}})
    )
    (tmp_path / "models").mkdir()
    models = dict(re.findall(r"^\| `(sales\w*)` \| `(.*)` \|$", PAGE, re.M))
    for name, model in (models | {"order_lines": "SELECT * FROM orders"}).items():
        (tmp_path / "models" / f"{name}.sql").write_text(model.replace("max_length=2", "max_length=3"))
    assert cli("install", "--dbt", tmp_path).status == 0

    def build():
        environment = {**os.environ, "DO_NOT_TRACK": "1"}
        done = subprocess.run([dbt, "run"], cwd=tmp_path, env=environment, text=True, capture_output=True)
        assert done.returncode == 0, done.stdout[-3000:]

    build()
    # A count that is tampered with shows that its cell wasn't counted again.
    marked = "cell_id = (SELECT min(cell_id) FROM sales) AND itemset_id IN (SELECT item_id FROM sales_items)"
    warehouse.run(
        f"""
        UPDATE sales_counts SET n = n + 1000 WHERE {marked};
        DELETE FROM orders WHERE order_date = '2025-03-03' OR (order_date = '2025-04-04' AND product < 'M');
        INSERT INTO orders
        SELECT order_id + 100000, order_date + 365, NULL, customer_id, product, quantity, amount
        FROM orders WHERE order_id IN (SELECT order_id FROM orders WHERE product = 'Gin')
        """
    )
    build()
    assert warehouse.run(f"SELECT min(n) > 1000 FROM sales_counts WHERE {marked}") == [(True,)]
    warehouse.run(f"UPDATE sales_counts SET n = n - 1000 WHERE {marked}")

    options = {"db": warehouse.db, "by": ["order_date", "store"], "min_support": 0.005, "max_length": 3}
    options |= {"basket": "basket", "item": "item"}
    liftsql.track("sales_lines", **options, output_table="fresh")
    for query in (
        "SELECT cell_id, n_baskets FROM {0}",
        "SELECT itemset_id, item_id, rest_id FROM {0}_itemsets",
        "SELECT cell_id, itemset_id, n FROM {0}_counts"
        " WHERE itemset_id IN (SELECT itemset_id FROM {0}_itemsets)",
    ):
        ours, fresh = (sorted(warehouse.run(query.format(name)), key=repr) for name in ("sales", "fresh"))
        assert ours == fresh
    ours, fresh = (
        by_rule(liftsql.rules(name, db=warehouse.db, filter="order_date > '2025-02-14'"))
        for name in ("sales", "fresh")
    )
    assert ours == fresh and warehouse.run("SELECT count(*) FROM sales_runs") == [(2,)]
    with pytest.raises(liftsql.LiftsqlError, match="kept by dbt"):
        liftsql.track("sales_lines", **options, output_table="sales")
