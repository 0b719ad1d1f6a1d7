"""The options that say where a result goes."""

from dataclasses import dataclass
from typing import Annotated, Literal

from liftsql.errors import LiftsqlError
from liftsql.options.option import Option, Request, flag
from liftsql.options.source import Path


@dataclass(frozen=True, kw_only=True)
class FormatOption(Request):
    format: Annotated[
        Literal["table", "csv", "json"] | None,
        Option(
            "Output",
            "text",
            "What to print; a table on a terminal and CSV in a pipe by default.",
            choices=("table", "csv", "json"),
            in_sql=False,
        ),
    ] = None


@dataclass(frozen=True, kw_only=True)
class FileOptions(FormatOption):
    output: Annotated[
        Path | None,
        Option("Output", "path", "Write a csv, json, parquet, xlsx or html file.", "FILE", in_sql=False),
    ] = None
    replace: Annotated[
        bool, Option("Output", "flag", "Replace an output that already exists.", in_sql=False)
    ] = False


@dataclass(frozen=True, kw_only=True)
class OutputOptions(FileOptions):
    output_table: Annotated[
        str | None, Option("Output", "text", "Write a table in the source's database.", "NAME", in_sql=False)
    ] = None
    sql: Annotated[bool, Option("Output", "flag", "Print the SQL instead of running it.", in_sql=False)] = (
        False
    )
    dialect: Annotated[
        Literal["duckdb", "postgres", "spark", "clickhouse"] | None,
        Option(
            "Output",
            "text",
            "The dialect for --sql.",
            choices=("duckdb", "postgres", "spark", "clickhouse"),
            in_sql=False,
        ),
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        chosen = [flag(name) for name in ("output", "output_table", "sql") if getattr(self, name)]
        if "--output" in chosen and len(chosen) > 1:
            raise LiftsqlError(f"Choose one of {' and '.join(chosen)}.")
        if self.dialect and not self.sql:
            raise LiftsqlError("--dialect goes with --sql. To run on another engine, give --db.")
