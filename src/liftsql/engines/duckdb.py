"""Run steps on DuckDB, as a guest on the caller's connection or on one of our own."""

import secrets
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from liftsql.engines.base import Engine, Row
from liftsql.query.text import identifier_text, table_parts

if TYPE_CHECKING:
    import pyarrow as pa


class DuckDBEngine(Engine):
    dialect = "duckdb"

    def __init__(
        self,
        con: duckdb.DuckDBPyConnection | None = None,
        db: str | None = None,
        *,
        writes: bool = False,
        memory_limit: str | None = None,
        threads: int | None = None,
    ) -> None:
        self._cleanup = ExitStack()
        self._token = secrets.token_hex(4)
        self._count = 0
        self.has_database = con is not None or db is not None
        self.con = (
            con
            if con is not None
            else self._cleanup.enter_context(
                duckdb.connect(db or ":memory:", read_only=bool(db) and not writes)
            )
        )

    def execute(self, statement: str) -> duckdb.DuckDBPyConnection:
        return self.con.execute(statement)

    def scratch_name(self, name: str) -> str:
        self._count += 1
        return f"liftsql_{self._token}_{self._count}_{name}"

    def scratch_folder(self) -> Path:
        """A folder that is removed when the job ends."""
        return Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="liftsql_")))

    def register(self, frame: Any) -> str:
        """Make a frame or an Arrow object readable until the job ends; return its name."""
        name = self.scratch_name("frame")
        self.con.register(name, frame)
        self._cleanup.callback(self.con.unregister, name)
        return name

    def table(self, name: str) -> str:
        return identifier_text(*table_parts(name))

    def columns(self, query: str) -> dict[str, str]:
        return {row[0]: row[1] for row in self.execute(f"DESCRIBE {query}").fetchall()}

    def fetch(self, query: str) -> list[Row]:
        cursor = self.execute(query)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def arrow(self, query: str) -> "pa.Table":
        return self.execute(query).to_arrow_table()

    def store(self, name: str, query: str) -> tuple[str, int]:
        table = self.scratch_name(name)
        self._cleanup.callback(self.drop, table)
        return table, self.execute(f"CREATE TEMP TABLE {table} AS {query}").fetchall()[0][0]

    def drop(self, table: str) -> None:
        self.execute(f"DROP TABLE IF EXISTS {table}")

    def write_tables(self, queries: Mapping[str, str], replace: bool) -> int:
        raise NotImplementedError

    def close(self) -> None:
        self._cleanup.close()
