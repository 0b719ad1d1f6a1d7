"""liftsql is a guest: whatever happens, it leaves the user's files and database as they were."""

import os
import resource
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import duckdb
import pytest

import liftsql
from tests.support import SHOP, by_rule

# Reading it takes far longer than any test waits.
ENDLESS = "CREATE VIEW endless AS SELECT range % 1000 AS basket, range % 7 AS item FROM range(10000000000000)"
LIMITS = {"memory_limit": "1GB", "threads": 1}


@pytest.fixture
def db(tmp_path):
    with duckdb.connect(tmp_path / "shop.duckdb") as con:
        con.execute(f"CREATE TABLE lines AS FROM '{SHOP}'")
        liftsql.rules("lines", con=con, output_table="rules", top=1)
        con.execute(ENDLESS)
    return tmp_path / "shop.duckdb"


@pytest.fixture
def con(db):
    with duckdb.connect(db) as connection:
        connection.execute("SET memory_limit = '3GiB'; SET perfect_ht_threshold = 9")
        yield connection


def state(con):
    return con.sql(
        """
        SELECT name, value FROM duckdb_settings()
        UNION ALL SELECT table_catalog, table_name FROM information_schema.tables
        UNION ALL SELECT 'rules', CAST(rules AS VARCHAR) FROM rules
        ORDER BY ALL
        """
    ).fetchall()


@contextmanager
def start(*arguments, scratch, **options):
    scratch.mkdir()
    job = subprocess.Popen(
        [sys.executable, "-m", "liftsql", *arguments],
        stderr=subprocess.PIPE,
        text=True,
        env={**os.environ, "TMPDIR": str(scratch)},
        **options,
    )
    with job:
        try:
            yield job
            job.wait(30)
        finally:
            job.kill()


def test_success_leaves_no_trace(con):
    before = state(con)
    assert len(liftsql.discover("lines", con=con, **LIMITS))
    assert state(con) == before


@pytest.mark.parametrize("options", [{"filter": "CAST(product AS INT) > 0"}, {"max_results": 1}])
def test_a_failure_leaves_no_trace(con, options):
    before = state(con)
    with pytest.raises(liftsql.LiftsqlError):
        liftsql.rules("lines", con=con, output_table="rules", replace=True, **LIMITS, **options)
    assert state(con) == before


def test_an_interrupt_leaves_no_trace(con, request):
    request.addfinalizer(partial(signal.signal, signal.SIGINT, signal.getsignal(signal.SIGINT)))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # As in a process that has loaded Polars.
    signal.siginterrupt(signal.SIGINT, False)
    before, timer = state(con), threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        liftsql.rules("endless", con=con, output_table="rules", replace=True, memory_limit="1GB")
    assert state(con) == before


@pytest.mark.parametrize(("end", "n_tables"), [("commit", 2), ("rollback", 0)])
def test_an_open_transaction_is_the_callers_to_end(con, end, n_tables):
    con.begin()
    con.execute("CREATE TABLE new_lines AS FROM lines")
    liftsql.rules("new_lines", con=con, output_table="new_rules")
    for mistake in ({"max_results": 1}, {"filter": "CAST(product AS INT) > 0"}, {"item": "no such"}):
        with pytest.raises(liftsql.LiftsqlError):
            liftsql.rules("new_lines", con=con, **mistake)
    assert len(liftsql.rules("new_lines", con=con, filter="quantity > random() - 1"))
    getattr(con, end)()
    assert len(con.sql("FROM duckdb_tables() WHERE table_name NOT IN ('lines', 'rules')")) == n_tables


def test_a_read_only_connection_is_enough(db):
    before = db.read_bytes()
    with duckdb.connect(db, read_only=True) as con:
        assert by_rule(liftsql.rules("lines", con=con)) == by_rule(liftsql.rules(SHOP))
        with pytest.raises(liftsql.LiftsqlError, match="read-only"):
            liftsql.rules("lines", con=con, output_table="more")
    assert db.read_bytes() == before


@pytest.mark.parametrize("limits", [{}, LIMITS])
def test_concurrent_jobs_do_not_collide(con, limits):
    before, counts = state(con), [60, 80, 100, 120]
    expected = [by_rule(liftsql.rules(SHOP, min_count=count)) for count in counts]
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda n: liftsql.rules("lines", con=con.cursor(), min_count=n, **limits), counts)
        assert list(map(by_rule, found)) == expected
    assert state(con) == before


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_process_leaves_the_earlier_output(db, tmp_path, stop):
    output = tmp_path / "rules.csv"
    liftsql.rules(SHOP, output=output, top=1)
    earlier = output.read_text()
    with start(
        *("rules", "endless", "--db", db, "--output", output, "--replace"),
        scratch=tmp_path / "tmp",
        # A job in the background inherits an ignored Ctrl-C.
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    ) as job:
        assert "..." in job.stderr.readline()
        job.send_signal(stop)
        assert job.wait(30) == (-stop if stop == signal.SIGKILL else 130)
        assert "Traceback" not in job.stderr.read()
    assert output.read_text() == earlier
    assert sorted(path.name for path in tmp_path.iterdir()) == ["rules.csv", "shop.duckdb", "tmp"]
    assert stop == signal.SIGKILL or not list((tmp_path / "tmp").iterdir())


@pytest.mark.parametrize("suffix", ["csv", "parquet", "xlsx"])
def test_a_full_disk_leaves_the_earlier_output(tmp_path, suffix):
    output = tmp_path / f"rules.{suffix}"
    output.write_text("earlier")
    with start(
        *("rules", SHOP, "--output", output, "--replace"),
        scratch=tmp_path / "tmp",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
    ) as job:
        errors = [line for line in job.stderr if "..." not in line]
    assert (job.returncode, len(errors)) == (1, 1)
    assert "too large" in errors[0]
    assert output.read_text() == "earlier"
    assert sorted(path.name for path in tmp_path.rglob("*")) == [output.name, "tmp"]


def test_a_locked_database_is_named(db, con, tmp_path):
    with start("rules", "lines", "--db", db, scratch=tmp_path / "tmp") as job:
        assert "locked by another program" in job.stderr.read()


@pytest.mark.parametrize("content", [None, b"", b"no database" * 1000])
def test_a_missing_empty_or_corrupt_database_gets_one_line(cli, tmp_path, content):
    path = tmp_path / "shop.duckdb"
    if content is not None:
        path.write_bytes(content)
    outcome = cli("rules", "lines", "--db", path, "--output-table", "rules")
    assert (outcome.status, outcome.err.count("\n")) == (1, 1)
    assert "shop.duckdb" in outcome.err
    assert [each.read_bytes() for each in tmp_path.iterdir()] == ([] if content is None else [content])
