"""A query as the source, through every door and command. tests/contract/ runs it on each engine."""

import duckdb
import pytest
from pandas.testing import assert_frame_equal

import liftsql
from liftsql import LiftsqlError
from tests.macros.calling import assert_same_rows, load_shop, macro
from tests.read.reading import BASKETS, CLEAN, read
from tests.support import SHOP

QUERY = """
    SELECT order_id, order_date, store, category AS product  -- not a/b.csv
    FROM orders JOIN products USING (product);
"""
ROLES = {"basket": "order_id", "item": "product"}


@pytest.fixture(scope="module")
def con():
    with duckdb.connect() as con:
        load_shop(con)
        con.execute(f"CREATE TABLE joined AS {QUERY}")
        yield con


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("rules", {"by": "store", "max_length": 2}),
        ("discover", {"max_length": 2}),
        ("audit", {}),
        ("compare", {"by": "store", "before": "Station", "after": "Harbour"}),
    ],
)
def test_a_query_gives_the_rows_of_its_table(con, command, options):
    found, expected = (getattr(liftsql, command)(source, con=con, **options) for source in (QUERY, "joined"))
    assert_frame_equal(found, expected)


def test_a_macro_a_script_and_tracked_counts_agree(con):
    options = {**ROLES, "max_length": 2, "min_support": 0.05}
    expected = con.sql(liftsql.rules("joined", con=con, sql=True, **options)).to_arrow_table()
    assert expected.num_rows > 10
    assert_same_rows(con.sql(liftsql.rules(QUERY, con=con, sql=True, **options)).to_arrow_table(), expected)
    liftsql.register(con)
    assert_same_rows(macro(con, "rules", source=QUERY, **options), expected)
    for since in (None, "2025-06-01"):
        liftsql.track(QUERY, con=con, by="order_date", output_table="kept", since=since, min_support=0.05)
    assert sorted(liftsql.rules("kept", con=con).n_both) == sorted(expected["n_both"].to_pylist())


def test_a_query_needs_no_database_to_read_files(cli):
    done = cli("itemsets", f"SELECT * FROM '{SHOP}' WHERE product = 'Gin'", "--basket", "order_id")
    assert done.status == 0 and len(done.out.splitlines()) == 2 and "Gin" in done.out


def test_a_random_query_is_read_once(con):
    query = "SELECT order_id, product FROM orders WHERE random() < 0.5"
    found = liftsql.rules(query, con=con, min_count=1, max_length=2, min_confidence=0)
    assert (found.n_both <= found.n_antecedent).all()
    assert set(found.n_baskets) == {found.attrs["n_baskets"]}


def test_a_file_may_be_named_like_a_query(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "select from March.csv").write_text(CLEAN, encoding="utf-8")
    assert read("select from March.csv").baskets == BASKETS


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT * FROM orders; DROP TABLE orders", "several statements"),
        ("SELECT * FROM orders) AS a, (SELECT 1", "brackets don't match"),
        ("SELECT * FROM orders WHERE store = 'Harbour", "doesn't close"),
        ("WITH gone AS (DELETE FROM orders RETURNING *) SELECT * FROM gone", "can't be run"),
    ],
)
def test_only_one_query_that_reads_is_run(con, query, message):
    with pytest.raises(LiftsqlError, match=message):
        liftsql.rules(query, con=con)
    assert con.sql("SELECT count(*) > 0 FROM orders").fetchall() == [(True,)]


def test_no_output_replaces_what_a_query_reads(con, tmp_path):
    path = tmp_path / "orders.csv"
    path.write_text(CLEAN, encoding="utf-8")
    for source in (f"'{path}'", f"read_csv('{tmp_path}/*.csv')", f"read_csv('{tmp_path}/orders.c' || 'sv')"):
        with pytest.raises(LiftsqlError, match=r"also an input|may be reading it"):
            liftsql.rules(f"SELECT * FROM {source}", output=path, replace=True)
    assert path.read_text(encoding="utf-8") == CLEAN
    liftsql.rules(QUERY, con=con, max_length=2, output_table="saved")
    query = "SELECT n_both AS basket, unnest(antecedent) AS item FROM main.saved"
    with pytest.raises(LiftsqlError, match="also an input"):
        liftsql.rules(query, con=con, output_table="saved", replace=True)
