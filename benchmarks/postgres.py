"""Pair rules on PostgreSQL, against the self-join that people write by hand.

Run `source .ci/servers` first. Both get the same memory and a table with fresh statistics, and both leave
their rules in a table. The self-join's time is that of its best form: with or without JIT, and with the
server's parallel workers.
"""

import argparse
import os
from dataclasses import replace
from functools import partial

import duckdb
import psycopg

import liftsql
from benchmarks.timing import print_header, print_row, side_by_side
from benchmarks.workloads import WORKLOADS, Workload
from liftsql.engines.postgres.session import settings

JOBS = {name: replace(WORKLOADS[name], max_length=2) for name in ("online-retail", "retail")}
COUNTS = "n_both, n_antecedent, n_consequent, n_baskets"
SELF_JOIN = """
CREATE TABLE by_hand AS
WITH held AS (SELECT DISTINCT basket, item FROM lines WHERE basket IS NOT NULL AND item IS NOT NULL),
total AS (SELECT count(DISTINCT basket) AS n_baskets FROM held),
singles AS (SELECT item, count(*) AS n FROM held GROUP BY item),
pairs AS (
    SELECT a.item AS one, b.item AS other, count(*) AS n_both
    FROM held AS a JOIN held AS b ON a.basket = b.basket AND a.item < b.item
    GROUP BY a.item, b.item
    HAVING count(*) >= {min_count}
),
counts AS (
    SELECT antecedent, consequent, n_both, a.n AS n_antecedent, c.n AS n_consequent, n_baskets
    FROM pairs
    CROSS JOIN LATERAL (VALUES (one, other), (other, one)) AS way (antecedent, consequent)
    JOIN singles AS a ON a.item = antecedent
    JOIN singles AS c ON c.item = consequent
    CROSS JOIN total
)
SELECT
    *,
    n_both::float8 / n_baskets AS support,
    n_both::float8 / n_antecedent AS confidence,
    n_both::float8 * n_baskets / n_antecedent / n_consequent AS lift
FROM counts
WHERE n_both::float8 / n_antecedent >= {min_confidence}
"""


def load(con: psycopg.Connection, job: Workload) -> None:
    rows = duckdb.read_parquet(str(job.path)).select(job.basket, job.item)
    con.execute("DROP TABLE IF EXISTS lines")
    con.execute("CREATE TABLE lines (basket {}, item {})".format(*rows.types))
    with con.cursor().copy("COPY lines FROM STDIN") as copy:
        for row in rows.fetchall():
            copy.write_row(row)
    con.execute("VACUUM ANALYZE lines")


def by_hand(con: psycopg.Connection, job: Workload, jit: str) -> None:
    con.execute(f"DROP TABLE IF EXISTS by_hand; SET jit = {jit}")
    con.execute(SELF_JOIN.format(min_count=job.min_count, min_confidence=job.min_confidence))


def ours(con: psycopg.Connection, job: Workload) -> None:
    options = job.options | {"basket": "basket", "item": "item"}
    liftsql.rules("lines", con=con, **options, output_table="ours", replace=True)


def same_rules(con: psycopg.Connection) -> int:
    mine = con.execute(f"SELECT antecedent[1], consequent[1], {COUNTS} FROM ours").fetchall()
    theirs = con.execute(f"SELECT antecedent, consequent, {COUNTS} FROM by_hand").fetchall()
    assert sorted(mine) == sorted(theirs)
    return len(mine)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeats = parser.parse_args().repeats
    print_header(["Workload", "Rules", "liftsql (s)", "Self-join (s)", "Ratio"])
    with psycopg.connect(os.environ["LIFTSQL_TEST_POSTGRES"], autocommit=True) as con:
        con.execute("CREATE SCHEMA liftsql_benchmark; SET search_path = liftsql_benchmark")
        con.execute(f"SET work_mem = '{settings(None, None)['work_mem']}'")
        try:
            for name, job in JOBS.items():
                load(con, job)
                rivals = {jit: partial(by_hand, con, job, jit) for jit in ("on", "off")}
                seconds = side_by_side({"liftsql": partial(ours, con, job), **rivals}, repeats)
                best = min(map(seconds.get, rivals))
                print_row([name, same_rules(con), seconds["liftsql"], best, best / seconds["liftsql"]])
        finally:
            con.execute("DROP SCHEMA liftsql_benchmark CASCADE")


if __name__ == "__main__":
    main()
