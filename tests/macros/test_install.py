"""`register` and `install`, alone and together."""

import json
import subprocess

import duckdb
import pytest

import liftsql
from tests.macros.calling import DUCKDB
from tests.support import public_data

CALL = "liftsql.rules('orders', basket := 'order_id', item := 'product')"
VIEW = (
    f"CREATE VIEW live AS SELECT *, liftsql.gini(n_both, n_antecedent, n_consequent, n_baskets) FROM {CALL}"
)


def n_baskets(con, rows=CALL):
    return con.execute(f"SELECT max(n_baskets) FROM {rows}").fetchall()[0][0]


def console(path, script, *flags):
    """The plain DuckDB program, in which there is no Python."""
    done = subprocess.run(
        [DUCKDB, "-json", "-bail", *flags, path], input=script, text=True, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout or "[]")


def objects(path):
    with duckdb.connect(path, read_only=True) as con:
        query = """
            SELECT schema_name, '' FROM duckdb_schemas() WHERE database_name = current_database()
            UNION ALL SELECT schema_name, function_name FROM duckdb_functions() WHERE NOT internal
            UNION ALL SELECT table_schema, table_name FROM information_schema.tables
        """
        return sorted(con.sql(query).fetchall())


@pytest.mark.parametrize("read_only", [True, False])
def test_register_leaves_the_file_as_it_was(shop_file, read_only):
    before = shop_file.read_bytes()
    with duckdb.connect(shop_file, read_only=read_only) as con:
        liftsql.register(con)
        assert n_baskets(con) == n_baskets(con.cursor()) == 5000
        assert con.sql("SELECT chi2_pvalue(0, 3)").fetchall() == [(1.0,)]
    assert shop_file.read_bytes() == before


def test_register_keeps_out_of_the_caller_s_transaction(shop_file):
    with duckdb.connect(shop_file) as con:
        con.execute("BEGIN; DELETE FROM orders WHERE order_id = 10001")
        liftsql.register(con)
        assert n_baskets(con) == 4999
        con.rollback()
        assert n_baskets(con) == 5000


@pytest.mark.parametrize("actions", ["rrii", "iirr", "RiRr", "rIrR"])
def test_in_either_order_twice_beside_a_second_connection(shop_file, actions):
    with duckdb.connect(shop_file) as con, duckdb.connect(shop_file) as second:
        for action in actions:
            {
                "r": lambda: liftsql.register(con),
                "R": lambda: liftsql.register(second),
                "i": lambda: liftsql.install(shop_file),
                "I": lambda: liftsql.install(con=con),
            }[action]()
            assert n_baskets(con) == n_baskets(second) == 5000
        con.execute(VIEW)
        assert n_baskets(second, "live") == 5000
    assert console(shop_file, "SELECT max(n_baskets) AS n FROM live", "-readonly") == [{"n": 5000}]


@pytest.mark.parametrize("registers", ["", "after", "before after"])
def test_under_an_alias(shop_file, registers):
    liftsql.install(shop_file)
    console(shop_file, VIEW)
    with duckdb.connect() as con:
        if "before" in registers:
            liftsql.register(con)
        con.execute(f"ATTACH '{shop_file}' AS other (READ_ONLY)")
        if "after" in registers:
            liftsql.register(con)
            assert n_baskets(con, CALL.replace("orders", "other.orders")) == 5000
        assert n_baskets(con, "other.live") == 5000
        assert n_baskets(con, "other." + CALL.replace("orders", "other.orders")) == 5000
        con.execute("USE other")
        assert n_baskets(con) == 5000


def test_registered_macros_outlast_an_uninstall(shop_file):
    liftsql.install(shop_file)
    with duckdb.connect(shop_file) as con:
        liftsql.register(con)
        liftsql.install(con=con, uninstall=True)
        assert n_baskets(con) == 5000


def test_register_beside_a_schema_of_the_user_s(shop_file):
    with duckdb.connect(shop_file) as con:
        con.execute("CREATE SCHEMA liftsql; CREATE TABLE liftsql.mine AS SELECT 7 AS n_baskets")
        liftsql.register(con)
        con.execute("CREATE TABLE made_later (a INTEGER)")
        assert (n_baskets(con), n_baskets(con, "liftsql.mine")) == (5000, 7)
    assert ("main", "made_later") in objects(shop_file)


def test_a_view_stays_live_in_the_plain_console(shop_file, cli):
    console(shop_file, cli("install", "--sql").out + VIEW)
    query = "SELECT max(n_baskets) AS n FROM live;"
    assert console(shop_file, query) == [{"n": 5000}]
    console(shop_file, "INSERT INTO orders (order_id, product) VALUES (1, 'Gin')")
    assert console(shop_file, query, "-readonly") == [{"n": 5001}]


def test_groceries_in_the_plain_console(shop_file, cli):
    console(shop_file, f"CREATE TABLE groceries AS FROM '{public_data('groceries.parquet')}'")
    assert cli("install", shop_file).status == 0
    call = """FROM liftsql.rules(
        'groceries', basket := 'basket', item := 'item', min_support := 0.005, min_confidence := 0.2
    )"""
    rules = console(shop_file, call, "-readonly")
    assert len(rules) == 872 and all(0 <= rule["p_value"] <= 1 for rule in rules)


def test_an_upgrade_replaces_every_older_macro_and_keeps_views(shop_file, cli):
    older = """
        CREATE SCHEMA liftsql;
        CREATE MACRO liftsql.rules(source, basket := NULL, item := NULL) AS TABLE SELECT 1 AS n_baskets;
        COMMENT ON MACRO TABLE liftsql.rules IS 'Rules. (liftsql 0.0.1)';
        CREATE MACRO liftsql.retired() AS 1;
        COMMENT ON MACRO liftsql.retired IS 'Gone since. (liftsql 0.0.1)';
    """
    console(shop_file, f"{older} CREATE VIEW live AS FROM {CALL}")
    assert "in place of those of 0.0.1" in cli("install", shop_file).err
    assert ("liftsql", "retired") not in objects(shop_file)
    found = console(shop_file, "SELECT max(n_baskets) AS n, liftsql.version() AS version FROM live")
    assert found == [{"n": 5000, "version": liftsql.__version__}]


@pytest.mark.parametrize(
    "mine", ["", "CREATE MACRO liftsql.mine() AS 1", "CREATE TABLE liftsql.mine (a INTEGER)"]
)
def test_uninstall_removes_only_what_install_added(shop_file, cli, mine):
    if mine:
        console(shop_file, f"CREATE SCHEMA liftsql; {mine}")
    before = objects(shop_file)
    assert cli("install", shop_file).status == 0
    assert ("liftsql", "rules") in objects(shop_file)
    for said in ("Removed", "Nothing changed"):
        assert said in cli("install", shop_file, "--uninstall").err
        assert objects(shop_file) == before


def test_the_scripts_can_be_repeated(shop_file):
    before = objects(shop_file)
    console(shop_file, 2 * liftsql.install(sql=True) + 2 * liftsql.install(sql=True, uninstall=True))
    assert objects(shop_file) == before


def test_a_macro_of_the_user_s_is_not_replaced(shop_file, cli):
    console(shop_file, "CREATE SCHEMA liftsql; CREATE MACRO liftsql.lift() AS 7")
    before = objects(shop_file)
    outcome = cli("install", shop_file)
    assert outcome.status == 1 and "lift of your own" in outcome.err
    assert objects(shop_file) == before


@pytest.mark.parametrize("version", ["v1.0.0", "v1.3.0"])
def test_an_older_file_keeps_its_storage_version(tmp_path, version):
    path = tmp_path / "old.duckdb"
    with duckdb.connect() as con:
        con.execute(f"ATTACH '{path}' (STORAGE_VERSION '{version}')")
    query = "SELECT tags::VARCHAR AS tags FROM duckdb_databases() WHERE database_name = 'old'"
    before = console(path, query, "-readonly")
    liftsql.install(path)
    assert version in str(before) and console(path, query, "-readonly") == before
    query = "SELECT n_both FROM liftsql.explain(counts := [liftsql.n_neither(1, 2, 2, 5), 2, 2, 4])"
    quietly = "SET logging_level = 'error';" if version < "v1.3" else ""
    assert console(path, quietly + query) == [{"n_both": 2}]


def test_a_database_called_liftsql_is_refused(tmp_path, cli):
    path = tmp_path / "liftsql.duckdb"
    with duckdb.connect(path) as con, pytest.raises(liftsql.LiftsqlError, match="Rename its file"):
        liftsql.register(con)
    assert "Rename its file" in cli("install", path).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give one place"),
        (["--sql", "--dbt", "."], "Give one place"),
        (["absent.duckdb"], "file that exists"),
        (["mysql://ann:hunter2@/shop"], "For a server"),
        (["--dbt", ".", "--dialect", "postgres"], "goes with --sql"),
        (["--dbt", "absent"], "no dbt_project.yml"),
    ],
)
def test_a_mistake_is_one_line(cli, arguments, message):
    outcome = cli("install", *arguments)
    assert outcome.status == 1 and message in outcome.err and "hunter2" not in outcome.err


def test_a_read_only_connection_can_t_install(shop_file):
    with duckdb.connect(shop_file, read_only=True) as con:
        liftsql.register(con)
        with pytest.raises(liftsql.LiftsqlError, match="read-only"):
            liftsql.install(con=con)
        assert n_baskets(con) == 5000
