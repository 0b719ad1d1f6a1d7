"""Each construct that `sql/` may use gives DuckDB's answer on the real engines."""

from decimal import Decimal

import duckdb
import pytest
import sqlglot
from sqlglot import exp

from liftsql import LiftsqlError
from liftsql.engines.portable import FUNCTIONS, NODES
from liftsql.engines.registry import DIALECTS

SAMPLE = """(
    SELECT k, g, CAST(x AS BIGINT) AS x, CAST(word AS VARCHAR) AS word, [k + 4, 7, k] AS ids
    FROM (VALUES (1, 1, 7, 'b'), (2, 1, 1099511627776, 'B'), (3, 2, -3, ' É '), (4, 2, NULL, '2.5'))
        AS v (k, g, x, word)
) AS sample"""
CELLS = [
    "k / 3 + 1e0 * k / 7 - -k",
    "CAST(x AS BIGINT) // 2 + k % 3",
    "abs(x) * sign(x) + floor(k / 2) + ceil(k / 3)",
    "sqrt(k) + pow(2e0, k) + exp(k) + ln(k)",
    "(CAST(1 AS BIGINT) << (58 + k)) >> 40",
    "xor(x, k) & 255",
    "bit_count(x) + bit_count(CAST(-1 AS BIGINT))",
    "coalesce(nullif(k, 2), greatest(x, 1), least(x, 1)) + greatest(x, k) + least(x, k)",
    "CASE WHEN x > 0 AND NOT k >= 2 THEN true WHEN x IS NULL OR k <= 2 THEN false ELSE NULL END",
    "k IN (1, 3) AND k BETWEEN 1 AND 2 AND k <> 2 AND k = 1 AND k < 9",
    "x IS DISTINCT FROM 7 AND x IS NOT DISTINCT FROM NULL",
    "CAST(CAST(k / 8 AS DECIMAL(9, 2)) AS VARCHAR)",
    "TRY_CAST(word AS DOUBLE)",
    "trim(word) || lpad(CAST(k AS VARCHAR), 2, '0') || left(word, 1) || right(word, 2) || CAST(x AS VARCHAR)",
    "lower('Ab') || upper('Ab') || replace(trim(word, ' b'), '.', ',') || md5(word)",
    "length(word)",
    "'${x} {{ y }} 50% \\ '' :a $1 \\n'",
    "string_split(word || '|x.y', '|')",
    "array_to_string(CAST(ids AS VARCHAR[]), ' and ')",
    "ids[1] * 100 + ids[k]",
    "ids[1:k - 1]",
    "array_length(ids[1:k - 1])",
    "list_concat(list_append(ids, g), [k])",
    "list_contains(ids, 5)",
    "list_filter(ids, lambda one: one > k)",
    "list_sum(list_transform(generate_series(2, k), lambda j: j * 0.5e0))",
    "generate_series(2, k)",
    "extract(quarter FROM CAST('2025-05-01' AS DATE))",
    "epoch_us(current_timestamp) > 1e15",
    "hash(k) = hash(k) AND hash(k) <> hash(k + 1)",
    "CASE WHEN k > 0 THEN true ELSE error('never') END",
    "row_number() OVER (ORDER BY word) * 10 + dense_rank() OVER (ORDER BY g)",
    "row_number() OVER (ORDER BY x) * 10 + row_number() OVER (ORDER BY x DESC)",
    "sum(k) OVER (PARTITION BY g ORDER BY k ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)",
]
AGGREGATES = [
    "count(*) FILTER (WHERE x > 0) + count(DISTINCT g) + count(x)",
    "sum(x) + avg(CAST(k AS DOUBLE)) + min(k) + max(k)",
    "bool_and(k > 1) OR NOT bool_or(k > 1)",
    "bit_and(x) + bit_or(x) + bit_xor(x)",
    "list(word ORDER BY word)",
    "list(k ORDER BY word)",
    "list(k ORDER BY k DESC)",
    "list(DISTINCT g ORDER BY g)",
]
QUERIES = [
    f"SELECT {', '.join(f'{cell} AS c{n}' for n, cell in enumerate(CELLS))} FROM {SAMPLE} ORDER BY k",
    f"SELECT {', '.join(AGGREGATES)} FROM {SAMPLE} GROUP BY g HAVING count(*) > 1 ORDER BY g",
    f"SELECT k FROM {SAMPLE} QUALIFY row_number() OVER (PARTITION BY g ORDER BY word) = 1 ORDER BY k",
    f"SELECT * FROM (WITH few AS (SELECT k FROM {SAMPLE}) SELECT k FROM few) AS inside ORDER BY k",
    f"SELECT * FROM (SELECT DISTINCT g, unnest(ids) AS id FROM {SAMPLE}) ORDER BY g, id LIMIT 4 OFFSET 1",
    f"""
    SELECT k, n FROM {SAMPLE} LEFT JOIN (SELECT 1 AS g, 5 AS n UNION ALL SELECT 3, 6) AS other USING (g)
    WHERE NOT EXISTS (SELECT 1 FROM (SELECT 2 AS k) AS gone WHERE gone.k = sample.k) ORDER BY k
    """,
]


def cells_of(rows):
    return [float(cell) if isinstance(cell, Decimal) else cell for row in rows for cell in row]


@pytest.mark.parametrize("place", range(len(QUERIES)))
def test_the_answer_is_duckdbs(server, place):
    found = server.rows(DIALECTS[server.dialect].translate(QUERIES[place]))
    expected = cells_of(duckdb.connect().execute(QUERIES[place]).fetchall())
    assert cells_of(found) == [
        pytest.approx(cell, rel=1e-14) if isinstance(cell, float) else cell for cell in expected
    ]


def test_every_allowed_construct_is_tried():
    nodes = [node for query in QUERIES for node in sqlglot.parse_one(query, "duckdb").walk()]
    assert NODES - set(map(type, nodes)) == set()
    assert FUNCTIONS - {node.name.lower() for node in nodes if isinstance(node, exp.Anonymous)} == set()


@pytest.mark.parametrize("dialect", ["postgres", "spark", "clickhouse"])
@pytest.mark.parametrize(
    "cells",
    [
        "ids[-1]",
        "log(k)",
        "CAST(k AS BIT)",
        "list_sort(ids)",
        "* EXCLUDE (k)",
        "unnest(a) AS a, unnest(b) AS b",
    ],
)
def test_anything_else_is_refused(dialect, cells):
    with pytest.raises(LiftsqlError, match="only DuckDB"):
        DIALECTS[dialect].translate(f"SELECT {cells} FROM sample")
