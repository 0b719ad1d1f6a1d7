"""Reading a source whose columns are unknown, for SQL that is printed without connecting."""

import pytest

import liftsql
from liftsql.errors import LiftsqlError
from liftsql.opening import open_job
from liftsql.read.reader import read_transactions
from tests.read.reading import Printed

OFFLINE = {"basket": "order_id", "item": "sku", "sql": True, "dialect": "postgres"}


@pytest.mark.parametrize(
    ("options", "expected"), [({}, ["quantity"]), ({"quantity": "n"}, []), ({"no_guess": True}, None)]
)
def test_roles_that_could_not_be_looked_for_are_listed(options, expected):
    with open_job(request := Printed("lines", **OFFLINE, **options)) as job:
        read_transactions(job, request, {"segment": None})
    assert job.summary.facts.get("not_looked_for") == expected


@pytest.mark.parametrize(
    "options", [{"by": "day:month", "date_order": "dmy"}, {"quantity": "n", "decimal_mark": "comma"}]
)
def test_a_form_that_only_duckdb_reads_is_refused(options):
    with pytest.raises(LiftsqlError, match="needs DuckDB"):
        liftsql.rules("lines", **OFFLINE, **options)


def test_dates_said_to_begin_with_the_year_are_read_so():
    assert "begin with the year" in liftsql.rules("lines", **OFFLINE, by="day:month", date_order="ymd")
