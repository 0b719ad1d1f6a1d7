# Written by docs/generate.py from the options. Don't edit it.
# mypy: disable-error-code="no-untyped-def, overload-overlap"
# fmt: off
from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, overload

from pandas import DataFrame

from liftsql.api import charts as charts
from liftsql.api import register as register
from liftsql.errors import LiftsqlError as LiftsqlError
from liftsql.errors import LimitError as LimitError

__version__: str

@overload
def discover(
    source=..., *, db=..., con=..., layout=..., filter=..., encoding=..., sheet=..., decimal_mark=...,
    date_order=..., exact_items=..., max_basket_size=..., basket=..., item=..., label=..., quantity=...,
    drop=..., catalog=..., catalog_key=..., no_guess=..., by=..., customer=..., value=..., family=...,
    min_support=..., min_count=..., max_length=..., min_confidence=..., min_lift=..., min_customers=...,
    exclude=..., antecedent=..., consequent=..., antecedent_in=..., consequent_in=..., alpha=...,
    adjust_for=..., substitutes=..., sort=..., top=..., shape=..., format=..., output=..., replace=...,
    output_table=..., sql: Literal[True], dialect=..., measures=..., max_results=..., memory_limit=...,
    threads=...,
) -> str: ...
@overload
def discover(
    source=..., *, db=..., con=..., layout=..., filter=..., encoding=..., sheet=..., decimal_mark=...,
    date_order=..., exact_items=..., max_basket_size=..., basket=..., item=..., label=..., quantity=...,
    drop=..., catalog=..., catalog_key=..., no_guess=..., by=..., customer=..., value=..., family=...,
    min_support=..., min_count=..., max_length=..., min_confidence=..., min_lift=..., min_customers=...,
    exclude=..., antecedent=..., consequent=..., antecedent_in=..., consequent_in=..., alpha=...,
    adjust_for=..., substitutes=..., sort=..., top=..., shape=..., format: Literal["table", "csv", "json"],
    output=..., replace=..., output_table=..., sql=..., dialect=..., measures=..., max_results=...,
    memory_limit=..., threads=...,
) -> str: ...
@overload
def discover(
    source: Any = None, *, db: str | PathLike[str] | None = None, con: Any = None,
    layout: Literal["long", "baskets", "onehot", "categorical"] | None = None,
    filter: str | Sequence[str] = (), encoding: str | None = None, sheet: str | None = None,
    decimal_mark: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None, exact_items: bool = False,
    max_basket_size: int | None = None, basket: str | Sequence[str] = (), item: str | None = None,
    label: str | Sequence[str] = (), quantity: str | None = None, drop: str | Sequence[str] = (),
    catalog: Any = None, catalog_key: str | None = None, no_guess: bool = False, by: str | Sequence[str] = (),
    customer: str | None = None, value: str | None = None, family: str | None = None,
    min_support: float | None = None, min_count: int | None = None, max_length: int | None = None,
    min_confidence: float = 0.0, min_lift: float | None = None, min_customers: int | None = None,
    exclude: Any = (), antecedent: Any = (), consequent: Any = (), antecedent_in: Any = (),
    consequent_in: Any = (), alpha: float = 0.05, adjust_for: str | None = None, substitutes: bool = False,
    sort: str | Sequence[str] = (), top: int | None = None,
    shape: Literal["lists", "flat", "mlxtend"] = "lists",
    format: Literal["table", "csv", "json"] | None = None, output: str | PathLike[str] | None = None,
    replace: bool = False, output_table: str | None = None, sql: bool = False,
    dialect: Literal["duckdb", "postgres", "spark", "clickhouse"] | None = None,
    measures: str | Sequence[str] = (), max_results: int = 50000000, memory_limit: str | None = None,
    threads: int | None = None,
) -> DataFrame:
    """Find the few rules worth acting on, with nothing to tune.

    Args:
        source: A file, a glob, a URL, a query, - for standard input, or with --db a table.
        db: A DuckDB file, postgresql://..., clickhouse://..., sc://... or spark://local.
        con: An open connection, a SQLAlchemy engine, an Ibis backend or a SparkSession.
        layout: How the source holds baskets; guessed by default.
        filter: Keep only the rows that meet this SQL condition. Repeatable.
        encoding: A text file's encoding; detected by default.
        sheet: The sheet of a workbook that has several, or * for all.
        decimal_mark: How to read 1,234 where the file doesn't show it.
        date_order: How to read 01/02/03 where the file doesn't show it.
        exact_items: Keep apart items that differ only in case, spaces or Unicode form.
        max_basket_size: Leave out baskets with more items than this.
        basket: The column that names the basket. Repeat for a composite key.
        item: The column that names the item.
        label: A column of item names to show beside the ids. Repeat to join several.
        quantity: Count an item only where its net quantity is positive.
        drop: A column of one-hot or categorical data that holds no items. Repeatable.
        catalog: A product table whose columns serve in --item, --label, --filter, --by and the like.
        catalog_key: The column that joins the catalog to the source.
        no_guess: Use only the columns that are named.
        by: Treat each value of a column apart; cut dates with COL:day, :week, :month, :quarter or :year. Repeatable.
        customer: The column that names the buyer; adds n_customers.
        value: A line's amount, as a column or in SQL; adds each rule's value.
        family: A product family, or similar-names: rules within one are left out (substitutes are kept).
        min_support: The least share of baskets; 0.01 by default.
        min_count: The least number of baskets.
        max_length: The most items in all; 3 in discover and 2 with --by by default.
        min_confidence: The least confidence.
        min_lift: The least lift; 1.2, adjusted, in discover.
        min_customers: The least number of customers.
        exclude: Leave this item out. Repeatable.
        antecedent: The antecedent holds this item. Repeatable.
        consequent: The consequent holds this item. Repeatable.
        antecedent_in: Only these in the antecedent: ITEM, COLUMN=* or CATALOG_COLUMN=VALUE. Repeatable.
        consequent_in: The same for the consequent. Repeatable.
        alpha: The accepted chance of any false finding.
        adjust_for: Adjust for a column such as the store, or for basket-size.
        substitutes: Find pairs that the same customers buy on different trips instead.
        sort: Order by these columns, best first; or add :asc or :desc.
        top: Keep the first rows only (of each segment).
        shape: Items as lists, as text for BI tools, or as mlxtend's frozensets.
        format: What to print; a table on a terminal and CSV in a pipe by default.
        output: Write a csv, json, parquet, xlsx or html file.
        replace: Replace an output that already exists.
        output_table: Write a table in the source's database.
        sql: Print the SQL instead of running it.
        dialect: The dialect for --sql.
        measures: The columns after the counts: names with commas, or all.
        max_results: Refuse a job with more results than this.
        memory_limit: Spill to disk past this much memory, such as 2GB.
        threads: How many cores to use; all by default.

    Returns:
        DataFrame; text with sql=True or format=

    Example:
        >>> liftsql.discover("orders.csv")
    """

@overload
def rules(
    source=..., *, db=..., con=..., layout=..., filter=..., encoding=..., sheet=..., decimal_mark=...,
    date_order=..., exact_items=..., max_basket_size=..., basket=..., item=..., label=..., quantity=...,
    drop=..., catalog=..., catalog_key=..., no_guess=..., by=..., customer=..., value=..., family=...,
    min_support=..., min_count=..., max_length=..., min_confidence=..., min_lift=..., min_customers=...,
    max_consequent=..., exclude=..., antecedent=..., consequent=..., antecedent_in=..., consequent_in=...,
    alpha=..., adjust_for=..., productive=..., recount=..., sort=..., top=..., shape=..., format=...,
    output=..., replace=..., output_table=..., sql: Literal[True], dialect=..., measures=..., max_results=...,
    memory_limit=..., threads=...,
) -> str: ...
@overload
def rules(
    source=..., *, db=..., con=..., layout=..., filter=..., encoding=..., sheet=..., decimal_mark=...,
    date_order=..., exact_items=..., max_basket_size=..., basket=..., item=..., label=..., quantity=...,
    drop=..., catalog=..., catalog_key=..., no_guess=..., by=..., customer=..., value=..., family=...,
    min_support=..., min_count=..., max_length=..., min_confidence=..., min_lift=..., min_customers=...,
    max_consequent=..., exclude=..., antecedent=..., consequent=..., antecedent_in=..., consequent_in=...,
    alpha=..., adjust_for=..., productive=..., recount=..., sort=..., top=..., shape=...,
    format: Literal["table", "csv", "json"], output=..., replace=..., output_table=..., sql=..., dialect=...,
    measures=..., max_results=..., memory_limit=..., threads=...,
) -> str: ...
@overload
def rules(
    source: Any = None, *, db: str | PathLike[str] | None = None, con: Any = None,
    layout: Literal["long", "baskets", "onehot", "categorical"] | None = None,
    filter: str | Sequence[str] = (), encoding: str | None = None, sheet: str | None = None,
    decimal_mark: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None, exact_items: bool = False,
    max_basket_size: int | None = None, basket: str | Sequence[str] = (), item: str | None = None,
    label: str | Sequence[str] = (), quantity: str | None = None, drop: str | Sequence[str] = (),
    catalog: Any = None, catalog_key: str | None = None, no_guess: bool = False, by: str | Sequence[str] = (),
    customer: str | None = None, value: str | None = None, family: str | None = None,
    min_support: float | None = None, min_count: int | None = None, max_length: int | None = None,
    min_confidence: float = 0.0, min_lift: float | None = None, min_customers: int | None = None,
    max_consequent: int | None = None, exclude: Any = (), antecedent: Any = (), consequent: Any = (),
    antecedent_in: Any = (), consequent_in: Any = (), alpha: float = 0.05, adjust_for: str | None = None,
    productive: bool = False, recount: Any = None, sort: str | Sequence[str] = (), top: int | None = None,
    shape: Literal["lists", "flat", "mlxtend"] = "lists",
    format: Literal["table", "csv", "json"] | None = None, output: str | PathLike[str] | None = None,
    replace: bool = False, output_table: str | None = None, sql: bool = False,
    dialect: Literal["duckdb", "postgres", "spark", "clickhouse"] | None = None,
    measures: str | Sequence[str] = (), max_results: int = 50000000, memory_limit: str | None = None,
    threads: int | None = None,
) -> DataFrame:
    """List every rule at or above the thresholds.

    Args:
        source: A file, a glob, a URL, a query, - for standard input, or with --db a table.
        db: A DuckDB file, postgresql://..., clickhouse://..., sc://... or spark://local.
        con: An open connection, a SQLAlchemy engine, an Ibis backend or a SparkSession.
        layout: How the source holds baskets; guessed by default.
        filter: Keep only the rows that meet this SQL condition. Repeatable.
        encoding: A text file's encoding; detected by default.
        sheet: The sheet of a workbook that has several, or * for all.
        decimal_mark: How to read 1,234 where the file doesn't show it.
        date_order: How to read 01/02/03 where the file doesn't show it.
        exact_items: Keep apart items that differ only in case, spaces or Unicode form.
        max_basket_size: Leave out baskets with more items than this.
        basket: The column that names the basket. Repeat for a composite key.
        item: The column that names the item.
        label: A column of item names to show beside the ids. Repeat to join several.
        quantity: Count an item only where its net quantity is positive.
        drop: A column of one-hot or categorical data that holds no items. Repeatable.
        catalog: A product table whose columns serve in --item, --label, --filter, --by and the like.
        catalog_key: The column that joins the catalog to the source.
        no_guess: Use only the columns that are named.
        by: Treat each value of a column apart; cut dates with COL:day, :week, :month, :quarter or :year. Repeatable.
        customer: The column that names the buyer; adds n_customers.
        value: A line's amount, as a column or in SQL; adds each rule's value.
        family: A product family, or similar-names: rules within one are left out (substitutes are kept).
        min_support: The least share of baskets; 0.01 by default.
        min_count: The least number of baskets.
        max_length: The most items in all; 3 in discover and 2 with --by by default.
        min_confidence: The least confidence.
        min_lift: The least lift; 1.2, adjusted, in discover.
        min_customers: The least number of customers.
        max_consequent: The most items in a consequent; 1 by default.
        exclude: Leave this item out. Repeatable.
        antecedent: The antecedent holds this item. Repeatable.
        consequent: The consequent holds this item. Repeatable.
        antecedent_in: Only these in the antecedent: ITEM, COLUMN=* or CATALOG_COLUMN=VALUE. Repeatable.
        consequent_in: The same for the consequent. Repeatable.
        alpha: The accepted chance of any false finding.
        adjust_for: Adjust for a column such as the store, or for basket-size.
        productive: Keep rules whose every antecedent item significantly raises the confidence.
        recount: Count these saved rules on this data instead of mining.
        sort: Order by these columns, best first; or add :asc or :desc.
        top: Keep the first rows only (of each segment).
        shape: Items as lists, as text for BI tools, or as mlxtend's frozensets.
        format: What to print; a table on a terminal and CSV in a pipe by default.
        output: Write a csv, json, parquet, xlsx or html file.
        replace: Replace an output that already exists.
        output_table: Write a table in the source's database.
        sql: Print the SQL instead of running it.
        dialect: The dialect for --sql.
        measures: The columns after the counts: names with commas, or all.
        max_results: Refuse a job with more results than this.
        memory_limit: Spill to disk past this much memory, such as 2GB.
        threads: How many cores to use; all by default.

    Returns:
        DataFrame; text with sql=True or format=

    Example:
        >>> liftsql.rules("orders.csv", min_support=0.01, min_confidence=0.5)
    """

@overload
def itemsets(
    source=..., *, db=..., con=..., layout=..., filter=..., encoding=..., sheet=..., decimal_mark=...,
    date_order=..., exact_items=..., max_basket_size=..., basket=..., item=..., label=..., quantity=...,
    drop=..., catalog=..., catalog_key=..., no_guess=..., by=..., min_support=..., min_count=...,
    max_length=..., exclude=..., sort=..., top=..., shape=..., format=..., output=..., replace=...,
    output_table=..., sql: Literal[True], dialect=..., kind=..., max_results=..., memory_limit=...,
    threads=...,
) -> str: ...
@overload
def itemsets(
    source=..., *, db=..., con=..., layout=..., filter=..., encoding=..., sheet=..., decimal_mark=...,
    date_order=..., exact_items=..., max_basket_size=..., basket=..., item=..., label=..., quantity=...,
    drop=..., catalog=..., catalog_key=..., no_guess=..., by=..., min_support=..., min_count=...,
    max_length=..., exclude=..., sort=..., top=..., shape=..., format: Literal["table", "csv", "json"],
    output=..., replace=..., output_table=..., sql=..., dialect=..., kind=..., max_results=...,
    memory_limit=..., threads=...,
) -> str: ...
@overload
def itemsets(
    source: Any = None, *, db: str | PathLike[str] | None = None, con: Any = None,
    layout: Literal["long", "baskets", "onehot", "categorical"] | None = None,
    filter: str | Sequence[str] = (), encoding: str | None = None, sheet: str | None = None,
    decimal_mark: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None, exact_items: bool = False,
    max_basket_size: int | None = None, basket: str | Sequence[str] = (), item: str | None = None,
    label: str | Sequence[str] = (), quantity: str | None = None, drop: str | Sequence[str] = (),
    catalog: Any = None, catalog_key: str | None = None, no_guess: bool = False, by: str | Sequence[str] = (),
    min_support: float | None = None, min_count: int | None = None, max_length: int | None = None,
    exclude: Any = (), sort: str | Sequence[str] = (), top: int | None = None,
    shape: Literal["lists", "flat", "mlxtend"] = "lists",
    format: Literal["table", "csv", "json"] | None = None, output: str | PathLike[str] | None = None,
    replace: bool = False, output_table: str | None = None, sql: bool = False,
    dialect: Literal["duckdb", "postgres", "spark", "clickhouse"] | None = None,
    kind: Literal["all", "closed", "maximal"] = "all", max_results: int = 50000000,
    memory_limit: str | None = None, threads: int | None = None,
) -> DataFrame:
    """List the frequent itemsets.

    Args:
        source: A file, a glob, a URL, a query, - for standard input, or with --db a table.
        db: A DuckDB file, postgresql://..., clickhouse://..., sc://... or spark://local.
        con: An open connection, a SQLAlchemy engine, an Ibis backend or a SparkSession.
        layout: How the source holds baskets; guessed by default.
        filter: Keep only the rows that meet this SQL condition. Repeatable.
        encoding: A text file's encoding; detected by default.
        sheet: The sheet of a workbook that has several, or * for all.
        decimal_mark: How to read 1,234 where the file doesn't show it.
        date_order: How to read 01/02/03 where the file doesn't show it.
        exact_items: Keep apart items that differ only in case, spaces or Unicode form.
        max_basket_size: Leave out baskets with more items than this.
        basket: The column that names the basket. Repeat for a composite key.
        item: The column that names the item.
        label: A column of item names to show beside the ids. Repeat to join several.
        quantity: Count an item only where its net quantity is positive.
        drop: A column of one-hot or categorical data that holds no items. Repeatable.
        catalog: A product table whose columns serve in --item, --label, --filter, --by and the like.
        catalog_key: The column that joins the catalog to the source.
        no_guess: Use only the columns that are named.
        by: Treat each value of a column apart; cut dates with COL:day, :week, :month, :quarter or :year. Repeatable.
        min_support: The least share of baskets; 0.01 by default.
        min_count: The least number of baskets.
        max_length: The most items in all; 3 in discover and 2 with --by by default.
        exclude: Leave this item out. Repeatable.
        sort: Order by these columns, best first; or add :asc or :desc.
        top: Keep the first rows only (of each segment).
        shape: Items as lists, as text for BI tools, or as mlxtend's frozensets.
        format: What to print; a table on a terminal and CSV in a pipe by default.
        output: Write a csv, json, parquet, xlsx or html file.
        replace: Replace an output that already exists.
        output_table: Write a table in the source's database.
        sql: Print the SQL instead of running it.
        dialect: The dialect for --sql.
        kind: Which frequent itemsets.
        max_results: Refuse a job with more results than this.
        memory_limit: Spill to disk past this much memory, such as 2GB.
        threads: How many cores to use; all by default.

    Returns:
        DataFrame; text with sql=True or format=

    Example:
        >>> liftsql.itemsets("orders.csv", min_count=50, kind="closed")
    """

@overload
def explain(
    source=..., *, db=..., con=..., layout=..., filter=..., encoding=..., sheet=..., decimal_mark=...,
    date_order=..., exact_items=..., max_basket_size=..., counts=..., crosstab=..., basket=..., item=...,
    label=..., quantity=..., drop=..., catalog=..., catalog_key=..., no_guess=..., by=..., customer=...,
    antecedent=..., consequent=..., alpha=..., adjust_for=..., measures=..., format=..., output=...,
    replace=..., output_table=..., sql: Literal[True], dialect=..., max_results=..., memory_limit=...,
    threads=...,
) -> str: ...
@overload
def explain(
    source=..., *, db=..., con=..., layout=..., filter=..., encoding=..., sheet=..., decimal_mark=...,
    date_order=..., exact_items=..., max_basket_size=..., counts=..., crosstab=..., basket=..., item=...,
    label=..., quantity=..., drop=..., catalog=..., catalog_key=..., no_guess=..., by=..., customer=...,
    antecedent=..., consequent=..., alpha=..., adjust_for=..., measures=...,
    format: Literal["table", "csv", "json"], output=..., replace=..., output_table=..., sql=..., dialect=...,
    max_results=..., memory_limit=..., threads=...,
) -> str: ...
@overload
def explain(
    source: Any = None, *, db: str | PathLike[str] | None = None, con: Any = None,
    layout: Literal["long", "baskets", "onehot", "categorical"] | None = None,
    filter: str | Sequence[str] = (), encoding: str | None = None, sheet: str | None = None,
    decimal_mark: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None, exact_items: bool = False,
    max_basket_size: int | None = None, counts: Sequence[int] = (), crosstab: Any = None,
    basket: str | Sequence[str] = (), item: str | None = None, label: str | Sequence[str] = (),
    quantity: str | None = None, drop: str | Sequence[str] = (), catalog: Any = None,
    catalog_key: str | None = None, no_guess: bool = False, by: str | Sequence[str] = (),
    customer: str | None = None, antecedent: Any = (), consequent: Any = (), alpha: float = 0.05,
    adjust_for: str | None = None, measures: str | Sequence[str] = (),
    format: Literal["table", "csv", "json"] | None = None, output: str | PathLike[str] | None = None,
    replace: bool = False, output_table: str | None = None, sql: bool = False,
    dialect: Literal["duckdb", "postgres", "spark", "clickhouse"] | None = None, max_results: int = 50000000,
    memory_limit: str | None = None, threads: int | None = None,
) -> dict[str, Any]:
    """Say whether one rule is real.

    Args:
        source: A file, a glob, a URL, a query, - for standard input, or with --db a table.
        db: A DuckDB file, postgresql://..., clickhouse://..., sc://... or spark://local.
        con: An open connection, a SQLAlchemy engine, an Ibis backend or a SparkSession.
        layout: How the source holds baskets; guessed by default.
        filter: Keep only the rows that meet this SQL condition. Repeatable.
        encoding: A text file's encoding; detected by default.
        sheet: The sheet of a workbook that has several, or * for all.
        decimal_mark: How to read 1,234 where the file doesn't show it.
        date_order: How to read 01/02/03 where the file doesn't show it.
        exact_items: Keep apart items that differ only in case, spaces or Unicode form.
        max_basket_size: Leave out baskets with more items than this.
        counts: Explain four counts instead: baskets with both sides, the antecedent, the consequent, and all.
        crosstab: Test a labelled table of counts for independence instead.
        basket: The column that names the basket. Repeat for a composite key.
        item: The column that names the item.
        label: A column of item names to show beside the ids. Repeat to join several.
        quantity: Count an item only where its net quantity is positive.
        drop: A column of one-hot or categorical data that holds no items. Repeatable.
        catalog: A product table whose columns serve in --item, --label, --filter, --by and the like.
        catalog_key: The column that joins the catalog to the source.
        no_guess: Use only the columns that are named.
        by: Show the rule in each value of a column, and test whether it differs. Repeatable.
        customer: The column that names the buyer, to rule out one buyer's habit.
        antecedent: An item on the rule's left side. Repeatable.
        consequent: An item on the rule's right side. Repeatable.
        alpha: The accepted chance of any false finding.
        adjust_for: Adjust for a column such as the store, or for basket-size.
        measures: The columns after the counts: names with commas, or all.
        format: What to print; a table on a terminal and CSV in a pipe by default.
        output: Write a csv, json, parquet, xlsx or html file.
        replace: Replace an output that already exists.
        output_table: Write a table in the source's database.
        sql: Print the SQL instead of running it.
        dialect: The dialect for --sql.
        max_results: Refuse a job with more results than this.
        memory_limit: Spill to disk past this much memory, such as 2GB.
        threads: How many cores to use; all by default.

    Returns:
        dict[str, Any]; text with sql=True or format=

    Example:
        >>> liftsql.explain("orders.csv", antecedent="bread", consequent="butter")
    """

@overload
def compare(
    source=..., *, db=..., con=..., layout=..., filter=..., encoding=..., sheet=..., decimal_mark=...,
    date_order=..., exact_items=..., max_basket_size=..., basket=..., item=..., label=..., quantity=...,
    drop=..., catalog=..., catalog_key=..., no_guess=..., by=..., before=..., after=..., customer=...,
    min_support=..., min_count=..., max_length=..., min_confidence=..., min_lift=..., max_consequent=...,
    exclude=..., antecedent=..., consequent=..., antecedent_in=..., consequent_in=..., alpha=..., sort=...,
    top=..., shape=..., format=..., output=..., replace=..., output_table=..., sql: Literal[True],
    dialect=..., max_results=..., memory_limit=..., threads=...,
) -> str: ...
@overload
def compare(
    source=..., *, db=..., con=..., layout=..., filter=..., encoding=..., sheet=..., decimal_mark=...,
    date_order=..., exact_items=..., max_basket_size=..., basket=..., item=..., label=..., quantity=...,
    drop=..., catalog=..., catalog_key=..., no_guess=..., by=..., before=..., after=..., customer=...,
    min_support=..., min_count=..., max_length=..., min_confidence=..., min_lift=..., max_consequent=...,
    exclude=..., antecedent=..., consequent=..., antecedent_in=..., consequent_in=..., alpha=..., sort=...,
    top=..., shape=..., format: Literal["table", "csv", "json"], output=..., replace=..., output_table=...,
    sql=..., dialect=..., max_results=..., memory_limit=..., threads=...,
) -> str: ...
@overload
def compare(
    source: Any = None, *, db: str | PathLike[str] | None = None, con: Any = None,
    layout: Literal["long", "baskets", "onehot", "categorical"] | None = None,
    filter: str | Sequence[str] = (), encoding: str | None = None, sheet: str | None = None,
    decimal_mark: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None, exact_items: bool = False,
    max_basket_size: int | None = None, basket: str | Sequence[str] = (), item: str | None = None,
    label: str | Sequence[str] = (), quantity: str | None = None, drop: str | Sequence[str] = (),
    catalog: Any = None, catalog_key: str | None = None, no_guess: bool = False, by: str | None = None,
    before: Any = None, after: Any = None, customer: str | None = None, min_support: float | None = None,
    min_count: int | None = None, max_length: int | None = None, min_confidence: float = 0.0,
    min_lift: float | None = None, max_consequent: int | None = None, exclude: Any = (), antecedent: Any = (),
    consequent: Any = (), antecedent_in: Any = (), consequent_in: Any = (), alpha: float = 0.05,
    sort: str | Sequence[str] = (), top: int | None = None,
    shape: Literal["lists", "flat", "mlxtend"] = "lists",
    format: Literal["table", "csv", "json"] | None = None, output: str | PathLike[str] | None = None,
    replace: bool = False, output_table: str | None = None, sql: bool = False,
    dialect: Literal["duckdb", "postgres", "spark", "clickhouse"] | None = None, max_results: int = 50000000,
    memory_limit: str | None = None, threads: int | None = None,
) -> DataFrame:
    """Find the rules that changed between two periods or places.

    Args:
        source: A file, a glob, a URL, a query, - for standard input, or with --db a table.
        db: A DuckDB file, postgresql://..., clickhouse://..., sc://... or spark://local.
        con: An open connection, a SQLAlchemy engine, an Ibis backend or a SparkSession.
        layout: How the source holds baskets; guessed by default.
        filter: Keep only the rows that meet this SQL condition. Repeatable.
        encoding: A text file's encoding; detected by default.
        sheet: The sheet of a workbook that has several, or * for all.
        decimal_mark: How to read 1,234 where the file doesn't show it.
        date_order: How to read 01/02/03 where the file doesn't show it.
        exact_items: Keep apart items that differ only in case, spaces or Unicode form.
        max_basket_size: Leave out baskets with more items than this.
        basket: The column that names the basket. Repeat for a composite key.
        item: The column that names the item.
        label: A column of item names to show beside the ids. Repeat to join several.
        quantity: Count an item only where its net quantity is positive.
        drop: A column of one-hot or categorical data that holds no items. Repeatable.
        catalog: A product table whose columns serve in --item, --label, --filter, --by and the like.
        catalog_key: The column that joins the catalog to the source.
        no_guess: Use only the columns that are named.
        by: The column that tells the two sides apart; cut dates with COL:month, :week and the like.
        before: The value of --by to compare from.
        after: The value of --by to compare to.
        customer: The column that names the buyer; recognised by default.
        min_support: The least share of baskets; 0.01 by default.
        min_count: The least number of baskets.
        max_length: The most items in all; 3 in discover and 2 with --by by default.
        min_confidence: The least confidence.
        min_lift: The least lift; 1.2, adjusted, in discover.
        max_consequent: The most items in a consequent; 1 by default.
        exclude: Leave this item out. Repeatable.
        antecedent: The antecedent holds this item. Repeatable.
        consequent: The consequent holds this item. Repeatable.
        antecedent_in: Only these in the antecedent: ITEM, COLUMN=* or CATALOG_COLUMN=VALUE. Repeatable.
        consequent_in: The same for the consequent. Repeatable.
        alpha: The accepted chance of any false finding.
        sort: Order by these columns, best first; or add :asc or :desc.
        top: Keep the first rows only (of each segment).
        shape: Items as lists, as text for BI tools, or as mlxtend's frozensets.
        format: What to print; a table on a terminal and CSV in a pipe by default.
        output: Write a csv, json, parquet, xlsx or html file.
        replace: Replace an output that already exists.
        output_table: Write a table in the source's database.
        sql: Print the SQL instead of running it.
        dialect: The dialect for --sql.
        max_results: Refuse a job with more results than this.
        memory_limit: Spill to disk past this much memory, such as 2GB.
        threads: How many cores to use; all by default.

    Returns:
        DataFrame; text with sql=True or format=

    Example:
        >>> liftsql.compare("orders.csv", by="store", before="North", after="South")
    """

@overload
def recommend(
    source=..., *, db=..., con=..., layout=..., filter=..., encoding=..., sheet=..., decimal_mark=...,
    date_order=..., exact_items=..., max_basket_size=..., rules=..., history=..., holding=..., basket=...,
    item=..., label=..., quantity=..., drop=..., catalog=..., catalog_key=..., no_guess=..., by=...,
    customer=..., min_confidence=..., min_lift=..., exclude=..., format=..., output=..., replace=...,
    output_table=..., sql: Literal[True], dialect=..., top=..., sort=..., measures=..., max_results=...,
    memory_limit=..., threads=...,
) -> str: ...
@overload
def recommend(
    source=..., *, db=..., con=..., layout=..., filter=..., encoding=..., sheet=..., decimal_mark=...,
    date_order=..., exact_items=..., max_basket_size=..., rules=..., history=..., holding=..., basket=...,
    item=..., label=..., quantity=..., drop=..., catalog=..., catalog_key=..., no_guess=..., by=...,
    customer=..., min_confidence=..., min_lift=..., exclude=..., format: Literal["table", "csv", "json"],
    output=..., replace=..., output_table=..., sql=..., dialect=..., top=..., sort=..., measures=...,
    max_results=..., memory_limit=..., threads=...,
) -> str: ...
@overload
def recommend(
    source: Any = None, *, db: str | PathLike[str] | None = None, con: Any = None,
    layout: Literal["long", "baskets", "onehot", "categorical"] | None = None,
    filter: str | Sequence[str] = (), encoding: str | None = None, sheet: str | None = None,
    decimal_mark: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None, exact_items: bool = False,
    max_basket_size: int | None = None, rules: Any = None, history: Any = None, holding: Any = (),
    basket: str | Sequence[str] = (), item: str | None = None, label: str | Sequence[str] = (),
    quantity: str | None = None, drop: str | Sequence[str] = (), catalog: Any = None,
    catalog_key: str | None = None, no_guess: bool = False, by: str | Sequence[str] = (),
    customer: str | None = None, min_confidence: float = 0.0, min_lift: float | None = None,
    exclude: Any = (), format: Literal["table", "csv", "json"] | None = None,
    output: str | PathLike[str] | None = None, replace: bool = False, output_table: str | None = None,
    sql: bool = False, dialect: Literal["duckdb", "postgres", "spark", "clickhouse"] | None = None,
    top: int = 5, sort: str | Sequence[str] = (), measures: str | Sequence[str] = (),
    max_results: int = 50000000, memory_limit: str | None = None, threads: int | None = None,
) -> DataFrame:
    """Suggest items for each basket, from past baskets or saved rules.

    Args:
        source: A file, a glob, a URL, a query, - for standard input, or with --db a table.
        db: A DuckDB file, postgresql://..., clickhouse://..., sc://... or spark://local.
        con: An open connection, a SQLAlchemy engine, an Ibis backend or a SparkSession.
        layout: How the source holds baskets; guessed by default.
        filter: Keep only the rows that meet this SQL condition. Repeatable.
        encoding: A text file's encoding; detected by default.
        sheet: The sheet of a workbook that has several, or * for all.
        decimal_mark: How to read 1,234 where the file doesn't show it.
        date_order: How to read 01/02/03 where the file doesn't show it.
        exact_items: Keep apart items that differ only in case, spaces or Unicode form.
        max_basket_size: Leave out baskets with more items than this.
        rules: A saved result of rules or discover: a file, or with --db a table.
        history: Past transactions to learn from; by default the source itself.
        holding: Serve just one basket, which has this item. Repeatable.
        basket: The column that names the basket. Repeat for a composite key.
        item: The column that names the item.
        label: A column of item names to show beside the ids. Repeat to join several.
        quantity: Count an item only where its net quantity is positive.
        drop: A column of one-hot or categorical data that holds no items. Repeatable.
        catalog: A product table whose columns serve in --item, --label, --filter, --by and the like.
        catalog_key: The column that joins the catalog to the source.
        no_guess: Use only the columns that are named.
        by: For rules saved with --by: the source's columns, if they differ.
        customer: The column that names the buyer; recognised by default.
        min_confidence: The least confidence.
        min_lift: The least lift; 1.2, adjusted, in discover.
        exclude: Never recommend this item. Repeatable.
        format: What to print; a table on a terminal and CSV in a pipe by default.
        output: Write a csv, json, parquet, xlsx or html file.
        replace: Replace an output that already exists.
        output_table: Write a table in the source's database.
        sql: Print the SQL instead of running it.
        dialect: The dialect for --sql.
        top: The most items for each basket.
        sort: Rank saved rules by these measures; confidence by default.
        measures: A saved rule's measures to show; confidence and lift by default.
        max_results: Refuse a job with more results than this.
        memory_limit: Spill to disk past this much memory, such as 2GB.
        threads: How many cores to use; all by default.

    Returns:
        DataFrame; text with sql=True or format=

    Example:
        >>> liftsql.recommend(history="orders.csv", holding=["bread"])
    """

def track(
    source: Any = None, *, db: str | PathLike[str] | None = None, con: Any = None,
    layout: Literal["long", "baskets", "onehot", "categorical"] | None = None,
    filter: str | Sequence[str] = (), encoding: str | None = None, sheet: str | None = None,
    decimal_mark: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None, exact_items: bool = False,
    max_basket_size: int | None = None, since: Any = None, basket: str | Sequence[str] = (),
    item: str | None = None, label: str | Sequence[str] = (), quantity: str | None = None,
    drop: str | Sequence[str] = (), catalog: Any = None, catalog_key: str | None = None,
    no_guess: bool = False, by: str | Sequence[str] = (), min_support: float | None = None,
    min_count: int | None = None, max_length: int = 2, output_table: str | None = None,
    max_results: int = 50000000, memory_limit: str | None = None, threads: int | None = None,
) -> DataFrame:
    """Keep counts that give exact rules under any filter, and refresh them.

    Args:
        source: A file, a glob, a URL, a query, - for standard input, or with --db a table.
        db: A DuckDB file, postgresql://..., clickhouse://..., sc://... or spark://local.
        con: An open connection, a SQLAlchemy engine, an Ibis backend or a SparkSession.
        layout: How the source holds baskets; guessed by default.
        filter: Keep only the rows that meet this SQL condition. Repeatable.
        encoding: A text file's encoding; detected by default.
        sheet: The sheet of a workbook that has several, or * for all.
        decimal_mark: How to read 1,234 where the file doesn't show it.
        date_order: How to read 01/02/03 where the file doesn't show it.
        exact_items: Keep apart items that differ only in case, spaces or Unicode form.
        max_basket_size: Leave out baskets with more items than this.
        since: Take the cells before this date as they are.
        basket: The column that names the basket. Repeat for a composite key.
        item: The column that names the item.
        label: A column of item names to show beside the ids. Repeat to join several.
        quantity: Count an item only where its net quantity is positive.
        drop: A column of one-hot or categorical data that holds no items. Repeatable.
        catalog: A product table whose columns serve in --item, --label, --filter, --by and the like.
        catalog_key: The column that joins the catalog to the source.
        no_guess: Use only the columns that are named.
        by: A column to filter by later; cut dates with COL:day, :week, :month, :quarter or :year. Repeatable.
        min_support: The least share of all baskets; 0.01 by default.
        min_count: The least number of baskets in all.
        max_length: The most items in an itemset.
        output_table: The name of the tables, in the source's database.
        max_results: Refuse a job with more results than this.
        memory_limit: Spill to disk past this much memory, such as 2GB.
        threads: How many cores to use; all by default.

    Returns:
        DataFrame

    Example:
        >>> liftsql.track("orders.csv", db="shop.duckdb", by="store", output_table="sales")
    """

@overload
def audit(
    source=..., *, db=..., con=..., layout=..., filter=..., encoding=..., sheet=..., decimal_mark=...,
    date_order=..., exact_items=..., max_basket_size=..., basket=..., item=..., label=..., quantity=...,
    drop=..., catalog=..., catalog_key=..., no_guess=..., format: Literal["table", "csv", "json"], output=...,
    replace=..., max_results=..., memory_limit=..., threads=...,
) -> str: ...
@overload
def audit(
    source: Any = None, *, db: str | PathLike[str] | None = None, con: Any = None,
    layout: Literal["long", "baskets", "onehot", "categorical"] | None = None,
    filter: str | Sequence[str] = (), encoding: str | None = None, sheet: str | None = None,
    decimal_mark: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None, exact_items: bool = False,
    max_basket_size: int | None = None, basket: str | Sequence[str] = (), item: str | None = None,
    label: str | Sequence[str] = (), quantity: str | None = None, drop: str | Sequence[str] = (),
    catalog: Any = None, catalog_key: str | None = None, no_guess: bool = False,
    format: Literal["table", "csv", "json"] | None = None, output: str | PathLike[str] | None = None,
    replace: bool = False, max_results: int = 50000000, memory_limit: str | None = None,
    threads: int | None = None,
) -> DataFrame:
    """Show what is in the data, and what would distort the rules.

    Args:
        source: A file, a glob, a URL, a query, - for standard input, or with --db a table.
        db: A DuckDB file, postgresql://..., clickhouse://..., sc://... or spark://local.
        con: An open connection, a SQLAlchemy engine, an Ibis backend or a SparkSession.
        layout: How the source holds baskets; guessed by default.
        filter: Keep only the rows that meet this SQL condition. Repeatable.
        encoding: A text file's encoding; detected by default.
        sheet: The sheet of a workbook that has several, or * for all.
        decimal_mark: How to read 1,234 where the file doesn't show it.
        date_order: How to read 01/02/03 where the file doesn't show it.
        exact_items: Keep apart items that differ only in case, spaces or Unicode form.
        max_basket_size: Leave out baskets with more items than this.
        basket: The column that names the basket. Repeat for a composite key.
        item: The column that names the item.
        label: A column of item names to show beside the ids. Repeat to join several.
        quantity: Count an item only where its net quantity is positive.
        drop: A column of one-hot or categorical data that holds no items. Repeatable.
        catalog: A product table whose columns serve in --item, --label, --filter, --by and the like.
        catalog_key: The column that joins the catalog to the source.
        no_guess: Use only the columns that are named.
        format: What to print; a table on a terminal and CSV in a pipe by default.
        output: Write a csv, json, parquet, xlsx or html file.
        replace: Replace an output that already exists.
        max_results: Refuse a job with more results than this.
        memory_limit: Spill to disk past this much memory, such as 2GB.
        threads: How many cores to use; all by default.

    Returns:
        DataFrame; text with format=

    Example:
        >>> liftsql.audit("orders.csv")
    """

@overload
def measures(
    *, format: Literal["table", "csv", "json"], output=..., replace=...,
) -> str: ...
@overload
def measures(
    *, format: Literal["table", "csv", "json"] | None = None, output: str | PathLike[str] | None = None,
    replace: bool = False,
) -> DataFrame:
    """List the measures with their definitions.

    Args:
        format: What to print; a table on a terminal and CSV in a pipe by default.
        output: Write a csv, json, parquet, xlsx or html file.
        replace: Replace an output that already exists.

    Returns:
        DataFrame; text with format=

    Example:
        >>> liftsql.measures()
    """

@overload
def install(
    db=..., *, con=..., dbt=..., sql: Literal[True], dialect=..., uninstall=...,
) -> str: ...
@overload
def install(
    db: str | PathLike[str] | None = None, *, con: Any = None, dbt: str | PathLike[str] | None = None,
    sql: bool = False, dialect: Literal["duckdb", "postgres"] | None = None, uninstall: bool = False,
) -> None:
    """Store the SQL macros in DuckDB, PostgreSQL or a dbt project.

    Args:
        db: A DuckDB file or postgresql://... to store the macros in.
        con: Instead, an open connection to one of them.
        dbt: Write Jinja macros into this dbt project instead.
        sql: Print the script instead, for the DuckDB CLI or psql.
        dialect: The dialect for --sql.
        uninstall: Remove the macros.

    Returns:
        None; text with sql=True

    Example:
        >>> liftsql.install("shop.duckdb")
    """
