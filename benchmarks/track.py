"""`track` against mining again, on a year of generated orders in ten stores.

The tables are built from all but the last days, which are then added one by one, by turns with and without
--since. Mining finds the same pairs from the lines. For PostgreSQL, run `source .ci/servers` first.
"""

import argparse
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import Any

import duckdb

import liftsql
from benchmarks.timing import print_header, print_row, side_by_side
from benchmarks.workloads import derived_orders

FIRST_DAY, N_DAYS = date(2025, 1, 1), 365
QUARTER = "order_date BETWEEN '2025-04-01' AND '2025-06-30'"
LINES = {"source": "lines", "basket": "basket", "item": "item", "no_guess": True}
PAIRS = {"min_support": 1e-4, "max_length": 2}
COUNTS = ["n_both", "n_antecedent", "n_consequent", "n_baskets"]


def dated_orders(n_baskets: int) -> Path:
    query = f"""
        SELECT
            basket, item, DATE '{FIRST_DAY}' + (basket::BIGINT * {N_DAYS} // {n_baskets})::INT AS order_date,
            (hash(basket) % 10)::INT AS store
        FROM orders ORDER BY basket
    """
    return derived_orders(n_baskets, "dated.parquet", query)


@contextmanager
def on_duckdb(path: Path, first_new: date) -> Iterator[tuple[Any, Callable[[], int]]]:
    with tempfile.TemporaryDirectory() as folder, duckdb.connect(Path(folder, "shop.duckdb")) as con:
        for table, sign in (("lines", "<"), ("coming", ">=")):
            con.execute(f"CREATE TABLE {table} AS FROM '{path}' WHERE order_date {sign} '{first_new}'")

        def size() -> int:
            con.execute("CHECKPOINT")
            return con.sql("SELECT used_blocks * block_size FROM pragma_database_size()").fetchall()[0][0]

        yield con, size


@contextmanager
def on_postgres(path: Path, first_new: date) -> Iterator[tuple[Any, Callable[[], int]]]:
    """The lines get the index on their date that a warehouse would have."""
    import psycopg

    with psycopg.connect(os.environ["LIFTSQL_TEST_POSTGRES"], autocommit=True) as con:
        con.execute("CREATE SCHEMA liftsql_benchmark; SET search_path = liftsql_benchmark")
        try:
            for table, sign in (("lines", "<"), ("coming", ">=")):
                con.execute(f"CREATE TABLE {table} (basket INT, item INT, order_date DATE, store INT)")
                with tempfile.TemporaryDirectory() as folder, con.cursor() as cursor:
                    csv = Path(folder, "lines.csv")
                    duckdb.sql(f"FROM '{path}' WHERE order_date {sign} '{first_new}'").write_csv(str(csv))
                    with (
                        cursor.copy(f"COPY {table} FROM STDIN (FORMAT csv, HEADER)") as copy,
                        csv.open("rb") as f,
                    ):
                        while block := f.read(2**20):
                            copy.write(block)
            con.execute("CREATE INDEX ON lines (order_date)")
            con.execute("VACUUM ANALYZE lines")
            sizes = (
                "SELECT sum(pg_total_relation_size(oid)) FROM pg_class"
                " WHERE relnamespace = 'liftsql_benchmark'::regnamespace AND relkind = 'r'"
            )
            yield con, lambda: int(con.execute(sizes).fetchall()[0][0])
        finally:
            con.execute("DROP SCHEMA liftsql_benchmark CASCADE")


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    answer = job()
    return time.perf_counter() - start, answer


def counts_of(rules: Any) -> dict[tuple[Any, Any], tuple[int, ...]]:
    sides = zip(rules["antecedent"].map(tuple), rules["consequent"].map(tuple), strict=True)
    return dict(zip(sides, rules[COUNTS].itertuples(index=False, name=None), strict=True))


def main(engine: str, n_baskets: int, n_nights: int, repeats: int) -> None:
    days = [FIRST_DAY + timedelta(N_DAYS - n_nights + night) for night in range(n_nights)]
    opened = (on_duckdb if engine == "duckdb" else on_postgres)(dated_orders(n_baskets), days[0])
    with opened as (con, size):
        # Smaller data keeps the count that 3.2 million baskets have, as far as its support stays sensible.
        pairs = PAIRS | {"min_support": max(PAIRS["min_support"], 100 / n_baskets)}
        track = partial(
            liftsql.track, **LINES, **pairs, con=con, by=["order_date", "store"], output_table="sales"
        )
        mine = partial(liftsql.rules, **LINES, **pairs, con=con, min_confidence=0.2)
        add_up = partial(liftsql.rules, "sales", con=con, min_confidence=0.2)
        lines_size = size()
        build, _ = timed(track)
        tables_size = size() - lines_size

        nights: dict[str, list[float]] = {"plain": [], "since": [], "search": []}
        for night, day in enumerate(days):
            con.execute(f"INSERT INTO lines SELECT * FROM coming WHERE order_date = '{day}'")
            seconds, run = timed(partial(track, since=day if night % 2 else None))
            nights["search" if run.attrs["searched"] else "since" if night % 2 else "plain"].append(seconds)
        mining, mined = timed(mine)
        assert counts_of(add_up()) == counts_of(mined)
        mining = min(mining, side_by_side({"mine": mine}, repeats)["mine"])
        quarter = side_by_side(
            {"lines": partial(mine, filter=QUARTER), "tracked": partial(add_up, filter=QUARTER)}, repeats
        )

        print_header(["Job", "Runs", "Seconds", "Mining s", "Times as fast"])
        print_row(["First build", 1, build, mining, mining / build])
        titles = {"plain": "One more day", "since": "With --since", "search": "A day that needs a search"}
        for kind, times in nights.items():
            if times:
                median = statistics.median(times)
                print_row([titles[kind], len(times), median, mining, mining / median])
        mean = sum(map(sum, nights.values())) / n_nights
        print_row(["Mean of all days", n_nights, mean, mining, mining / mean])
        print_row(
            ["A quarter's rules", repeats, *reversed(quarter.values()), quarter["lines"] / quarter["tracked"]]
        )
        n_lines, n_counts = (
            con.execute(f"SELECT count(*) FROM {table}").fetchall()[0][0]
            for table in ("lines", "sales_counts")
        )
        print(f"\n{n_lines:,} lines take {lines_size / 1e6:,.0f} MB.")
        print(
            f"{run.attrs['n_itemsets']:,} itemsets have {n_counts:,} counts, in {tables_size / 1e6:,.0f} MB."
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", choices=["duckdb", "postgres"], default="duckdb")
    parser.add_argument("--baskets", type=int, default=3_200_000)
    parser.add_argument("--nights", type=int, default=40)
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    main(given.engine, given.baskets, given.nights, given.repeats)
