"""How the files of v1/ were made: run in that folder with the code of commit 8de5c6d. Never run it again."""

import lzma
from pathlib import Path

import duckdb

import liftsql

BASKETS = [["bread", "butter"]] * 4 + [
    ["bread", "butter", "jam, red"],
    ["bread"],
    ["tea", "jam, red"],
    ["tea"],
]
COLUMNS = {"basket": "basket", "item": "item"}

if __name__ == "__main__":
    with duckdb.connect() as con:
        con.execute("ATTACH 'shop.duckdb' (BLOCK_SIZE 16384); USE shop")
        con.execute("CREATE TABLE orders (basket INTEGER, item VARCHAR)")
        rows = [(basket, item) for basket, items in enumerate(BASKETS) for item in items]
        con.executemany("INSERT INTO orders VALUES (?, ?)", rows)
        options = {"con": con, **COLUMNS, "max_length": 2}
        for shape in ("lists", "flat", "mlxtend"):
            for suffix in ("csv", "tsv", "json", "jsonl", "parquet", "xlsx"):
                liftsql.rules("orders", **options, shape=shape, output=f"{shape}.{suffix}")
            liftsql.rules("orders", **options, shape=shape, output_table=f"bi.{shape}")
        liftsql.itemsets("orders", **options, shape="flat", output_table="bi.sets")
    liftsql.install("shop.duckdb")
    with duckdb.connect("shop.duckdb") as con:
        con.execute(
            "CREATE VIEW live_rules AS"
            " FROM liftsql.rules('orders', basket := 'basket', item := 'item', max_length := 2)"
        )
    Path("shop.duckdb.xz").write_bytes(lzma.compress(Path("shop.duckdb").read_bytes()))
    Path("shop.duckdb").unlink()
