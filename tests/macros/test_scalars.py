"""The scalar macros."""

import random

import duckdb
import pyarrow as pa
import pytest

import liftsql
from liftsql.formulas import measure_names
from tests import oracle
from tests.support import COUNTS


def test_each_measure_equals_its_column_in_a_rule_table(con):
    baskets = [["always", *basket] for basket in oracle.random_baskets(5)]
    con.from_arrow(pa.table(list(zip(*oracle.rows_of(baskets), strict=True)), ["basket", "item"])).create(
        "lines"
    )
    liftsql.rules("lines", con=con, max_length=3, measures="all", output_table="judged")
    for name in measure_names():
        same = f"liftsql.{name}({', '.join(COUNTS)}) IS NOT DISTINCT FROM {name}"
        assert con.sql(f"SELECT bool_and({same}) FROM judged").fetchall() == [(True,)], name


def test_the_textbook_example(con):
    counts = "4000, 6000, 7500, 10000"
    query = f"""
        SELECT liftsql.kulczynski({counts}), liftsql.p_value({counts}),
            chi2_pvalue(liftsql.chi_square({counts}), 1)
    """
    assert con.sql(query).fetchall()[0] == pytest.approx((0.6, 7.788e-123, 7.788e-123), rel=1e-4, abs=0)


def test_counts_of_any_numeric_type_and_name(con):
    query = """
        SELECT liftsql.lift(sum(known), max(n_both)::DOUBLE, any_value(j), n_baskets := 2000000000::INTEGER)
        FROM (SELECT 500000000::INTEGER AS known, 1000000000 AS n_both, 1000000000 AS j)
    """
    assert con.sql(query).fetchall() == [(1.0,)]


def test_a_missing_count_gives_null(con):
    query = "SELECT liftsql.lift(NULL, 1, 1, 1), liftsql.direction(1, 1, 1, NULL)"
    assert con.sql(query).fetchall() == [(None, None)]


@pytest.mark.parametrize(
    "counts",
    ["10000, 6000, 7500, 4000", "4000, 2000, 3500, 500", "-1, 2, 2, 9", "0.6, 0.7, 0.8, 1", "1, 6, 6, 10"],
)
def test_impossible_counts_are_refused(con, counts):
    with pytest.raises(duckdb.Error, match="takes n_both, n_antecedent, n_consequent, n_baskets"):
        con.sql(f"SELECT liftsql.lift({counts})").fetchall()


def test_contingency_counts_each_group(con):
    rng = random.Random(1)
    rows = [(rng.randrange(3), rng.choice([1, 2, None]), rng.choice([True, False, None])) for _ in range(300)]
    con.from_arrow(pa.table(list(zip(*rows, strict=True)), ["g", "consequent", "antecedent"])).create("facts")
    query = "SELECT g, unnest(liftsql.contingency(consequent = 1 OR false, antecedent)) FROM facts GROUP BY g"
    found = con.sql(query).order("g")
    assert found.columns == ["g", *COUNTS]
    groups = [[(a == 1, b) for g, a, b in rows if g == group and None not in (a, b)] for group in range(3)]
    assert found.fetchall() == [
        (g, sum(map(all, pairs)), sum(a for a, _ in pairs), sum(b for _, b in pairs), len(pairs))
        for g, pairs in enumerate(groups)
    ]


def test_every_macro_has_a_comment(con):
    query = "SELECT function_name, comment FROM duckdb_functions() WHERE database_name = 'liftsql'"
    comments = dict(con.sql(query).fetchall())
    assert comments.keys() > {*measure_names(), "rules", "itemsets", "explain", "measures", "contingency"}
    assert all(comment.endswith(f". (liftsql {liftsql.__version__})") for comment in comments.values())
