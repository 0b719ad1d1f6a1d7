"""Frames, relations, tables, Parquet, JSON and workbooks."""

import datetime
import json

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from liftsql.errors import LiftsqlError
from liftsql.opening import open_job
from liftsql.options.source import SourceOptions
from liftsql.query.fold import relations_behind
from liftsql.read.reader import read_transactions
from tests.read.reading import read, read_by_script

COLUMNS = {"order": [1, 1, 2, 2, None], "item": ["a", "A", "a", None, "b"]}
EXACT = {1: {"a", "A"}, 2: {"a"}}


@pytest.mark.parametrize(
    "make",
    [
        pd.DataFrame,
        lambda columns: pd.DataFrame(columns).astype("category"),
        lambda columns: pd.DataFrame(columns, dtype=object).set_index("order"),
        pl.DataFrame,
        pl.LazyFrame,
        pa.table,
        lambda columns: pa.table(columns).to_reader(),
        lambda columns: duckdb.connect().from_arrow(pa.table(columns)),
    ],
)
def test_items_in_frames_are_exact_keys(make):
    found = read(make(COLUMNS))
    assert (found.baskets, found.transactions.types["item"], len(found.rows)) == (EXACT, "VARCHAR", 5)


def test_types_are_kept_and_nan_is_missing():
    assert read(pl.DataFrame({"order": [1, 1], "item": [2.5, float("nan")]})).column("item") == [2.5, None]
    found = read(pd.DataFrame({"order": [1, 1], "item": pd.Categorical([7, None])}))
    assert (found.column("item"), found.transactions.types["item"]) == ([7, None], "BIGINT")


def test_a_mixed_object_column_becomes_text():
    frame = pd.DataFrame({"order": 1, "item": [85123] * 3000 + ["85123A", None]})
    assert read(frame).contents == [["85123", "85123A"]]


def test_a_clean_parquet_file_is_only_projected(tmp_path):
    pd.DataFrame(COLUMNS).to_parquet(path := tmp_path / "a[1].parquet")
    with open_job(request := SourceOptions(path)) as job:
        job.fetch = None
        lines = read_transactions(job, request, {}).lines
        assert not any(step.stored for step in relations_behind(lines.sql, {}))
    assert read(path).baskets == read(tmp_path).baskets == read(tmp_path / "*.parquet").baskets == EXACT


@pytest.fixture
def con():
    con = duckdb.connect()
    con.execute("""CREATE SCHEMA s; CREATE TABLE s.t ("order" INT, till TEXT, "unit price" ENUM('a', 'b'))""")
    con.execute("INSERT INTO s.t VALUES (1, 'x', 'a'), (1, 'y', 'b'), (1, NULL, 'b')")
    return con


def test_a_table_with_a_composite_key_and_an_enum(con):
    found = read("s.t", con=con, basket=["order", "till"], item="unit price", filter='t."order" = 1')
    assert found.baskets == {(1, "x"): {"a"}, (1, "y"): {"b"}}
    assert (found.rows[2]["basket"], found.transactions.types["item"]) == (None, "VARCHAR")


def test_a_table_wins_over_a_file_of_its_name(con, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("order,item\n1,file\n", "sales")
    assert read("sales", con=con).contents == [["file"]]
    con.execute("CREATE TABLE sales AS SELECT 1 AS basket, 'table' AS item")
    assert read("sales", con=con).contents == [["table"]]


def test_a_relation_of_this_connection_or_another(con):
    for relation in (con.table("s.t"), duckdb.connect().from_arrow(con.table("s.t").to_arrow_table())):
        assert read(relation, con=con, item="unit price").baskets == {1: {"a", "b"}}


def test_mistakes_and_bad_files_leave_a_transaction_open(con, write):
    con.execute("BEGIN; CREATE TABLE pending AS SELECT 1")
    for source, options in [
        ("s.t", {"item": "till", "filter": "nope > 1"}),
        ("s.t", {"item": "till", "filter": "year(till) = 1"}),
        (write(b"PAR1\x15", "bad.parquet"), {}),
        (write('{"a": ', "bad.json"), {}),
        (write("order,item\n1,a,b\n"), {}),
    ]:
        with pytest.raises(LiftsqlError):
            read(source, con=con, **options)
    assert read(write("order,item\r\n1,a\n"), con=con).contents == [["a"]]
    assert con.execute("FROM pending").fetchall() == [(1,)]


def test_what_is_no_source_or_cannot_be_printed():
    with pytest.raises(LiftsqlError, match="This int is not a source"):
        read(7)
    with pytest.raises(LiftsqlError, match="--sql can't read a DataFrame"):
        read_by_script(pd.DataFrame(COLUMNS))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_strings_stay_strings(write, encoding):
    records = [{"order": "2024-01-01", "sku": n} for n in range(3)] + [{"order": "2024-01-01", "sku": "007"}]
    found = read(write(json.dumps(records, indent=1).encode(encoding), "orders.json"))
    assert found.baskets == {"2024-01-01": {"0", "1", "2", "007"}}


def test_json_ids_too_long_for_an_integer_and_keys_in_either_case(write):
    long = 10**22
    found = read(
        write(json.dumps([{"order": long, "Item": "a"}, {"order": long + 1, "item": "b"}]), "x.json")
    )
    assert found.baskets == {str(long): {"a"}, str(long + 1): {"b"}}


def test_a_json_id_that_changes_type_late(write):
    lines = [f'{{"order": {n}, "sku": 1}}' for n in range(30_000)] + ['{"order": 0, "sku": "1A"}']
    assert read(write("\n".join(lines), "orders.jsonl"), filter='"order" = 0').baskets == {0: {"1", "1A"}}


def test_a_workbook_as_people_make_them(workbook):
    day = datetime.datetime(2011, 3, 4, 10, 30)
    rows = [
        ["March sales"],
        [],
        [None, "Invoice", "SKU", "Qty", "Date"],
        [None, 536365, 123, 1.125, day],
        [None, None, "00123", 2, day],
        [],
        [None, 536366, 123, -1, day],
        [None, "Total", 3, 2.125],
    ]
    found = read(
        workbook(merge="B4:B5", Notes=[["Read me"]], Sales=rows),
        {"segment": "Date:month", "value": "Qty"},
        quantity="Qty",
    )
    assert found.baskets == {"536365": {"123", "00123"}}
    assert (set(found.column("segment")), sum(found.column("value"))) == ({"2011-03"}, 3.125)
    assert "Read the sheet 'Sales'" in found.notes


def test_several_sheets_of_data_need_a_choice(workbook):
    path = workbook(Jan=[["order", "item"], [1, "a"]], Feb=[["order", "item"], [2, "b"]])
    with pytest.raises(LiftsqlError, match=r"'Jan', 'Feb'\. Give --sheet '\*' .* --sheet NAME"):
        read(path)
    assert read(path, sheet="*").baskets == {"1": {"a"}, "2": {"b"}}
    assert read(path, sheet="feb").baskets == {"2": {"b"}}


def test_wide_layouts_in_a_workbook(workbook):
    assert read(workbook(S=[["a", "b"], [True, False], [1, 1]])).contents == [["a"], ["a", "b"]]
    assert read(workbook(S=[["a", "b", "c"], ["b", "a"], ["c"]])).contents == [
        ["a", "b"],
        ["a", "b", "c"],
        ["c"],
    ]
