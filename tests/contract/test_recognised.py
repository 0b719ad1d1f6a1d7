"""The customer, the store and the date that a column's name shows, in a live job and in a macro."""

from datetime import UTC, date, datetime

import duckdb
import pyarrow as pa
import pytest

from liftsql.engines.duckdb.dialect import DuckDBDialect
from liftsql.engines.offline import OfflineEngine
from liftsql.job import Job
from liftsql.macros.statement import statement_of
from liftsql.opening import open_job
from liftsql.options.source import SourceOptions
from liftsql.query.deferred import Call
from liftsql.query.sql import bind
from liftsql.read.reader import read_transactions

ROLES = ("customer", "store", "date")
ROWS = "SELECT customer, store, date FROM $lines AS line ORDER BY basket ASC"
DAYS = [date(2024, 2, 29), date(2024, 3, 1), None]
NOTHING = [None] * 3
ANYWHERE = [
    ({"CustomerID": [17850.0, 0.0, float("nan")]}, "customer", ["17850", None, None]),
    ({"household_id": [7, 0, -1], "user": ["a", "b", "c"]}, "customer", ["7", None, None]),
    (
        {"member": [" Ann ", "Guest", "NULL"], "member_id": [True, False, True]},
        "customer",
        ["Ann", None, None],
    ),
    ({"customer_id": [1, 2, 3], "user_id": [4, 5, 6]}, "customer", NOTHING),
    ({"store_id": [0, 1, None]}, "store", ["0", "1", None]),
    ({"Branch": ["A", "a", ""]}, "store", ["A", "a", None]),
    ({"order_date": DAYS, "ship_date": DAYS[::-1]}, "date", DAYS),
    (
        {"timestamp": [datetime(2024, 2, 29, 23, tzinfo=UTC), datetime(2024, 3, 1, tzinfo=UTC), None]},
        "date",
        DAYS,
    ),
    ({"InvoiceDate": ["2024-02-29 10:00", "2024/03/01", "2023-02-29"]}, "date", DAYS),
    ({"date": [20240229, 20240301, 7]}, "date", DAYS),
    ({"date": ["01/02/2024", "03/03/2024", "soon"]}, "date", NOTHING),
]
IN_DUCKDB = [
    ({"date": ["29/02/2024", "01/03/2024", "n/a"]}, "date", DAYS),
    ({"date": ["29/02/2024", "02/29/2024", "01/03/2024"]}, "date", NOTHING),
]


def lines_with(columns):
    return pa.table({"basket": [1, 2, 3], "item": ["x", "y", "z"], **columns})


def read_live(source, roles=None, **options):
    request = SourceOptions(**{**source, "basket": "basket", "item": "item", "no_guess": False, **options})
    with open_job(request) as job:
        found = read_transactions(job, request, roles or {}, recognise=ROLES)
        return job.rows(bind(ROWS, lines=found.lines)), found, " ".join(job.summary.notes)


@pytest.mark.parametrize(("columns", "role", "expected"), ANYWHERE)
def test_a_role_is_read_from_the_column_that_suits_it(store, columns, role, expected):
    rows, found, _ = read_live(store(lines_with(columns)))
    assert [row[role] for row in rows] == expected
    assert [one for one in ROLES if found.may_have(one)] == [role] * (expected != NOTHING)


@pytest.mark.parametrize(("columns", "role", "expected"), ANYWHERE + IN_DUCKDB)
def test_a_macro_reads_the_same(columns, role, expected):
    call = Call()
    request = SourceOptions(call.value("'t'", str), no_guess=call.value("false", bool))
    job = Job(OfflineEngine(DuckDBDialect()), live=False)
    lines = read_transactions(job, request, {}, recognise=ROLES).lines
    with duckdb.connect() as con:
        con.execute("SET TimeZone = 'Asia/Tokyo'")
        con.register("t", lines_with(columns))
        rows = con.sql(
            f"FROM query({statement_of(bind(ROWS, lines=lines), call, job.dialect)})"
        ).to_arrow_table()
    assert rows[role].to_pylist() == expected
    assert rows.to_pylist() == read_live({"source": lines_with(columns)})[0]
    assert rows.schema.types == [pa.string(), pa.string(), pa.date32()]


def test_what_was_recognised_and_what_was_unreadable_is_said():
    source = {"source": lines_with({"store": ["a", "b", "c"], "date": ["01/02/2024"] * 3})}
    rows, found, notes = read_live(source, {"segment": "store"})
    assert (found.names["store"], rows[0]["store"]) == ("store", "a")
    assert "'store' for the store" in notes and "Dates such as '01/02/2024'" in notes
    assert read_live(source, date_order="mdy")[0][0]["date"] == date(2024, 1, 2)
    assert read_live(source, no_guess=True)[0][0] == dict.fromkeys(ROLES)
