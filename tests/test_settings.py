"""The answer doesn't depend on the session. The stores of the contract tests have unusual settings too."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime
from pathlib import Path

import duckdb
import pandas as pd
import pyarrow as pa
import pytest

import liftsql
from liftsql import LiftsqlError
from tests.engines.stores import SPARK, source_in

ROOT = Path(__file__).parents[1]
# Holes for whole terms, which their callers write with a direction.
WHOLE_TERMS = {"$order", "$nearest_first"}


def terms_after(opening, code):
    """The comma-separated terms that follow each match of `opening`, up to the end of the clause."""
    for match in re.finditer(opening, code):
        terms, depth = [""], 0
        for character in re.split(r'"| LIMIT | ROWS ', code[match.end() :])[0]:
            if depth == 0 and character in ")\n" and terms[-1].strip():
                break
            depth += (character in "({") - (character in ")}")
            if depth == 0 and character == ",":
                terms.append("")
            else:
                terms[-1] += character
        yield [term.strip() for term in terms]


def unstated_orders(code):
    code = re.sub(r"(?m)^\s*(--|#).*", "", code)
    stated = r"\b(ASC|DESC)( NULLS (FIRST|LAST))?$"
    ordered = (term for terms in terms_after(r"ORDER BY\s", code) for term in terms)
    return [term for term in ordered if term not in WHOLE_TERMS and not re.search(stated, term)] + [
        terms[0] for terms in terms_after(r"\b(list|array)_(sort|grade_up)\(", code) if len(terms) == 1
    ]


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ("SELECT rank() OVER (ORDER BY f(a, b) DESC, c) FROM t ORDER BY d LIMIT 1", ["c", "d"]),
        ("SELECT list_sort(f(a, b)), list_sort(c, 'ASC') ORDER BY 1 ASC NULLS LAST", ["f(a, b)"]),
    ],
)
def test_the_scan_finds_an_order_without_a_direction(code, found):
    assert unstated_orders(code) == found


def test_every_order_states_its_direction():
    # PostgreSQL and ClickHouse have no setting for the direction, so their own queries need none.
    own = {file for name in ("postgres", "clickhouse") for file in ROOT.glob(f"src/**/engines/{name}/*")}
    files = {*ROOT.glob("sql/**/*.sql"), *ROOT.glob("src/**/*.py")} - own
    assert len(files) > 100
    assert {
        file.name: bare for file in files if (bare := unstated_orders(file.read_text().replace(";", "\n)")))
    } == {}


ENGINES, SERVERS = ["duckdb", "postgres", "clickhouse", SPARK], ["postgres", "clickhouse", SPARK]
LINES = "SELECT i // 2 AS basket, ['a', 'b', 'c'][i % 3 + 1] AS item FROM range(60) AS counted(i)"
ANY = {"min_count": 1, "min_confidence": 0}


def connection(*settings):
    con = duckdb.connect()
    con.execute(f"CREATE TABLE lines AS {LINES}")
    for setting in settings:
        con.execute(f"SET {setting}")
    return con


def items_in(**options):
    return [items[0] for items in liftsql.itemsets(**options, min_count=1, max_length=1)["items"]]


def pair_with(engine, cell):
    return source_in(engine, [(1, "a", cell), (1, "b", cell)], ("basket", "item", "cell"))


@pytest.mark.parametrize(
    "setting",
    ["lock_configuration = true", "enable_external_access = false", "arrow_lossless_conversion = true"],
)
def test_a_guarded_connection_gives_frames_and_files(setting):
    usual, con = connection(), connection(setting)
    pd.testing.assert_frame_equal(
        liftsql.rules("lines", con=con, **ANY), liftsql.rules("lines", con=usual, **ANY)
    )
    assert liftsql.rules("lines", con=con, format="csv", **ANY) == liftsql.rules(
        "lines", con=usual, format="csv", **ANY
    )


def test_duckdb_commands_give_what_they_give_by_default(stores):
    rows = [
        (basket, item, "early" if basket < 200 else "late")
        for basket in range(400)
        for item, held in {
            "bag": basket % 50 > 0,
            "tea": basket % 2 == 0,
            "jam": basket % (2 if basket < 200 else 3) == 0,
            "ice": basket >= 200 and basket % 5 < 2,
            "egg": basket % 4 < 2,
        }.items()
        if held
    ]
    unusual = source_in(stores["duckdb"], rows, ("basket", "item", "period"))
    usual = unusual | {"con": duckdb.connect()}
    usual["con"].from_df(pd.DataFrame(rows, columns=["basket", "item", "period"])).create(usual["source"])
    rules = liftsql.rules(**usual, **ANY)
    for command, options in [
        (liftsql.compare, {"by": "period", "before": "early", "after": "late"}),
        (liftsql.recommend, {"rules": rules}),
        (liftsql.discover, {}),
        (liftsql.rules, {"measures": "all", **ANY}),
        (liftsql.audit, {}),
    ]:
        expected = command(**usual, **options)
        assert len(expected) > 0
        pd.testing.assert_frame_equal(command(**unusual, **options), expected)


@pytest.mark.parametrize("name", ENGINES)
def test_dates_are_cut_whatever_the_sessions_zone(stores, name):
    late, early = datetime(2025, 3, 31, 23), datetime(2025, 3, 1, 1)
    for cell in (late.replace(tzinfo=UTC), late, early, early.date(), "2025-03-01 01:00:00"):
        found = liftsql.itemsets(**pair_with(stores[name], cell), by="cell:month", min_count=1, max_length=1)
        assert set(found["cell"]) == {"2025-03"}


def test_a_frames_zoned_times_are_read_on_their_own_clock():
    frame = pd.DataFrame({"basket": 1, "item": ["a", "b"], "at": pd.Timestamp("2025-04-01 08:00+09:00")})
    for times in (frame["at"], frame["at"].dt.tz_convert("Asia/Tokyo")):
        found = liftsql.rules(frame.assign(at=times), by="at:month", filter="\"at\" >= '2025-04-01'", **ANY)
        assert set(found["at"]) == {"2025-04"}


def test_the_hour_that_a_clock_repeats_holds_two_baskets():
    times = pd.to_datetime(["2025-10-26 00:30Z", "2025-10-26 01:30Z"]).tz_convert("Europe/Berlin")
    found = liftsql.itemsets(pd.DataFrame({"at": times, "item": "a"}), basket="at", item="item", min_count=1)
    assert list(found["support"]) == [1] and found.attrs["n_baskets"] == 2


@pytest.mark.parametrize(
    ("name", "item"),
    [("duckdb", "item COLLATE NOCASE"), pytest.param("spark", "item COLLATE UTF8_LCASE", marks=SPARK.marks)],
)
def test_items_compare_by_code_point(stores, name, item):
    source = source_in(stores[name], [(1, "a"), (1, "A"), (2, "b")])
    view = f"{source['source']}_collated"
    source["con"].sql(f"CREATE TEMP VIEW {view} AS SELECT basket, {item} AS item FROM {source['source']}")
    assert sorted(items_in(**source | {"source": view})) == ["A", "a", "b"]


@pytest.mark.parametrize(
    "making",
    [
        "CREATE TABLE cased (basket INTEGER, item VARCHAR COLLATE NOCASE); INSERT INTO cased {}",
        "CREATE TABLE cased AS SELECT basket, item COLLATE NOCASE AS item FROM ({}) AS given (basket, item)",
        "CREATE VIEW cased AS SELECT basket, item COLLATE NOCASE AS item FROM ({}) AS given (basket, item)",
    ],
)
def test_a_duckdb_columns_own_collation_merges_no_items(making):
    con = duckdb.connect()
    con.execute(making.format("VALUES (1, 'a'), (1, 'A')"))
    assert sorted(items_in(source="cased", con=con)) == ["A", "a"]


def test_a_result_table_joins_a_column_with_a_collation():
    con = connection()
    con.execute("CREATE TABLE names (name VARCHAR COLLATE NOCASE); INSERT INTO names VALUES ('a')")
    liftsql.rules("lines", con=con, output_table="found", **ANY)
    assert con.sql("SELECT count(*) FROM found JOIN names ON name = antecedent[1]").fetchall() == [(2,)]


@pytest.mark.parametrize("name", SERVERS)
@pytest.mark.parametrize(
    ("cell", "options", "message"),
    [
        ("01/04/2025", {"by": "cell:month", "date_order": "dmy"}, "--date-order dmy needs DuckDB"),
        ("01/04/2025", {"by": "cell:month"}, "don't begin with the year"),
        ("1.234", {"value": "cell", "decimal_mark": "comma"}, "--decimal-mark comma needs DuckDB"),
        ("twelve", {"value": "cell"}, "twelve"),
    ],
)
def test_a_server_refuses_text_that_it_would_misread(stores, name, cell, options, message):
    with pytest.raises(LiftsqlError, match=message):
        liftsql.rules(**pair_with(stores[name], cell), **options, **ANY)


@pytest.mark.parametrize(
    ("kind", "items"),
    [
        ("inet", ["10.0.0.1", "10.0.0.2"]),
        ("jsonb", ['{"a": 1}', '{"b": 2}']),
        ("date", [date(2025, 3, 4), date(2025, 4, 3)]),
        ("timestamptz", [datetime(2025, 3, 4, tzinfo=UTC), datetime(2025, 4, 3, tzinfo=UTC)]),
    ],
)
def test_postgres_items_of_other_types(stores, kind, items):
    source = source_in(stores["postgres"], [(1, str(item)) for item in items])
    source["con"].execute(f"ALTER TABLE {source['source']} ALTER item TYPE {kind} USING item::{kind}")
    assert sorted(items_in(**source)) == items


def test_a_postgres_connection_in_sql_ascii(stores):
    source = source_in(stores["postgres"], [(1, "é"), (1, "b")])
    with type(source["con"]).connect(stores["postgres"].address, client_encoding="SQL_ASCII") as con:
        assert sorted(items_in(**source | {"con": con})) == ["b", "é"]
        assert con.info.parameter_status("client_encoding") == "SQL_ASCII"


def test_128_bit_items_stay_apart(tmp_path):
    con, items = duckdb.connect(), [str(2**127 - 2), str(2**127 - 1)]
    con.execute(f"CREATE TABLE lines AS SELECT 1 AS basket, unnest({items})::HUGEINT AS item")
    liftsql.rules("lines", con=con, output=tmp_path / "rules.parquet", **ANY)
    for rules in (pd.read_parquet(tmp_path / "rules.parquet"), liftsql.rules("lines", con=con, **ANY)):
        assert sorted(rules["antecedent"].explode()) == items
    assert list(liftsql.rules("lines", con=con, recount=tmp_path / "rules.parquet")["n_both"]) == [1, 1]


def test_register_after_a_result_that_was_read_in_part():
    con = connection()
    con.execute("FROM lines").fetchone()
    liftsql.register(con)
    assert con.sql("SELECT chi2_pvalue(0, 1)").fetchall() == [(1,)]


@pytest.mark.parametrize("name", ["duckdb", "postgres", "clickhouse"])
def test_threads_take_turns_on_one_connection(stores, name):
    source = source_in(stores[name], pa.table(duckdb.sql(LINES)))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: len(liftsql.rules(**source, **ANY)), range(8))) == [6] * 8


def test_a_full_temporary_folder_is_named(tmp_path):
    resource = pytest.importorskip("resource")
    lines = "SELECT hash(i) % 500000 AS basket, hash(-i) % 1000 AS item FROM range(5000000) AS counted(i)"
    duckdb.sql(lines).to_parquet(source := str(tmp_path / "lines.parquet"))
    ended = subprocess.run(
        [
            sys.executable,
            "-m",
            "liftsql",
            "rules",
            source,
            "--min-count=9",
            "--memory-limit=60MB",
            "--threads=2",
        ],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20)),
        capture_output=True,
        text=True,
    )
    assert (
        ended.returncode == 1 and "The temporary folder is full" in ended.stderr and "{" not in ended.stderr
    )
