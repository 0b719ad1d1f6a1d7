"""A guest on a real PostgreSQL: rights, snapshots, interruptions and passwords."""

import datetime
import secrets
import signal
import traceback
import uuid
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from urllib.parse import urlsplit

import pytest

import liftsql
from tests import oracle
from tests.engines.interrupting import running, wait_for
from tests.engines.stores import free_port, source_in
from tests.finding_oracle import planted_baskets
from tests.support import by_itemset, by_rule

BASKETS = ["ab", "abc", "a", "bc"]
WAITING = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'"
# A --filter that stops the job in its first scan, for as long as the `gate` is shut.
AT_THE_GATE = "pg_advisory_xact_lock_shared(7)::text = ''"


@pytest.fixture
def source(postgres):
    return source_in(postgres, oracle.rows_of(BASKETS))


@pytest.fixture
def connect(postgres):
    import psycopg

    return lambda **options: psycopg.connect(postgres.address, **options)


@pytest.fixture
def gate(connect):
    with connect(autocommit=True) as con:
        con.execute("SELECT pg_advisory_lock(7)")
        yield con


@pytest.fixture
def reader(postgres):
    """The address of a role that may read the tables that are made from now on, and nothing else."""
    role, password, parts = f"reader_{secrets.token_hex(4)}", secrets.token_hex(8), urlsplit(postgres.address)
    postgres.con.execute(
        f"CREATE ROLE {role} LOGIN PASSWORD '{password}';"
        f"ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO {role}"
    )
    yield parts._replace(netloc=f"{role}:{password}@{parts.hostname}:{parts.port}")
    postgres.con.execute(f"DROP OWNED BY {role}; DROP ROLE {role}")


def at(address, source):
    return source | {"con": None, "db": address if isinstance(address, str) else address.geturl()}


def test_a_role_that_may_only_select(reader, source):
    assert by_rule(liftsql.rules(**at(reader, source))) == oracle.rules(BASKETS)
    with pytest.raises(liftsql.LiftsqlError, match="permission denied"):
        liftsql.rules(**at(reader, source), output_table="not_allowed")


def test_without_the_right_to_temporary_tables(postgres, reader, source):
    database = postgres.con.info.dbname
    postgres.con.execute(f"REVOKE TEMP ON DATABASE {database} FROM PUBLIC")
    try:
        assert by_rule(liftsql.rules(**at(reader, source))) == oracle.rules(BASKETS)
    finally:
        postgres.con.execute(f"GRANT TEMP ON DATABASE {database} TO PUBLIC")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("rules", {"min_count": 15, "max_length": 3, "max_consequent": 2, "antecedent": "i02"}),
        ("itemsets", {"min_count": 15, "max_length": 2, "kind": "closed"}),
        ("discover", {}),
        ("discover", {"substitutes": True}),
        ("explain", {"antecedent": "i02", "consequent": "i03"}),
    ],
)
def test_a_read_only_server_gives_the_same_answer(postgres, connect, command, options):
    source = source_in(postgres, oracle.rows_of(planted_baskets(0))) | options | {"format": "table"}
    expected = getattr(liftsql, command)(**source)
    with connect(options="-c default_transaction_read_only=on") as replica:
        assert getattr(liftsql, command)(**source | {"con": replica}) == expected != ""


def test_one_statement_refuses_a_flood_too(connect, source):
    with connect(options="-c default_transaction_read_only=on") as replica, pytest.raises(liftsql.LimitError):
        liftsql.rules(**source | {"con": replica}, max_length=3, max_results=2)


@pytest.mark.parametrize("in_transaction", [False, True])
def test_counts_come_from_one_snapshot(postgres, connect, gate, source, in_transaction):
    with connect() as con, ThreadPoolExecutor() as pool:
        if in_transaction:
            con.execute("SELECT 1")
        job = pool.submit(liftsql.rules, **source | {"con": con}, filter=AT_THE_GATE)
        try:
            wait_for(lambda: postgres.rows(WAITING))
            postgres.con.execute(f"INSERT INTO {source['source']} VALUES (8, 'a'), (8, 'c'), (9, 'b')")
        finally:
            gate.close()
        assert by_rule(job.result()) == oracle.rules(BASKETS)


def state_of(con):
    settings = con.execute("SELECT name, setting FROM pg_settings").fetchall()
    return settings, con.execute("SELECT relname FROM pg_class WHERE relname ~ '^liftsql'").fetchall()


def test_the_callers_transaction_stays_theirs(postgres, connect, source):
    from psycopg.rows import dict_row

    with connect(row_factory=dict_row) as con:
        con.execute("CREATE TEMP TABLE unsaved AS SELECT 1 AS basket, unnest('{x,y}'::text[]) AS item")
        before, options = state_of(con), source | {"con": con, "source": "unsaved"}
        with pytest.raises(liftsql.LiftsqlError, match="division by zero"):
            liftsql.rules(**options, filter="1 / (basket - 1) > 0")
        liftsql.rules(**options, output_table="uncommitted", memory_limit="80MB", threads=1)
        assert state_of(con) == before
        assert con.execute("SELECT count(*) FROM uncommitted").fetchall() == [{"count": 2}]
        con.rollback()
    assert postgres.rows("SELECT to_regclass('uncommitted')") == [(None,)]


def test_an_idle_connection_is_left_idle(postgres, connect, source):
    with connect() as con:
        liftsql.rules(**source | {"con": con}, output_table="committed")
        assert con.info.transaction_status.name == "IDLE"
        assert postgres.rows("SELECT count(*) FROM committed") == [(len(oracle.rules(BASKETS)),)]
        assert state_of(con)[1] == []


def test_replacing_a_table_keeps_the_views_on_it(postgres, source):
    liftsql.rules(**source, output_table="nightly")
    postgres.con.execute("CREATE VIEW dashboard AS SELECT count(support) FROM nightly")
    liftsql.rules(**source, output_table="nightly", replace=True, min_count=2)
    assert postgres.rows("TABLE dashboard") == [(4,)]
    with pytest.raises(liftsql.LiftsqlError, match="depend on it"):
        liftsql.rules(**source, output_table="nightly", replace=True, measures="lift")
    assert postgres.rows("TABLE dashboard") == [(4,)]


def test_ctrl_c_cancels_the_query(postgres, gate, source):
    with running("rules", source["source"], "--db", postgres.address, "--filter", AT_THE_GATE) as job:
        wait_for(lambda: postgres.rows(WAITING))
        job.send_signal(signal.SIGINT)
        assert job.wait(60) == 130
        assert [line for line in job.stderr.read().splitlines() if line.strip() and "..." not in line] == []
    assert postgres.rows(WAITING) == []


def test_a_lost_connection_leaves_the_old_tables(postgres, connect, source):
    options = at(postgres.address, source) | {"output_table": "lost", "shape": "flat"}
    liftsql.rules(**options, min_count=2)
    blocked = "SELECT pid FROM pg_locks WHERE NOT granted AND relation = 'lost_runs'::regclass"
    with ThreadPoolExecutor() as pool, connect() as other:
        # The job gets as far as its last table.
        other.execute("LOCK TABLE lost_runs IN SHARE MODE")
        job = pool.submit(liftsql.rules, **options, replace=True)
        ((pid,),) = wait_for(lambda: postgres.rows(blocked))
        postgres.con.execute("SELECT pg_terminate_backend(%s)", [pid])
        with pytest.raises(liftsql.LiftsqlError, match="connection to PostgreSQL was lost"):
            job.result()
    assert postgres.rows("SELECT count(*) FROM lost") == [(4,)]


def test_the_password_can_come_from_pgpass(reader, source, tmp_path, monkeypatch):
    (passes := tmp_path / "pgpass").write_text(f"*:*:*:{reader.username}:{reader.password}\n")
    passes.chmod(0o600)
    known = {"PASSFILE": passes, "HOST": reader.hostname, "PORT": reader.port, "USER": reader.username}
    for name, value in (known | {"DATABASE": reader.path[1:]}).items():
        monkeypatch.setenv(f"PG{name}", str(value))
    assert by_rule(liftsql.rules(**at("postgresql://", source))) == oracle.rules(BASKETS)


@pytest.mark.parametrize("password", ["hunter2", "x@hunter2", "x/hunter2", "%zzhunter2", "hunter2 x"])
@pytest.mark.parametrize("is_listening", [True, False])
def test_no_error_shows_the_password(postgres, password, is_listening):
    port = postgres.con.info.port if is_listening else free_port()
    address = f"postgresql://nobody:{password}@{postgres.con.info.host}:{port}/shop"
    with pytest.raises(liftsql.LiftsqlError, match=r"PGPASSWORD|pgpass") as caught:
        liftsql.rules("orders", db=address)
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))


def test_no_saved_run_shows_the_password(postgres, source):
    liftsql.rules(**at(postgres.address, source), output_table="saved", shape="flat")
    assert postgres.con.info.password not in str(postgres.rows("TABLE saved_runs"))


@pytest.mark.parametrize(
    ("type_name", "items"),
    [
        ("smallint", [2, 10]),
        ("numeric(6, 2)", [Decimal("1.25"), Decimal("10.75")]),
        ("char(5)", ["B", "a"]),
        ("fruit", ["Pear", "apple"]),
        ("date", [datetime.date(2025, 1, 1), datetime.date(2025, 1, 2)]),
        ("uuid", [str(uuid.UUID(int=1)), str(uuid.UUID(int=2))]),
    ],
)
def test_items_keep_their_type(postgres, connect, type_name, items):
    with connect() as con:
        con.execute("CREATE TYPE pg_temp.fruit AS ENUM ('apple', 'Pear')")
        con.execute(f"CREATE TEMP TABLE typed (basket uuid, item {type_name})")
        con.cursor().executemany(
            "INSERT INTO typed VALUES (%s, %s)", [(uuid.UUID(int=0), one) for one in items]
        )
        assert by_itemset(liftsql.itemsets("typed", con=con))[tuple(items)] == 1
        assert len(liftsql.rules("typed", con=con, antecedent=str(items[0]))) == 1
        assert str(items[1]) in liftsql.rules("typed", con=con, format="csv")
