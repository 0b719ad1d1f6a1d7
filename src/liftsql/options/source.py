"""The options that say where the transactions are and how to read them."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from os import PathLike
from typing import Annotated, Any, Literal

from liftsql.errors import LiftsqlError
from liftsql.options.option import Option, Request

Path = str | PathLike[str]
Layout = Literal["long", "baskets", "onehot", "categorical"]


@dataclass(frozen=True)
class SourceOptions(Request):
    source: Annotated[
        Any,
        Option(
            "Source", "object", "A file, a glob, a URL, a query, - for standard input, or with --db a table."
        ),
    ] = None
    _: KW_ONLY
    db: Annotated[
        Path | None,
        Option(
            "Source",
            "path",
            "A DuckDB file, postgresql://..., clickhouse://..., sc://... or spark://local.",
            "DB",
            in_sql=False,
        ),
    ] = None
    con: Annotated[
        Any,
        Option(
            "Source",
            "object",
            "An open connection, a SQLAlchemy engine, an Ibis backend or a SparkSession.",
            in_sql=False,
        ),
    ] = None
    layout: Annotated[
        Layout | None,
        Option(
            "Source",
            "text",
            "How the source holds baskets; guessed by default.",
            choices=("long", "baskets", "onehot", "categorical"),
            in_sql=False,
        ),
    ] = None
    filter: Annotated[
        str | Sequence[str],
        Option("Source", "texts", "Keep only the rows that meet this SQL condition. Repeatable.", "SQL"),
    ] = ()
    encoding: Annotated[
        str | None,
        Option("Source", "text", "A text file's encoding; detected by default.", "NAME", in_sql=False),
    ] = None
    sheet: Annotated[
        str | None,
        Option(
            "Source", "text", "The sheet of a workbook that has several, or * for all.", "NAME", in_sql=False
        ),
    ] = None
    decimal_mark: Annotated[
        Literal["point", "comma"] | None,
        Option(
            "Source",
            "text",
            "How to read 1,234 where the file doesn't show it.",
            choices=("point", "comma"),
            in_sql=False,
        ),
    ] = None
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None,
        Option(
            "Source",
            "text",
            "How to read 01/02/03 where the file doesn't show it.",
            choices=("dmy", "mdy", "ymd"),
            in_sql=False,
        ),
    ] = None
    exact_items: Annotated[
        bool,
        Option(
            "Source",
            "flag",
            "Keep apart items that differ only in case, spaces or Unicode form.",
            in_sql=False,
        ),
    ] = False
    max_basket_size: Annotated[
        int | None, Option("Source", "integer", "Leave out baskets with more items than this.", "N", low=1)
    ] = None
    basket: Annotated[
        str | Sequence[str],
        Option("Columns", "texts", "The column that names the basket. Repeat for a composite key.", "COL"),
    ] = ()
    item: Annotated[str | None, Option("Columns", "text", "The column that names the item.", "COL")] = None
    label: Annotated[
        str | Sequence[str],
        Option(
            "Columns",
            "texts",
            "A column of item names to show beside the ids. Repeat to join several.",
            "COL",
        ),
    ] = ()
    quantity: Annotated[
        str | None,
        Option("Columns", "text", "Count an item only where its net quantity is positive.", "COL"),
    ] = None
    drop: Annotated[
        str | Sequence[str],
        Option(
            "Columns",
            "texts",
            "A column of one-hot or categorical data that holds no items. Repeatable.",
            "COL",
            in_sql=False,
        ),
    ] = ()
    catalog: Annotated[
        Any,
        Option(
            "Columns",
            "path",
            "A product table whose columns serve in --item, --label, --filter, --by and the like.",
            "SOURCE",
            in_sql=False,
        ),
    ] = None
    catalog_key: Annotated[
        str | None,
        Option("Columns", "text", "The column that joins the catalog to the source.", "COL", in_sql=False),
    ] = None
    no_guess: Annotated[bool, Option("Columns", "flag", "Use only the columns that are named.")] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.db is not None and self.con is not None:
            raise LiftsqlError("Give either db= or con=, not both.")


@dataclass(frozen=True, kw_only=True)
class ResourceOptions(Request):
    max_results: Annotated[
        int, Option("Resources", "integer", "Refuse a job with more results than this.", "N", low=1)
    ] = 50_000_000
    memory_limit: Annotated[
        str | None,
        Option(
            "Resources", "text", "Spill to disk past this much memory, such as 2GB.", "SIZE", in_sql=False
        ),
    ] = None
    threads: Annotated[
        int | None,
        Option("Resources", "integer", "How many cores to use; all by default.", "N", low=1, in_sql=False),
    ] = None
