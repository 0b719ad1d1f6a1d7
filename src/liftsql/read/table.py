"""What is asked of a reader, and the table that it gives back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import duckdb

from liftsql.engines.duckdb.engine import DuckDBEngine
from liftsql.errors import LiftsqlError
from liftsql.errors import first_line as first_line
from liftsql.job import Job
from liftsql.query.sql import Relation, Sql, bind


@dataclass(frozen=True)
class Reading:
    """What the user has said about a file."""

    encoding: str | None = None
    # The encoding of a companion file, which this one shares unless it is UTF-8.
    companion_encoding: str | None = None
    sheet: str | None = None
    layout: str | None = None
    # Columns that the user named. The row that holds them is the header.
    names: tuple[str, ...] = ()
    # Transactions may come without a header, or a basket to a line; other tables never do.
    transactions: bool = False
    guess: bool = True
    # Whether nothing but baskets and items will be read.
    items_only: bool = False


@dataclass(frozen=True)
class Table:
    step: Relation
    # Name -> the engine's type. Empty when SQL is printed without connecting.
    columns: Mapping[str, str]
    # A text file or a spreadsheet, where spellings may vary.
    typed_by_people: bool = False
    # The columns that another table of that kind has lent it.
    typed_columns: tuple[str, ...] = ()
    # What messages call it.
    name: str = "the source"
    # Costly to scan, or not certain to give the same rows twice: worth storing once.
    slow: bool = False
    # The layout, where reading has already shown it.
    layout: str | None = None
    # The columns that say which row this is: a frame's named index.
    row_key: tuple[str, ...] = ()
    # The original header of each column that had to be renamed; None where it had none.
    headers: Mapping[str, object] = field(default_factory=dict)
    # A frame's zoned timestamps are read on their own clock, which repeats an hour each autumn. For each such
    # column, this is a further column of the step that still tells those times apart.
    instants: Mapping[str, str] = field(default_factory=dict)
    # "point" or "comma", where the file shows how it writes numbers.
    decimal_mark: str | None = None
    # Known to have no blank or padded cell, so nothing needs trimming.
    unpadded: bool = False
    # Whether an id such as 5.3E+12 may stand anywhere, and not only show in the first rows.
    may_be_rounded: bool = False
    # The column that names each row's file or sheet, where there are several.
    part: str | None = None
    # The same rows with integer columns, where that loses nothing.
    integers: "Table | None" = None


def basket_lists(rows: Relation, name: str, lead: str | None) -> Table:
    """Lines of a file, each a list of `items`. With a `lead`, their first cell becomes that column."""
    table = Table(rows, {"items": "VARCHAR[]"}, typed_by_people=True, name=name, slow=True, layout="baskets")
    if not lead:
        return table
    step = Relation("baskets", bind(f"SELECT items[1] AS {lead}, items[2:] AS items FROM $rows", rows=rows))
    key = (lead,) if lead == "basket" else ()
    return replace(table, step=step, columns={lead: "VARCHAR", **table.columns}, row_key=key)


def unique_names(headers: Iterable[object]) -> dict[str, object]:
    """A column name for each header, distinct even to an engine that ignores case, with its header."""
    names: dict[str, object] = {}
    taken = set()
    for place, header in enumerate(headers, 1):
        stem = "" if header is None else str(header).replace("\0", "")
        name, repeat = stem or f"column{place}", 1
        while name.lower() in taken:
            repeat += 1
            name = f"{stem or 'column'}_{repeat}"
        taken.add(name.lower())
        names[name] = header if stem else None
    return names


def local_engine(job: Job, what: str) -> DuckDBEngine:
    """The job's DuckDB engine, which alone reads files and frames."""
    if not isinstance(job.engine, DuckDBEngine):
        raise LiftsqlError(f"{what} can't be read on {job.dialect.title}. Name a table there, or drop --db.")
    return job.engine


def try_out(job: Job, sql: Sql) -> list[tuple[Any, ...]]:
    """Run a query that may fail with a `duckdb.Error`, outside any transaction that the caller has open."""
    engine = local_engine(job, "A file")
    with engine.con.cursor() as cursor:
        try:
            return cursor.execute(sql.text()).fetchall()
        except (duckdb.InterruptException, duckdb.OutOfMemoryException, RuntimeError):
            # These say nothing about the query, so they end the job in the engine's usual way.
            cursor.interrupt()
            with engine.errors():
                raise


def require_live(job: Job, what: str, fix: str = "Save it as Parquet or as a clean UTF-8 CSV file") -> None:
    """Refuse, when SQL is only printed, a source that plain SQL can't read."""
    if not job.live:
        raise LiftsqlError(f"A script from --sql can't read {what}. {fix}, or run without --sql.")
