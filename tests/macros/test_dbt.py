"""A real dbt project, built with dbt-duckdb and dbt-postgres."""

import json
import os
import re
import shlex
import subprocess

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import liftsql
from tests.macros.calling import ORDERS, assert_same_rows, fetched
from tests.support import PUBLIC_DATA, ROOT, SHOP, missing

COLUMNS = "basket='order_id', item='product'"
MODELS = {
    "order_lines": "SELECT * FROM {{ source('shop', 'orders') }}",
    "renamed": """{{ config(materialized='ephemeral') }}
        SELECT order_id AS basket, replace(product, 'Gin', 'Gordon''s 50%') AS item
        FROM {{ ref('order_lines') }}""",
    "rules_table": "{{ config(materialized='table') }}"
    f"{{{{ liftsql_rules(ref('order_lines'), {COLUMNS}, min_support=0.02, by='store') }}}}",
    "rules_view": f"{{{{ liftsql_rules(ref('order_lines'), {COLUMNS}, shape='flat', productive=true) }}}}",
    "with_gin": """{{ liftsql_rules(ref('renamed'),
        antecedent=["Gordon's 50%"], min_lift=5, max_length=2) }}""",
    "findings": f"{{{{ liftsql_discover(source('shop', 'orders'), {COLUMNS}, top=3) }}}}",
    "offers": f"{{{{ liftsql_recommend(ref('order_lines'), {COLUMNS}, rules=ref('findings')) }}}}",
    "learned": f"{{{{ liftsql_recommend(history=ref('order_lines'), {COLUMNS}, holding='Gin') }}}}",
    "verdict": "{{ liftsql_explain(counts=[4000, 6000, 7500, 10000]) }}",
    "scalars": """SELECT {{ liftsql_kulczynski('3999 + 1', 6000, 7500, 10000) }} AS kulczynski,
        {{ liftsql_contingency('range < 1 OR range > 8', 'range > 4') }} AS counts FROM range(10)""",
}
SCHEMA = """
sources: [{name: shop, schema: main, tables: [{name: orders}]}]
models: [{name: rules_view, columns: [{name: rule_id, data_tests: [unique, not_null]}]}]
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "dbt_project.yml").write_text("name: shop\nprofile: shop\n")
    return tmp_path


def build(project, cli, output, models, schema):
    if not (dbt := os.environ.get("LIFTSQL_DBT")):
        missing("LIFTSQL_DBT doesn't name a dbt program")
    profile = {"shop": {"target": "dev", "outputs": {"dev": {"threads": 2, **output}}}}
    (project / "profiles.yml").write_text(json.dumps(profile))
    (project / "models").mkdir()
    (project / "models" / "schema.yml").write_text(schema)
    for name, model in models.items():
        (project / "models" / f"{name}.sql").write_text(model)
    assert cli("install", "--dbt", project).status == 0
    environment = {**os.environ, "DO_NOT_TRACK": "1"}
    done = subprocess.run([dbt, "build"], cwd=project, env=environment, text=True, capture_output=True)
    assert done.returncode == 0, done.stdout[-3000:]


def test_dbt_build_on_postgres(project, stores, cli):
    server = stores["postgres"]
    con, info = server.con, server.con.info
    con.execute("CREATE SCHEMA shop")
    server.put(duckdb.connect().read_csv(str(SHOP)).to_arrow_table(), "shop.orders")
    page = (ROOT / "docs" / "dbt.md").read_text()
    (command,) = re.findall(r"^liftsql (rules .*) >", page, re.MULTILINE)
    models = MODELS | {
        "renamed": MODELS["renamed"].replace("ephemeral", "view"),
        "scalars": "SELECT {{ liftsql_kulczynski('3999 + 1', 6000, 7500, 10000) }} AS kulczynski",
        "changes": f"{{{{ liftsql_compare(ref('order_lines'), {COLUMNS}, by='store', before='Harbour',"
        " after='Station') }}",
        "largest": f"{{{{ liftsql_itemsets(ref('order_lines'), {COLUMNS}, kind='maximal') }}}}",
        "from_manual": re.findall(r"^```jinja\n(.*?)^```", page, re.MULTILINE | re.DOTALL)[0],
        "printed": cli(*shlex.split(command)).out,
    }
    if has_groceries := (PUBLIC_DATA / "groceries.parquet").exists():
        server.put(pq.read_table(PUBLIC_DATA / "groceries.parquet"), "shop.groceries")
        models["groceries_rules"] = (
            "{{ liftsql_rules('shop.groceries', min_support=0.005, min_confidence=0.2) }}"
        )
    output = {name: getattr(info, name) for name in ("host", "port", "user", "password", "dbname")}
    # As tables, because a view's reader would need the settings.
    (project / "dbt_project.yml").write_text("name: shop\nprofile: shop\nmodels: {+materialized: table}\n")
    build(
        project, cli, output | {"type": "postgres", "schema": "shop"}, models, SCHEMA.replace("main", "shop")
    )

    def rows(query):
        return con.execute(query).fetchall()

    orders = ORDERS | {"source": "shop.orders", "con": con}
    for name, expected in {
        "rules_view": liftsql.rules(**orders, shape="flat", productive=True),
        "rules_table": liftsql.rules(**orders, min_support=0.02, by="store"),
        "findings": liftsql.discover(**orders, top=3),
        "changes": liftsql.compare(**orders, by="store", before="Harbour", after="Station"),
        "largest": liftsql.itemsets(**orders, kind="maximal"),
        "printed": liftsql.rules(**orders),
    }.items():
        assert_same_rows(fetched(con.execute(f"TABLE shop.{name}")), pa.Table.from_pandas(expected))
    assert rows("SELECT to_regnamespace('liftsql')") == [(None,)]
    assert rows("SELECT consequent FROM shop.with_gin") == [(["Tonic water"],)]
    assert rows("SELECT count(DISTINCT item) FROM shop.offers") == [(3,)]
    assert rows("SELECT assessment FROM shop.verdict") == [("misleading",)]
    assert rows("TABLE shop.scalars") == [(pytest.approx(0.6),)]
    assert not has_groceries or rows("SELECT count(*) FROM shop.groceries_rules") == [(872,)]


def test_dbt_build(project, shop_file, cli):
    query = (
        """{{ liftsql_itemsets("SELECT order_id AS basket, 'any' AS item FROM " ~ ref('order_lines')) }}"""
    )
    build(project, cli, {"type": "duckdb", "path": "shop.duckdb"}, MODELS | {"queried": query}, SCHEMA)

    with duckdb.connect(shop_file) as con:
        con.execute("DELETE FROM orders WHERE order_id = 10001")
        assert con.sql("SELECT DISTINCT n_baskets FROM rules_view").fetchall() == [(4999,)]
        expected = liftsql.rules(**ORDERS, con=con, shape="flat", productive=True)
        assert_same_rows(con.table("rules_view").to_arrow_table(), pa.Table.from_pandas(expected))
        stores = "SELECT sum(n_baskets) FROM (SELECT DISTINCT store, n_baskets FROM rules_table)"
        assert con.sql(stores).fetchall() == [(5000,)]
        assert con.sql("SELECT items, n FROM queried").fetchall() == [(["any"], 4999)]
        assert con.sql("SELECT consequent FROM with_gin").fetchall() == [(["Tonic water"],)]
        assert con.sql("SELECT count(DISTINCT item) FROM offers").fetchall() == [(3,)]
        assert con.sql("SELECT assessment FROM verdict").fetchall() == [("misleading",)]
        assert con.sql("SELECT kulczynski, unnest(counts) FROM scalars").fetchall() == [
            (pytest.approx(0.6), 1, 2, 5, 10)
        ]


def test_only_our_own_file_is_replaced_or_removed(project, cli):
    path = project / "macros" / "liftsql.sql"
    for _ in range(2):
        assert cli("install", "--dbt", project).status == 0
    assert liftsql.__version__ in path.read_text().splitlines()[0]
    assert cli("install", "--dbt", project, "--uninstall").status == 0 and not path.exists()
    path.write_text("mine")
    for flags in ([], ["--uninstall"]):
        assert "not written by liftsql" in cli("install", "--dbt", project, *flags).err
    assert path.read_text() == "mine"
