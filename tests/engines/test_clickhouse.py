"""A guest on ClickHouse: its types and settings, its printed scripts, and --db."""

import signal
from contextlib import closing
from datetime import UTC, date, datetime
from decimal import Decimal
from itertools import count

import duckdb
import pandas as pd
import pytest

import liftsql
from liftsql import LiftsqlError
from tests import oracle
from tests.engines.clickhouse_http import ENDLESS, PASSWORD, serving
from tests.engines.interrupting import running, wait_for
from tests.engines.stores import free_port, source_in
from tests.support import SHOP, by_itemset, by_rule

BASKETS = ["ab", "abc", "a", "bc"]
UUID = "00000000-0000-0000-0000-00000000000"


@pytest.fixture
def clickhouse(stores):
    return stores["clickhouse"]


@pytest.fixture
def source(clickhouse):
    return source_in(clickhouse, oracle.rows_of(BASKETS))


def state_of(store):
    return store.rows(
        "SELECT database, name FROM system.tables WHERE NOT startsWith(engine, 'System')"
        " UNION ALL SELECT name, value FROM system.settings WHERE changed"
    )


@pytest.mark.parametrize(
    ("kind", "items"),
    [
        ("LowCardinality(Nullable(String))", ["B", "a"]),
        ("Enum8('b' = 1, 'a' = 2)", ["a", "b"]),
        ("FixedString(3)", ["a", "bcd"]),
        ("UUID", [UUID + "1", UUID + "2"]),
        ("UInt8", [0, 255]),
        ("UInt64", [1, 2**64 - 1]),
        ("Int128", [str(2**127 - 2), str(2**127 - 1)]),
        ("Decimal(9, 2)", [Decimal("1.10"), Decimal("1.11")]),
        ("Date", [date(2025, 3, 4), date(2025, 4, 3)]),
        ("DateTime('Asia/Tokyo')", [datetime(2025, 3, 4, tzinfo=UTC), datetime(2025, 4, 3, tzinfo=UTC)]),
    ],
)
def test_baskets_and_items_of_its_own_types(clickhouse, kind, items):
    cells = [f"toDateTime({one.timestamp()})" if isinstance(one, datetime) else f"'{one}'" for one in items]
    query = f"SELECT CAST({cells[0]} AS {kind}) AS b, CAST(arrayJoin([{', '.join(cells)}]) AS {kind}) AS i"
    found = liftsql.itemsets(query, con=clickhouse.con, basket="b", item="i", min_count=1, max_length=2)
    assert by_itemset(found) == {(items[0],): 1, (items[1],): 1, tuple(items): 1}


def test_the_users_own_sql_keeps_its_meaning(clickhouse):
    """By default an unmatched row gets 0, where our steps need NULL."""
    query = (
        "SELECT 1 AS b, other.n AS i FROM numbers(1) AS one LEFT JOIN (SELECT 7 AS n) AS other ON n = number"
    )
    found = liftsql.itemsets(query, con=clickhouse.con, basket="b", item="i", min_count=1)
    assert by_itemset(found) == {(0,): 1}


def test_a_servers_limit_fails_the_job_rather_than_cut_it_short(clickhouse):
    lines = "SELECT number % 300 AS basket, number % 7 AS item FROM numbers(900)"
    con = clickhouse.client(max_rows_to_group_by=100, group_by_overflow_mode="any")
    with closing(con), pytest.raises(LiftsqlError, match="GROUP BY"):
        liftsql.itemsets(lines, con=con, max_length=1)


def test_a_read_only_user(clickhouse, source):
    with closing(clickhouse.client()) as con:
        con.command("SET readonly = 2")
        assert by_rule(liftsql.rules(**source | {"con": con})) == oracle.rules(BASKETS)
        with pytest.raises(LiftsqlError, match="readonly"):
            liftsql.rules(**source | {"con": con}, max_length=2, output_table="not_allowed")
    with closing(clickhouse.client()) as con:
        con.command("SET readonly = 1")
        with pytest.raises(LiftsqlError, match="readonly = 2"):
            liftsql.rules(**source | {"con": con})


def test_a_failure_or_ctrl_c_leaves_no_trace(clickhouse, source, monkeypatch):
    before, run = state_of(clickhouse), clickhouse.con.raw_query
    for mistake in ({"max_results": 1}, {"filter": "toInt8(item) > 0"}):
        with pytest.raises(LiftsqlError):
            liftsql.rules(**source, **mistake, output_table="unwritten")

    def interrupted(statement, **options):
        answer = run(statement, **options)
        if statement.startswith("CREATE") and next(n_created) == n_spared:
            raise KeyboardInterrupt
        return answer

    monkeypatch.setattr(clickhouse.con, "raw_query", interrupted)
    for n_spared in (0, 3, 6):  # noqa: B007
        n_created = count()
        with pytest.raises(KeyboardInterrupt):
            liftsql.rules(**source, output_table="unwritten")
    assert sorted(state_of(clickhouse)) == sorted(before)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("rules", {"max_length": 4, "productive": True, "by": "store"}),
        ("discover", {}),
        ("explain", {"antecedent": "Salmon", "consequent": "Lemons"}),
        ("compare", {"by": "store", "before": "Station", "after": "Harbour", "max_length": 2}),
    ],
)
def test_a_script_printed_without_a_connection_gives_duckdbs_rows(clickhouse, command, options):
    table = clickhouse.put(duckdb.connect().read_csv(str(SHOP)).to_arrow_table())["source"]
    options |= {"basket": "order_id", "item": "product", "no_guess": True}
    analyse, before = getattr(liftsql, command), set(state_of(clickhouse))
    script = analyse(table, **options, sql=True, dialect="clickhouse", output_table=f"{table}_found")
    for statement in script.split(";\n")[:-1]:
        clickhouse.con.command(statement)
    with duckdb.connect() as con:
        analyse(SHOP, **options, con=con, output_table="found")
        expected = con.table("found").df()
    found = pd.DataFrame(clickhouse.rows(f"SELECT * FROM {table}_found"), columns=expected.columns)
    assert len(expected) > 0 and set(state_of(clickhouse)) - before == {("default", f"{table}_found")}
    numbers = list(expected.select_dtypes("number"))
    found, expected = (rows[numbers].astype(float) for rows in (found, expected))
    pd.testing.assert_frame_equal(
        *(rows.sort_values(numbers, ignore_index=True) for rows in (found, expected)), rtol=1e-8
    )


@pytest.fixture
def http(clickhouse, monkeypatch):
    monkeypatch.setenv("CLICKHOUSE_PASSWORD", PASSWORD)
    with serving() as server:
        yield server


def test_an_address(http, source, cli):
    found = liftsql.rules(**source | {"con": None}, db=http.address)
    assert by_rule(found) == oracle.rules(BASKETS)
    outcome = cli("rules", source["source"], "--db", http.address, "--filter", "shop = 1")
    assert outcome.status == 1 and "shop" in outcome.err and "SELECT" not in outcome.err


def test_no_message_repeats_a_password(http, cli):
    for address, message in [
        (http.address.replace("@", ":hunter3@"), "Authentication failed"),
        (f"clickhouse://me:hunter3@127.0.0.1:{free_port()}", "no server answers"),
        ("clickhouse://me:hunter3/x@127.0.0.1", "is not an address"),
    ]:
        outcome = cli("rules", "orders", "--db", address)
        assert outcome.status == 1 and message in outcome.err and "hunter" not in outcome.err


def test_ctrl_c_kills_the_query(http, source):
    with running("rules", source["source"], "--db", http.address, "--filter", f"item <> '{ENDLESS}'") as job:
        wait_for(lambda: http.endless_id)
        job.send_signal(signal.SIGINT)
        assert job.wait(60) == 130 and "Traceback" not in job.stderr.read()
    assert http.killed.is_set()
