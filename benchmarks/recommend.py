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

# Each data set's lines, and the condition for those that are held out.
HELD_OUT = {
    "Complete Journey": (
        "SELECT basket_id AS basket, product_id AS item, household_id, transaction_timestamp AS date"
        " FROM 'journey.parquet' WHERE quantity > 0",
        "date >= '2017-10-01'",
    ),
    "Online Retail": (
        "SELECT InvoiceNo AS basket, StockCode AS item, CustomerID, InvoiceDate AS date"
        " FROM 'online_retail.parquet' WHERE Quantity > 0",
        "date >= '2011-09-10'",
    ),
    "retail": ("FROM 'retail.parquet'", "md5_number(basket::VARCHAR) % 5 = 0"),
    "Groceries": ("FROM 'groceries.parquet'", "md5_number(basket::VARCHAR) % 5 = 0"),
}
# MD5 stands in for a seeded draw, as it is the same on every machine and in every version.
SPLIT = """
CREATE TABLE lines AS SELECT DISTINCT * FROM ({lines}) WHERE {keep};
CREATE TABLE history AS FROM lines WHERE NOT {is_test};
CREATE TABLE hidden AS
SELECT basket, arg_min(item, md5(concat(item, '#', basket))) AS item
FROM lines WHERE {is_test} GROUP BY basket HAVING count(DISTINCT item) > 1;
CREATE TABLE shown AS FROM lines SEMI JOIN hidden USING (basket) ANTI JOIN hidden USING (basket, item);
"""
HIT_RATES = """
WITH popular AS (
    SELECT basket, item, row_number() OVER (PARTITION BY basket ORDER BY n DESC, item) AS rank
    FROM (SELECT basket FROM hidden)
    CROSS JOIN (
        SELECT item, count(DISTINCT basket) AS n FROM history GROUP BY item ORDER BY n DESC, item LIMIT 100
    )
    ANTI JOIN shown USING (basket, item)
)
SELECT count(*), count(recommended.rank) / count(*), count(*) FILTER (popular.rank <= $top) / count(*)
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


def later_period(name: str, keep: str = "true") -> tuple[int, float, float, dict[str, float]]:
    """The baskets tested, the hit rates of `recommend` and of the bestsellers, and its own summary."""
    lines, is_test = HELD_OUT[name]
    with duckdb.connect(config={"file_search_path": str(SHARED / "data")}) as con:
        con.execute(SPLIT.format(lines=lines, keep=keep, is_test=is_test))
        recommended = liftsql.recommend("shown", history="history", con=con)
        con.register("recommended", recommended[["basket", "item", "rank"]])
        return (*con.execute(HIT_RATES, {"top": TOP}).fetchall()[0], recommended.attrs)


def hits() -> None:
    print_header(["data", "test baskets", "hit rate", "bestsellers", "both, as the summary reports them"])
    for name in HELD_OUT:
        n_baskets, ours, plain, facts = later_period(name)
        reported = f"{facts['hit_rate']:.1%}, {facts['bestseller_hit_rate']:.1%}"
        print_row([name, n_baskets, f"{ours:.1%}", f"{plain:.1%}", reported])


if __name__ == "__main__":
    for part in sys.argv[1:] or ["speed", "hits"]:
        {"speed": speed, "hits": hits}[part]()
        print()
