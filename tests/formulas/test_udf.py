"""chi2_pvalue, and registering it on connections in every state."""

import subprocess
import sys

import duckdb
import mpmath
import pytest

from liftsql.udf import register_udfs
from tests.formulas.tables import evaluate, random_tables


@pytest.fixture
def con():
    with duckdb.connect() as con:
        yield con


def call(con, statistic, df):
    return con.execute("SELECT chi2_pvalue(?, ?)", [statistic, df]).fetchall()[0][0]


def works(con):
    return call(con, 10.828, 1) == pytest.approx(0.001, rel=1e-3)


@pytest.mark.parametrize(("statistic", "df"), [(6.635, 1), (555.6, 1), (0, 3), (9.5, 4), (3, 2.5), (900, 60)])
def test_is_the_upper_tail(con, statistic, df):
    register_udfs(con)
    expected = float(mpmath.gammainc(df / 2, statistic / 2, regularized=True))
    assert call(con, statistic, df) == pytest.approx(expected, rel=1e-11, abs=0)


def test_agrees_with_p_value_in_plain_sql(con):
    register_udfs(con)
    rows = evaluate(["chi_square", "p_value"], random_tables(3000, 10, 1e12, seed=7))
    query = "SELECT chi2_pvalue(statistic, 1) FROM unnest(?) AS t(statistic)"
    tails = [tail for (tail,) in con.execute(query, [[row["chi_square"] for row in rows]]).fetchall()]
    assert [row["p_value"] for row in rows] == pytest.approx(tails, rel=1e-9, abs=1e-305)


def test_bad_arguments_give_null_in_their_own_rows(con):
    register_udfs(con)
    rows = con.sql("""
        SELECT chi2_pvalue(statistic::DOUBLE, df::DOUBLE), expected
        FROM (VALUES (NULL, '1', NULL), ('1', NULL, NULL), ('nan', '1', NULL), ('1', 'nan', NULL),
            ('1', '0', NULL), ('1', '-2', NULL), ('1', 'inf', NULL), ('-1', '1', 1), ('inf', '1', 0)
        ) AS t(statistic, df, expected)
    """).fetchall()
    assert [got for got, _ in rows] == [expected for _, expected in rows]


def test_twice_and_on_a_cursor(con):
    cursor = con.cursor()
    for target in (con, con, cursor, cursor):
        register_udfs(target)
        assert works(target)


def test_read_only_beside_a_second_connection(tmp_path):
    path = tmp_path / "shop.duckdb"
    duckdb.connect(path).close()
    before = path.read_bytes()
    with duckdb.connect(path, read_only=True) as second:
        with duckdb.connect(path, read_only=True) as first:
            register_udfs(first)
            register_udfs(second)
            assert works(first)
        assert works(second)
    assert path.read_bytes() == before


@pytest.mark.parametrize(("ending", "rows"), [("COMMIT", 1), ("ROLLBACK", 0)])
def test_inside_a_transaction(con, ending, rows):
    con.execute("CREATE TABLE t (i INTEGER); BEGIN; INSERT INTO t VALUES (1)")
    register_udfs(con)
    register_udfs(con)
    assert works(con)
    con.execute(ending)
    register_udfs(con)
    assert works(con)
    assert con.sql("SELECT count(*) FROM t").fetchall() == [(rows,)]


def test_two_open_transactions_both_survive(con):
    both = [con, con.cursor()]
    for number, each in enumerate(both):
        each.execute(f"BEGIN; CREATE TABLE t{number} AS SELECT abs(1) AS i")
    for each in both:
        register_udfs(each)
    for each in both:
        each.commit()
    assert all(map(works, both))
    assert con.sql("SELECT count(*) FROM t0, t1").fetchall() == [(1,)]


def test_registering_does_not_load_scipy():
    code = "import sys, duckdb, liftsql.udf as udf; udf.register_udfs(duckdb.connect())"
    code += "; print('scipy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
