"""The request of `install`."""

import os
import re
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any, Literal

from liftsql.errors import LiftsqlError
from liftsql.options.option import Option, Request
from liftsql.options.source import Path


@dataclass(frozen=True)
class InstallRequest(Request):
    db: Annotated[
        Path | None,
        Option("Source", "path", "A DuckDB file or postgresql://... to store the macros in.", "DB"),
    ] = None
    _: KW_ONLY
    con: Annotated[Any, Option("Source", "object", "Instead, an open connection to one of them.")] = None
    dbt: Annotated[
        Path | None, Option("Output", "path", "Write Jinja macros into this dbt project instead.", "PROJECT")
    ] = None
    sql: Annotated[
        bool, Option("Output", "flag", "Print the script instead, for the DuckDB CLI or psql.")
    ] = False
    dialect: Annotated[
        Literal["duckdb", "postgres"] | None,
        Option("Output", "text", "The dialect for --sql.", choices=("duckdb", "postgres")),
    ] = None
    uninstall: Annotated[bool, Option("Output", "flag", "Remove the macros.")] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        n_targets = sum(target is not None for target in (self.db, self.con, self.dbt))
        if n_targets > 1 or not (n_targets or self.sql) or (self.sql and self.dbt is not None):
            raise LiftsqlError("Give one place for the macros: a database, --dbt PROJECT, or --sql.")
        if self.dialect and not self.sql:
            raise LiftsqlError("--dialect goes with --sql.")
        is_file = isinstance(self.db, str | os.PathLike) and os.path.isfile(self.db)  # noqa: PTH113
        if self.db is not None and not is_file and not re.match(r"(?i)postgres[\w+]*://", str(self.db)):
            raise LiftsqlError(
                "The macros go into a DuckDB file that exists, and there is none of that name."
                " For a server, give an address like postgresql://host/database."
            )

    @property
    def writes(self) -> bool:
        return not self.sql
