"""The functions in PostgreSQL: their rights, their safety, and their life from install to removal."""

import re
import secrets
import subprocess
from contextlib import ExitStack
from dataclasses import replace

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import liftsql
from liftsql.formulas import measure_names
from liftsql.macros.postgres import functions
from tests.engines.stores import PostgresStore
from tests.macros.calling import assert_function_gives, function
from tests.support import COUNTS, ROOT, SHOP, by_rule, public_data

psycopg = pytest.importorskip("psycopg")
ORDERS = {"source": "orders", "basket": "order_id", "item": "product"}
PAIRS = pa.table({"basket": [1, 1, 2, 2, 3], "item": ["a", "b", "a", "b", "a"]})
COUNT = "SELECT count(*) FROM liftsql.rules('pairs')"


@pytest.fixture(scope="module")
def server():
    with ExitStack() as cleanup:
        store = PostgresStore(cleanup)
        store.put(duckdb.connect().read_csv(str(SHOP)).to_arrow_table(), "orders")
        store.con.execute("SET search_path = public")
        store.put(PAIRS, "pairs")
        liftsql.install(store.address)
        yield store


@pytest.fixture
def con(server):
    """What a test changes is rolled back."""
    with server.con.transaction(force_rollback=True):
        yield server.con


@pytest.fixture
def role(con):
    name = f"guest_{secrets.token_hex(4)}"
    con.execute(f"CREATE ROLE {name}; REVOKE TEMP ON DATABASE {con.info.dbname} FROM PUBLIC")
    return name


def value(con, query):
    return con.execute(query).fetchall()[0][0]


def refusal(con, query, *values):
    with pytest.raises(psycopg.Error) as raised, con.transaction():
        con.execute(query, values or None)
    return raised.value.diag.message_primary


def test_groceries_for_a_role_that_may_only_select(server, con, role):
    server.put(pq.read_table(public_data("groceries.parquet")), "groceries")
    con.execute(f"GRANT SELECT ON groceries TO {role}; SET LOCAL ROLE {role}; SET TRANSACTION READ ONLY")
    found = function(con, "rules", source="groceries", min_support=0.005, min_confidence=0.2).to_pandas()
    reference = pd.read_csv(public_data("arules_groceries_rules.csv"))
    for ours, theirs in (("antecedent", "lhs"), ("consequent", "rhs")):
        reference[ours] = reference[theirs].map(lambda text: sorted(text.split("|")))
    assert len(found) == 872 and by_rule(found, ["n_both"]) == by_rule(reference, ["count"])


def test_the_caller_s_rights_and_row_security_hold(con, role):
    con.execute(
        f"""
        CREATE TABLE newest (basket int); INSERT INTO newest VALUES (2);
        CREATE FUNCTION newest() RETURNS int LANGUAGE sql AS 'SELECT basket FROM newest';
        ALTER TABLE pairs ENABLE ROW LEVEL SECURITY; CREATE POLICY early ON pairs USING (basket <= newest());
        GRANT SELECT ON pairs, newest TO {role}; SET LOCAL ROLE {role}; SET TRANSACTION READ ONLY
        """
    )
    assert value(con, "SELECT max(n_baskets) FROM liftsql.rules('pairs')") == 2
    assert "permission denied" in refusal(con, "SELECT liftsql.rules('orders', 'order_id', 'product')")


def test_labels_are_joined_and_told_apart(con):
    con.execute("CREATE VIEW named AS SELECT *, 'Tea' AS kind, 50 AS size FROM pairs")
    found = function(
        con, "rules", source="named", label=["kind", "size"], min_count=1, antecedent="Tea 50 (b)"
    )
    assert found["consequent_label"].to_pylist() == [["Tea 50 (a)"]]
    assert "Make a view of the query" in refusal(con, "SELECT liftsql.rules('SELECT * FROM pairs')")


def test_the_search_goes_to_any_length(server, con):
    rows = [(basket, item) for basket in range(4) for item in range(11 - basket)]
    server.put(pa.table(list(zip(*rows, strict=True)), names=["basket", "item"]), "deep")
    found = function(con, "itemsets", source="deep", min_count=2)
    assert len(found) == 2**10 - 1 and max(found["length"].to_pylist()) == 10
    closed = function(con, "itemsets", source="deep", min_count=1, kind="closed").to_pylist()
    assert [(row["items"], row["n"]) for row in closed] == [
        (list(map(str, range(size))), 12 - size) for size in range(8, 12)
    ]


@pytest.mark.parametrize("name", ["x'; SELECT 1/0; --", 'a"b.c', "%1$s \\' {{ $function$", "Größe:month"])
def test_names_stay_text(con, name):
    def quoted(text):
        return '"' + text.replace('"', '""') + '"'

    con.execute(f"CREATE TABLE {quoted(name)} (basket int, {quoted(name)} text, {quoted(name + '2')} text)")
    with con.cursor().copy(f"COPY {quoted(name)} FROM STDIN") as copy:
        for row in ((1, name, name), (1, "b", name), (2, "b", name)):
            copy.write_row(row)
    con.execute("SET LOCAL standard_conforming_strings = off")
    options = {"source": quoted(name), "basket": ["basket", name + "2"], "item": name, "label": name}
    segments = function(con, "itemsets", **options, by=name, min_count=1, exclude="b")["segment"]
    assert segments.to_pylist() == [name]
    (rule,) = function(con, "rules", **options, by=name + "2", min_count=1, antecedent=name).to_pylist()
    assert (rule["segment"], rule["antecedent_label"], rule["n_baskets"]) == (name, [name], 2)
    assert f"no table or view '{name}!'" in refusal(con, "SELECT liftsql.rules(%s)", name + "!")
    assert f"no column '{name}'" in refusal(con, "SELECT liftsql.rules('pairs', item => %s)", name)


def test_any_search_path_is_safe_and_comes_back(con):
    traps = {
        "unnest(integer[])": "SETOF integer",
        "cardinality(text[])": "integer",
        "current_schemas(boolean)": "name[]",
        "jsonb_object(text[], text[])": "jsonb",
        "floor(double precision)": "double precision",
        "divide(double precision, bigint)": "double precision",
    }
    con.execute("CREATE SCHEMA odd; CREATE TABLE odd.lines AS TABLE pairs; CREATE DOMAIN odd.text AS int")
    for signature, result in traps.items():
        con.execute(
            f"CREATE FUNCTION odd.{signature} RETURNS {result} AS 'BEGIN RAISE; END' LANGUAGE plpgsql"
        )
    con.execute("CREATE OPERATOR odd./ (function = odd.divide, leftarg = float8, rightarg = bigint)")
    con.execute("CREATE TEMP TABLE pg_class (); SET LOCAL search_path = odd, pg_catalog; SET LOCAL jit = on")
    assert value(con, "SELECT max(confidence) FROM liftsql.rules('lines')") == 1
    assert value(con, "SELECT liftsql.confidence(1, 2, 3, 4)") == 0.5
    assert (value(con, "SHOW search_path"), value(con, "SHOW jit")) == ("odd, pg_catalog", "on")
    assert "no table or view 'pairs'" in refusal(con, COUNT)
    con.execute("SET LOCAL search_path = ''")
    assert value(con, COUNT.replace("pairs", "PUBLIC.Pairs")) == 2


def test_jit_is_off_and_a_filter_sees_the_caller_s_tables(con):
    con.execute("SET LOCAL jit = on; CREATE TEMP TABLE wanted AS SELECT 1 AS id")
    condition = "current_setting('jit') = 'off' AND basket IN (SELECT id FROM wanted) -- one basket"
    assert function(con, "rules", source="pairs", filter=condition)["n_baskets"].to_pylist() == [1, 1]


def test_types_are_read_as_python_reads_them(con):
    con.execute(
        """
        CREATE TYPE size AS ENUM ('small', 'Large'); CREATE DOMAIN units AS numeric;
        CREATE TABLE typed AS SELECT
            nullif(n / 4, 3)::float8 + CASE WHEN n = 1 THEN 'NaN'::float8 ELSE 0 END AS basket,
            8 + n * n % 5 AS id, (ARRAY['small', 'Large'])[1 + n % 2]::size AS size,
            ('10.0.0.' || n % 3)::inet AS host, (ARRAY['a', 'B', 'é'])[1 + n % 3] AS word,
            (n % 7 - 1)::units AS "Quantité", 'many' AS qty,
            TIMESTAMPTZ '2025-03-31 23:00+00' + n / 20 * INTERVAL '2 hours' AS sold,
            '2025-0' || 1 + n / 20 || '-01' AS typed
        FROM generate_series(0, 39) AS n
        """
    )
    for options in (
        {"item": "id", "antecedent": 12},
        {"item": "id", "no_guess": True, "by": "sold:month"},
        {"item": "size", "by": "typed:month"},
        {"item": "HOST"},
        {"item": "word", "by": "size"},
    ):
        options |= {"source": "typed", "basket": "basket", "min_count": 1}
        expected = liftsql.rules(**options, con=con)
        assert len(expected) > 0
        assert_function_gives(function(con, "rules", **options), pa.Table.from_pandas(expected))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Give the name of a table or view."),
        ("'orders'", "basket: orders has no column 'basket'. Its columns are 'order_id', 'order_date'"),
        ("'pairs', min_support => 'NaN'", "min_support takes a number, not NaN."),
        ("'pairs', by => 'basket:month'", "holds dates that don't begin with the year"),
        ("'orders', 'order_id', 'product', by => 'amount:year'", "only dates can be cut by year"),
        ("'orders', 'order_id', 'product', quantity => 'order_date'", "Name a column of numbers."),
    ],
)
def test_a_mistake_is_named(con, arguments, message):
    said = refusal(con, f"SELECT * FROM liftsql.rules({arguments})")
    assert said.startswith("liftsql.rules: ") and message in said


def test_each_measure_is_duckdb_s(con):
    tables = "(40, 60, 75, 100), (0, 5, 7, 20), (5, 5, 5, 5), (0, 0, 0, 0), (90, 99, 95, 3000000000)"
    cells = ", ".join(f"liftsql.{name}({', '.join(COUNTS)})" for name in measure_names())
    query = f"SELECT {cells} FROM (VALUES {tables}, (NULL, 1, 1, 1)) AS given ({', '.join(COUNTS)})"
    with duckdb.connect() as local:
        liftsql.register(local)
        for ours, theirs in zip(con.execute(query), local.execute(query).fetchall(), strict=True):
            assert list(ours) == [
                pytest.approx(one, rel=1e-9) if isinstance(one, float) else one for one in theirs
            ]
    for counts in ("95, 10, 10, 100", "0.1, 0.2, 0.3, 1"):
        assert f"No baskets give {counts}." in refusal(con, f"SELECT liftsql.lift({counts})")


def test_views_survive_an_upgrade_that_adds_a_parameter_and_a_column(con, monkeypatch):
    liftsql.install(con=con, uninstall=True)
    current, every = functions.COLUMNS["rules"], functions.functions()
    (rules,) = (one for one in every if one.name == "rules")
    *older, (newest, _) = rules.parameters.items()
    body = rules.body.replace(f",{newest}}}", "}").replace(
        f", CAST(${len(older) + 1} AS pg_catalog.text)", ""
    )
    with monkeypatch.context() as earlier:
        earlier.setitem(functions.COLUMNS, "rules", [name for name in current if name != "lift"])
        old = [replace(one, parameters=dict(older), body=body) if one is rules else one for one in every]
        earlier.setattr(functions, "functions", lambda: old)
        liftsql.install(con=con)
    con.execute(
        "CREATE VIEW live AS SELECT *, liftsql.gini(1, 2, 3, 4) FROM liftsql.rules('pairs', top => 1)"
    )
    before = con.execute("TABLE live").fetchall()
    assert "lift" in refusal(con, "SELECT lift FROM liftsql.rules('pairs')")

    for _ in range(2):
        liftsql.install(con=con)
        assert con.execute("TABLE live").fetchall() == before != []
        assert value(con, f"SELECT lift FROM liftsql.rules('pairs', {newest} => NULL)") == 1
    with pytest.raises(liftsql.LiftsqlError, match=r"Nothing was removed, because view public\.live depends"):
        liftsql.install(con=con, uninstall=True)
    con.execute("DROP VIEW live")
    liftsql.install(con=con)
    assert value(con, "SELECT count(*) FROM pg_proc WHERE proname ~ '_retired_'") == 0


def test_only_our_own_objects_are_replaced_or_removed(con, role):
    liftsql.install(con=con, uninstall=True)
    assert value(con, "SELECT to_regnamespace('liftsql')") is None
    con.execute(f"GRANT CREATE ON DATABASE {con.info.dbname} TO {role}; GRANT SELECT ON pairs TO {role}")
    con.execute(
        f"SET LOCAL ROLE {role}; CREATE SCHEMA liftsql; CREATE FUNCTION liftsql.lift() RETURNS int RETURN 7"
    )
    with pytest.raises(liftsql.LiftsqlError, match="function lift of your own"):
        liftsql.install(con=con)
    con.execute("ALTER FUNCTION liftsql.lift RENAME TO mine")
    path = value(con, "SHOW search_path")
    liftsql.install(con=con)
    assert (value(con, COUNT), value(con, "SHOW search_path")) == (2, path)
    liftsql.install(con=con, uninstall=True)
    assert value(con, "SELECT liftsql.mine()") == 7 and "does not exist" in refusal(con, COUNT)


def test_the_manual_s_examples_run_in_psql(server, cli, monkeypatch):
    info = server.con.info
    for name in ("host", "port", "user", "password"):
        monkeypatch.setenv(f"PG{name.upper()}", str(getattr(info, name)))
    monkeypatch.setenv("PGDATABASE", info.dbname)

    def psql(script):
        command = ["psql", "-XAqt", "-v", "ON_ERROR_STOP=1"]
        done = subprocess.run(command, input=script, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    psql(cli("install", "--sql", "--dialect", "postgres", "--uninstall").out)
    assert "Nothing changed" in cli("install", server.address, "--uninstall").err
    psql(cli("install", "--sql", "--dialect", "postgres").out)
    page = (ROOT / "docs" / "postgres-functions.md").read_text()
    examples = re.findall(r"^```sql server\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert examples and all(psql(f"BEGIN; {example} ROLLBACK;") for example in examples)
    assert {f"`{column}`" for columns in functions.COLUMNS.values() for column in columns} - set(
        re.findall(r"`\w+`", page)
    ) <= {f"`{name}`" for name in measure_names()}
