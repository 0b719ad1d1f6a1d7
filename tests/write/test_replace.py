"""--replace overwrites an earlier result and nothing else, and a refresh is safe for its readers."""

import secrets
from contextlib import closing

import duckdb
import pytest

import liftsql
from liftsql import LiftsqlError
from tests import oracle
from tests.engines.stores import SPARK

BASKETS = ["ab", "abc", "ab", "bc"]
N_RULES = len(oracle.rules(BASKETS, max_length=2))
LINES = ", ".join(f"({basket}, '{item}')" for basket, items in enumerate(BASKETS) for item in items)
COLUMNS = {"basket": "basket", "item": "item", "no_guess": True}
NOT_OURS = "not a table that holds a liftsql result"


class Database:
    """A new schema with the table `orders` and the view `recent` over it."""

    def __init__(self, store):
        self.store, self.con, self.dialect = store, store.con, store.dialect
        self.schema = f"s_{secrets.token_hex(4)}"
        self.run(f"CREATE {'DATABASE' if self.dialect == 'clickhouse' else 'SCHEMA'} {self.schema}")
        self.use(self.schema)
        self.run(f"CREATE TABLE orders AS SELECT * FROM (VALUES {LINES}) AS lines (basket, item)")
        self.run(f"CREATE VIEW recent AS SELECT * FROM {self.schema}.orders")

    def use(self, path):
        verbs = {"duckdb": "SET search_path = '{}'", "postgres": "SET search_path = {}"}
        self.run(verbs.get(self.dialect, "USE {}").format(path))

    def run(self, sql):
        if self.dialect == "clickhouse":
            return self.con.command(sql)
        return self.con.sql(sql).collect() if self.dialect == "spark" else self.con.execute(sql)

    def rows(self, sql):
        return self.run(sql).fetchall() if self.dialect == "duckdb" else self.store.rows(sql)

    def count(self, table):
        return self.rows(f"SELECT count(*) FROM {table}")[0][0]

    def tables(self):
        if self.dialect == "spark":
            return {row[1] for row in self.rows("SHOW TABLES") if not row[2]}
        listing = f"SELECT table_name FROM information_schema.tables WHERE table_schema = '{self.schema}'"
        return {name for (name,) in self.rows(listing)}

    def refresh(self, table, source="recent", command=liftsql.rules, **options):
        options = {"max_length": 2, "replace": True} | options
        return command(source, con=self.con, **COLUMNS, output_table=table, **options)

    def script(self, table, **options):
        """Printed with no look at this database."""
        with duckdb.connect() as other:
            other.execute(f"CREATE TABLE recent AS FROM (VALUES {LINES}) AS lines (basket, item)")
            where = {"con": other} if self.dialect == "duckdb" else {"dialect": self.dialect}
            options |= {"max_length": 2, "replace": True, "sql": True, "output_table": table}
            if self.dialect == "spark":
                # Spark takes twice as long to plan the default columns.
                options["measures"] = "support"
            return liftsql.rules("recent", **where, **COLUMNS, **options)

    def play(self, script):
        """Run a script like a client that goes on after an error; return the errors."""
        errors = []
        for statement in self._statements(script):
            try:
                self.rows(statement) if self.dialect == "duckdb" else self.run(statement)
            except Exception as error:
                errors.append(str(error))
        return "\n".join(errors)

    @staticmethod
    def _statements(script):
        statement = ""
        for piece in script.split(";\n")[:-1]:
            statement += piece + ";\n"
            if statement.count("$liftsql$") % 2 == 0:
                yield statement
                statement = ""


@pytest.fixture
def db(request, stores):
    database = Database(stores[request.param])
    yield database
    database.use({"duckdb": "main", "postgres": "public"}.get(database.dialect, "default"))


def on(*engines):
    return pytest.mark.parametrize("db", engines, indirect=True)


everywhere = on("duckdb", "postgres", "clickhouse", SPARK)


@everywhere
def test_only_a_result_is_replaced(db, tmp_path, monkeypatch):
    db.run("CREATE TABLE basket_items AS SELECT * FROM orders")
    for table, options in [("orders", {}), ("basket", {"shape": "flat"}), ("recent", {"source": "orders"})]:
        for sql in (False, True):
            with pytest.raises(LiftsqlError, match=NOT_OURS):
                db.refresh(table, **options, sql=sql)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "orders").mkdir()
    with pytest.raises(LiftsqlError, match="also an input"):
        db.refresh("orders", source="orders")
    assert db.count("orders") == db.count("basket_items") == 9
    assert db.tables() == {"orders", "recent", "basket_items"}


@everywhere
def test_a_script_replaces_only_a_result(db):
    assert db.play(db.script("orders"))
    assert db.count("orders") == 9
    assert not db.play(db.script("rules", min_count=3))
    assert db.count("rules") == 2
    assert not db.play(db.script("rules"))
    assert "no baskets" in db.play(db.script("rules", filter="basket < 0"))
    assert db.count("rules") == N_RULES


@on("duckdb", "postgres")
def test_a_script_minds_companions_and_an_empty_source(db):
    db.run("CREATE TABLE basket_items AS SELECT * FROM orders")
    assert NOT_OURS in db.play(db.script("basket", shape="flat"))
    assert "basket" not in db.tables()
    assert not db.play(db.script("basket"))
    assert db.count("basket_items") == 9
    for _ in range(2):
        assert not db.play(db.script("rules", shape="flat"))
    assert not db.play(db.refresh("rules", sql=True))
    assert not {"rules_items", "rules_runs"} & db.tables()
    db.run("DELETE FROM orders")
    assert "no baskets" in db.play(db.script("rules"))
    assert db.count("rules") == N_RULES


@everywhere
def test_a_refresh_keeps_the_table_without_baskets_and_leaves_no_stale_companions(db):
    db.refresh("rules", shape="flat")
    with pytest.raises(LiftsqlError, match="no baskets"):
        db.refresh("rules", shape="flat", filter="basket < 0")
    assert db.count("rules") == N_RULES
    db.refresh("rules", min_count=3)
    assert db.count("rules") == 2
    assert db.tables() == {"orders", "recent", "rules"}


@on("duckdb", "postgres", "clickhouse")
def test_a_table_of_the_users_is_no_companion(db):
    db.run("CREATE TABLE rules_items AS SELECT 1 AS itemset_id, 'mine' AS item")
    db.run("CREATE TABLE rules_runs AS SELECT 'mine' AS runner")
    for _ in range(2):
        db.refresh("rules")
    assert db.count("rules_items") == db.count("rules_runs") == 1


@on("duckdb", "postgres")
def test_every_kind_of_result_can_be_replaced(db):
    db.refresh("saved")
    shared = {"con": db.con, **COLUMNS, "output_table": "latest", "replace": True}
    for shape in ("lists", "flat", "mlxtend"):
        for command in (liftsql.itemsets, liftsql.rules, liftsql.discover):
            command("orders", **shared, shape=shape, max_length=2)
    liftsql.explain("orders", **shared, antecedent="a", consequent="b")
    liftsql.compare("orders", **shared, by="basket", before="0", after="1", max_length=2)
    liftsql.recommend("orders", **shared, rules="saved")
    liftsql.rules("orders", **shared, recount="saved")
    db.refresh("latest")
    assert db.count("latest") == N_RULES


@on("duckdb", "postgres", "clickhouse")
def test_a_result_that_the_job_reads_stays(db):
    db.refresh("saved")
    shared = {"con": db.con, **COLUMNS, "output_table": f"{db.schema}.saved", "replace": True}
    with pytest.raises(LiftsqlError, match="also an input"):
        liftsql.recommend("orders", **shared, rules="saved")
    with pytest.raises(LiftsqlError, match="also an input"):
        liftsql.rules("orders", **shared, recount="saved")


@on("duckdb", "postgres")
def test_a_table_further_along_the_search_path_stays(db):
    db.refresh("rules", shape="flat")
    db.run(f"CREATE SCHEMA {db.schema}_mine")
    db.use(f"{db.schema}_mine,{db.schema}")
    assert not db.play(db.script("rules", min_count=3))
    db.run(f"DROP TABLE {db.schema}_mine.rules")
    db.refresh("rules", min_count=3)
    assert (db.count(f"{db.schema}_mine.rules"), db.count(f"{db.schema}.rules")) == (2, N_RULES)
    assert {"rules_items", "rules_runs"} <= db.tables()


@on("duckdb", "postgres")
def test_an_odd_name_stays_a_name(db):
    name = "it's 100% {a} \\ $liftsql$"
    db.refresh(name, shape="flat")
    db.refresh(name, min_count=3)
    db.run(db.script(name))
    assert db.count(f'"{name}"') == N_RULES
    assert db.tables() == {"orders", "recent", name}


@on("postgres")
def test_a_name_that_postgres_would_cut_is_refused(db):
    for name, shape in [("r" * 63, "flat"), ("é" * 32, "lists")]:
        for write in (db.refresh, db.script):
            with pytest.raises(LiftsqlError, match="too long"):
                write(name, shape=shape)
    for _ in range(2):
        db.refresh("r" * 63)
    assert db.count("r" * 63) == N_RULES


@on("postgres")
@pytest.mark.parametrize("by_script", [False, True])
def test_a_refresh_keeps_grants_indexes_views_and_snapshots(db, by_script):
    import psycopg

    db.refresh("rules", measures="lift")
    db.run("GRANT SELECT ON rules TO PUBLIC; CREATE INDEX by_lift ON rules (lift)")
    db.run("CREATE VIEW dashboard AS SELECT * FROM rules")
    with closing(psycopg.connect(db.store.address)) as reader:
        reader.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT 1")
        options = {"measures": "confidence,lift", "min_count": 3}
        db.run(db.script("rules", **options)) if by_script else db.refresh("rules", **options)
        assert reader.execute(f"SELECT count(*) FROM {db.schema}.rules").fetchall() == [(N_RULES,)]
    assert db.rows("SELECT confidence, lift FROM rules ORDER BY 1") == [(0.75, 1), (1, 1)]
    assert db.count("dashboard") == 2
    kept = "SELECT has_table_privilege('public', 'rules', 'SELECT'), to_regclass('by_lift')::TEXT"
    assert db.rows(kept) == [(True, "by_lift")]
    with pytest.raises(LiftsqlError, match="DROP COLUMN lift"):
        db.refresh("rules", measures="confidence")
    assert db.count("dashboard") == 2


@pytest.fixture
def lake(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lake" / "old").mkdir(parents=True)
    for name in ("a.parquet", "old/b.parquet", "a.csv"):
        duckdb.execute(f"COPY (FROM (VALUES {LINES}) AS lines (basket, item)) TO 'lake/{name}'")
    (tmp_path / "link.parquet").symlink_to("lake/a.parquet")
    return tmp_path / "lake"


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("lake", "lake/a.parquet"),
        ("lake", "lake/old/b.parquet"),
        ("lake", "link.parquet"),
        ("link.parquet", "lake/a.parquet"),
        ("lake", "lake/old/new.parquet"),
        ("lake/*.csv", "lake/new.csv"),
        ("lake/**/*.parquet", "lake/new.parquet"),
    ],
)
def test_a_file_of_the_source_is_no_output(cli, lake, source, output):
    before = {path: path.read_bytes() for path in lake.rglob("*.*")}
    outcome = cli("rules", source, "--output", output, "--replace")
    assert (outcome.status, "also an input" in outcome.err) == (1, True)
    assert {path: path.read_bytes() for path in lake.rglob("*.*")} == before


def test_standard_input_is_an_input(cli, lake, monkeypatch):
    with (lake / "a.csv").open() as lines:
        monkeypatch.setattr("sys.stdin", lines)
        assert "also an input" in cli("rules", "-", "--output", "lake/a.csv", "--replace").err


def test_a_file_beside_the_source_is_an_output(cli, lake):
    arguments = ("rules", "lake", "--basket", "basket", "--output", "lake/rules.csv", "--replace")
    for _ in range(2):
        assert cli(*arguments).status == 0
    before = (lake / "rules.csv").read_text()
    outcome = cli(*arguments, "--filter", "basket < 0")
    assert (outcome.status, "no baskets" in outcome.err) == (1, True)
    assert (lake / "rules.csv").read_text() == before


@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "jsonl", "parquet", "xlsx"])
def test_behind_a_view_only_a_result_is_replaced(lake, suffix):
    with duckdb.connect() as con:
        con.execute("CREATE VIEW recent AS FROM 'lake/a.parquet'")
        for source in ("recent", con.sql("FROM 'lake/a.parquet'")):
            with pytest.raises(LiftsqlError, match="holds no liftsql result"):
                liftsql.rules(source, con=con, output="lake/a.parquet", replace=True)
        shared = {"con": con, "output": f"out.{suffix}", "replace": True}
        liftsql.audit("recent", **shared)
        liftsql.rules("recent", **shared, min_count=99)
        liftsql.itemsets("recent", **shared)
        for _ in range(2):
            assert liftsql.rules("recent", **shared, max_length=2)["rows"][0] == N_RULES
        assert con.sql("SELECT count(*) FROM recent").fetchall() == [(9,)]
