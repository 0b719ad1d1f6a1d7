"""The request of `install`."""

import os
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any

from liftsql.errors import LiftsqlError
from liftsql.options.option import Option, Request
from liftsql.options.source import Path


@dataclass(frozen=True)
class InstallRequest(Request):
    db: Annotated[
        Path | None, Option("Source", "path", "The DuckDB file to store the macros in.", "FILE")
    ] = None
    _: KW_ONLY
    con: Annotated[Any, Option("Source", "object", "Instead of a file, an open DuckDB connection.")] = None
    dbt: Annotated[
        Path | None, Option("Output", "path", "Write Jinja macros into this dbt project instead.", "PROJECT")
    ] = None
    sql: Annotated[bool, Option("Output", "flag", "Print the script instead, for the DuckDB CLI.")] = False
    uninstall: Annotated[bool, Option("Output", "flag", "Remove the macros.")] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        n_targets = sum(target is not None for target in (self.db, self.con, self.dbt))
        if n_targets > 1 or not (n_targets or self.sql) or (self.sql and self.dbt is not None):
            raise LiftsqlError("Give one place for the macros: a DuckDB file, --dbt PROJECT, or --sql.")
        if self.db is not None and not (isinstance(self.db, str | os.PathLike) and os.path.isfile(self.db)):  # noqa: PTH113
            raise LiftsqlError(
                "The macros go into a DuckDB file that exists, and there is none of that name."
                " For a server, use `liftsql rules --sql --dialect`."
            )

    @property
    def writes(self) -> bool:
        return not self.sql
