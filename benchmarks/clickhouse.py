"""liftsql on ClickHouse: pair rules against the hand-written self-join, and whole rules against DuckDB.

The engine is chDB, in this process. Every job goes from a table to a table.
"""

import argparse
from dataclasses import replace
from functools import partial

import clickhouse_connect
import duckdb

import liftsql
from benchmarks.timing import print_header, print_row, side_by_side
from benchmarks.workloads import EXTRA, WORKLOADS, Workload

JOBS = {name: WORKLOADS[name] for name in ("online-retail", "retail")} | {"orders-3m": EXTRA["orders-3m"]}
TOTALS = "SELECT count(*), sum(n_both), sum(n_antecedent), sum(n_consequent) FROM"
SELF_JOIN = """
CREATE OR REPLACE TABLE by_hand ORDER BY tuple() AS
WITH held AS MATERIALIZED (SELECT DISTINCT basket, item FROM lines),
singles AS MATERIALIZED (SELECT item, count() AS n FROM held GROUP BY item),
pairs AS (
    SELECT a.item AS one, b.item AS other, count() AS n_both
    FROM held AS a JOIN held AS b ON a.basket = b.basket
    WHERE a.item < b.item
    GROUP BY one, other
    HAVING n_both >= {min_count}
)
SELECT
    antecedent, consequent, n_both, a.n AS n_antecedent, c.n AS n_consequent,
    (SELECT uniqExact(basket) FROM lines) AS n_baskets,
    n_both / n_baskets AS support, n_both / a.n AS confidence, confidence * n_baskets / c.n AS lift
FROM (
    SELECT antecedent, consequent, n_both FROM pairs
    ARRAY JOIN [one, other] AS antecedent, [other, one] AS consequent
) AS way
JOIN singles AS a ON a.item = antecedent
JOIN singles AS c ON c.item = consequent
WHERE confidence >= {min_confidence}
SETTINGS enable_materialized_cte = 1
"""


def mine(con: object, job: Workload) -> None:
    options = job.options | {"basket": "basket", "item": "item"}
    liftsql.rules("lines", con=con, **options, output_table="ours", replace=True)


def main(repeats: int) -> None:
    client, duck = clickhouse_connect.get_client(interface="chdb"), duckdb.connect()
    print_header(["Workload", "Job", "Rules", "liftsql on ClickHouse (s)", "Rival (s)", "Times as fast"])
    for name, job in JOBS.items():
        rows = f"SELECT {job.basket} AS basket, {job.item} AS item FROM"
        duck.execute(f"CREATE OR REPLACE TABLE lines AS {rows} '{job.path}'")
        client.command(
            f"CREATE OR REPLACE TABLE lines ORDER BY tuple() AS {rows} file('{job.path}')"
            " SETTINGS schema_inference_make_columns_nullable = 0"
        )
        self_join = partial(client.command, SELF_JOIN.format(**job.options))
        for title, asked, rival in (
            ("pairs, against the self-join", replace(job, max_length=2), self_join),
            ("any length, against DuckDB", job, partial(mine, duck, job)),
        ):
            ours, theirs = side_by_side(
                {"ours": partial(mine, client, asked), "rival": rival}, repeats
            ).values()
            totals = tuple(client.query(f"{TOTALS} ours").first_row)
            if rival is self_join:
                assert totals == tuple(client.query(f"{TOTALS} by_hand").first_row)
            else:
                assert totals == duck.execute(f"{TOTALS} ours").fetchone()
            print_row([name, title, totals[0], ours, theirs, theirs / ours])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    main(parser.parse_args().repeats)
