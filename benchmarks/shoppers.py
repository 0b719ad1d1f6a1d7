"""Samples of the public data, shuffled until only a simpler explanation is left."""

import runpy
from functools import cache

import duckdb
import numpy as np
import pandas as pd

from benchmarks.workloads import SHARED

_JOURNEY = """
    SELECT DISTINCT basket_id AS basket, {item} AS item, household_id AS customer_id, store_id,
        transaction_timestamp::DATE AS date
    FROM 'journey.parquet' JOIN 'journey_products.parquet' USING (product_id)
    WHERE quantity > 0 AND {item} IS NOT NULL
"""
_ONLINE_RETAIL = """
    SELECT DISTINCT InvoiceNo AS basket, StockCode AS item, CustomerID AS customer_id,
        min(InvoiceDate::DATE) OVER (PARTITION BY InvoiceNo) AS date
    FROM 'online_retail.parquet' WHERE Quantity > 0
"""


@cache
def _read(query: str) -> pd.DataFrame:
    with duckdb.connect(config={"file_search_path": str(SHARED / "data")}) as con:
        return con.sql(f"{query} ORDER BY ALL").df()


def journey(item: str = "product_id") -> pd.DataFrame:
    """The Complete Journey's lines, with a column of its catalog as the item."""
    return _read(_JOURNEY.format(item=item))


def online_retail() -> pd.DataFrame:
    return _read(_ONLINE_RETAIL)


def sample(lines: pd.DataFrame, n_customers: int, seed: int) -> pd.DataFrame:
    """All the lines of some customers."""
    customers = lines["customer_id"].dropna().unique()
    return lines[lines["customer_id"].isin(np.random.default_rng(seed).permutation(customers)[:n_customers])]


def shuffled(lines: pd.DataFrame, within: list[str], seed: int) -> pd.DataFrame:
    """Items are traded within a group of baskets. Each basket keeps its size, and each item its count."""
    trade = runpy.run_path(str(SHARED / "shuffle.py"))["shuffled"]
    with_month = lines.assign(month=lines["date"].dt.to_period("M"))
    return trade(with_month, "basket", "item", within, seed).drop(columns="month")
