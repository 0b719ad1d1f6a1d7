"""How long `recommend` takes beside the mining of its rules, and how often it names a held-out item.

Usage: python -m benchmarks.recommend [speed | hits]
"""

import sys
import tempfile
from pathlib import Path

import duckdb

import liftsql
from benchmarks.timing import print_header, print_row, side_by_side
from benchmarks.workloads import SHARED, generated_orders

N_BASKETS, N_RULES, TOP = 1_000_000, 10_000, 5
# Ways to mine that many rules. The more of them apply to a basket, the more work `recommend` has.
MINING = {
    "confident": {"min_count": 100, "min_confidence": 0.2},
    "any confidence": {"min_count": 100},
    "commonest pairs": {"min_count": 500, "max_length": 2, "sort": "support"},
}

# Each data set's lines as `basket, item`, and the least count of its rules.
HELD_OUT = {
    "Groceries": ("FROM 'groceries.parquet'", 20),
    "retail": ("FROM 'retail.parquet'", 20),
    "Online Retail": (
        "SELECT InvoiceNo AS basket, StockCode AS item FROM 'online_retail.parquet' WHERE Quantity > 0",
        20,
    ),
}
# MD5 stands in for a seeded draw, as it is the same on every machine and in every version.
SPLIT = """
CREATE TABLE lines AS
SELECT *, md5_number(basket::VARCHAR) % 5 = 0 AS is_test FROM (SELECT DISTINCT basket, item FROM ({lines}));
CREATE TABLE training AS SELECT basket, item FROM lines WHERE NOT is_test;
CREATE TABLE hidden AS
SELECT basket, arg_min(item, md5(concat(basket, '/', item))) AS item
FROM lines WHERE is_test GROUP BY basket HAVING count(*) > 1;
CREATE TABLE shown AS
SELECT basket, item FROM lines SEMI JOIN hidden USING (basket) ANTI JOIN hidden USING (basket, item);
"""
HIT_RATES = """
WITH popular AS (
    SELECT basket, item, row_number() OVER (PARTITION BY basket ORDER BY n DESC, item) AS rank
    FROM (SELECT basket FROM hidden)
    CROSS JOIN (SELECT item, count(*) AS n FROM training GROUP BY item ORDER BY n DESC, item LIMIT 300)
    ANTI JOIN shown USING (basket, item)
)
SELECT
    count(*),
    count(*) FILTER (basket IN (SELECT basket FROM recommended)) / count(*),
    count(recommended.rank) / count(*),
    count(*) FILTER (popular.rank <= $top) / count(*)
FROM hidden LEFT JOIN recommended USING (basket, item) LEFT JOIN popular USING (basket, item)
"""


def speed() -> None:
    print_header(["mined as", "rules", "recommendations", "mining, s", "recommend, s", "ratio"])
    for name, options in MINING.items():
        print_row([name, *_race(generated_orders(N_BASKETS), {**options, "top": N_RULES})])


def _race(source: Path, mining: dict[str, object]) -> list[object]:
    """Each job runs from a Parquet file to a DataFrame."""
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder) / "rules.parquet"
        n_rules = int(liftsql.rules(source, output=saved, **mining)["rows"][0])
        jobs = {
            "mine": lambda: liftsql.rules(source, **mining),
            "recommend": lambda: liftsql.recommend(source, rules=saved, top=TOP),
        }
        n_rows = len(jobs["recommend"]())
        seconds = side_by_side(jobs, repeats=3)
    return [n_rules, n_rows, *seconds.values(), seconds["recommend"] / seconds["mine"]]


def hits() -> None:
    print_header(["data", "rules", "test baskets", "served", "hit rate", "most popular"])
    for name, (lines, min_count) in HELD_OUT.items():
        with duckdb.connect(config={"file_search_path": str(SHARED / "data")}) as con:
            con.execute(SPLIT.format(lines=lines))
            mined = liftsql.rules(
                "training", con=con, min_count=min_count, max_length=2, output_table="mined"
            )
            liftsql.recommend("shown", con=con, rules="mined", top=TOP, output_table="recommended")
            n_baskets, *shares = con.execute(HIT_RATES, {"top": TOP}).fetchall()[0]
        print_row([name, int(mined["rows"][0]), n_baskets, *(f"{share:.1%}" for share in shares)])


if __name__ == "__main__":
    for part in sys.argv[1:] or ["speed", "hits"]:
        {"speed": speed, "hits": hits}[part]()
        print()
