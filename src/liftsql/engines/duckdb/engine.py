"""Run steps on DuckDB, as a guest on the caller's connection or on one of our own."""

import os
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import duckdb

from liftsql.engines.base import Engine, Row, table_hint, turn_on
from liftsql.engines.dialect import Database
from liftsql.engines.duckdb import session
from liftsql.engines.duckdb.dialect import DuckDBDialect
from liftsql.errors import LiftsqlError, LimitError
from liftsql.query.sql import Sql, bind
from liftsql.query.text import identifier_text, table_parts

if TYPE_CHECKING:
    import pyarrow as pa

Answer = TypeVar("Answer")


class DuckDBEngine(Engine):
    dialect = DuckDBDialect()

    def __init__(
        self,
        con: duckdb.DuckDBPyConnection | None = None,
        db: str | None = None,
        *,
        writes: bool = False,
        memory_limit: str | None = None,
        threads: int | None = None,
    ) -> None:
        super().__init__()
        self._tables: set[str] = set()
        self._reads_relation = False
        self.has_database = con is not None or db is not None
        with ExitStack() as cleanup, self.errors():
            alone = memory_limit is not None or threads is not None
            self.con = con if con is not None else session.connect(db, writes, cleanup, alone)
            cleanup.enter_context(turn_on(self.con))
            self.in_transaction = con is not None and session.in_transaction(con)
            if alone and self.has_database:
                cleanup.enter_context(session.SHARED_SETTINGS)
            self._apply_limits(memory_limit, threads, cleanup)
            self._worker = cleanup.enter_context(ThreadPoolExecutor(1, "liftsql"))
            # An aborted transaction can't put a setting back, so none is changed inside one.
            is_locked = self.has_database and self.setting("lock_configuration")
            self._can_tune = not self.in_transaction and not is_locked
            if self._can_tune:
                restores = cleanup if con is not None else None
                session.set_for_session(self.con, "preserve_insertion_order", False, restores)
                session.set_for_session(self.con, "enable_progress_bar", False, restores)
            if con is not None:
                cleanup.callback(self._drop_all)
            self._cleanup = cleanup.pop_all()

    def _apply_limits(self, memory_limit: str | None, threads: int | None, cleanup: ExitStack) -> None:
        if threads is not None:
            session.set_for_database(self.con, "threads", threads, cleanup)
        if memory_limit is not None:
            try:
                session.set_for_database(self.con, "memory_limit", memory_limit, cleanup)
            except (duckdb.ParserException, duckdb.InvalidInputException):
                raise LiftsqlError(
                    f"--memory-limit {memory_limit!r} is not a size. Write it like 2GB."
                ) from None

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            yield
        except duckdb.InterruptException:
            raise KeyboardInterrupt from None
        except RuntimeError as error:
            if "interrupted" not in str(error).lower():
                raise
            # DuckDB reports the signal, but its other threads go on until they are told.
            self.con.interrupt()
            raise KeyboardInterrupt from None
        except duckdb.OutOfMemoryException:
            raise LimitError(
                "The job ran out of memory or of space to spill to. Raise --memory-limit or the thresholds,"
                " or lower --threads."
            ) from None
        except duckdb.Error as error:
            # DuckDB's own message may show a signed URL.
            raise session.failure(error) from None

    def setting(self, name: str) -> Any:
        return session.current(self.con, name)

    def execute(self, statement: str) -> duckdb.DuckDBPyConnection:
        return self._interruptibly(lambda: self.con.execute(statement))

    def _interruptibly(self, work: Callable[[], Answer]) -> Answer:
        """DuckDB may not look for Ctrl-C until a query ends, so another thread does the waiting."""
        running = self._worker.submit(work)
        try:
            # Once Polars is loaded, its signal handler keeps Ctrl-C from ending a wait that has no timeout.
            while not running.done():
                wait([running], timeout=0.1)
            return running.result()
        finally:
            while not running.done():
                self.con.interrupt()
                wait([running], timeout=0.05)

    def scratch_folder(self) -> Path:
        """A folder that is removed when the job ends."""
        return Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="liftsql_")))

    def register(self, frame: Any) -> str:
        """Make a frame or an Arrow object readable until the job ends; return its name."""
        name = self.scratch_name("frame")
        self.con.register(name, frame)
        self._reads_relation |= isinstance(frame, duckdb.DuckDBPyRelation)
        self._cleanup.callback(self._unregister, name)
        return name

    def _unregister(self, name: str) -> None:
        with suppress(duckdb.TransactionException):
            self.con.unregister(name)

    def table(self, name: str) -> str:
        found = self.locate(name)
        if found is None:
            known = [".".join(parts[1:]).removeprefix("main.") for parts in self._catalog]
            hint = table_hint(name, known)
            raise LiftsqlError(f"The database has no table or view {name!r}, and no such file exists. {hint}")
        # As typed, so that a printed script works wherever the file is attached.
        return identifier_text(*(found[-1:] if found[-1].lower() == name.lower() else table_parts(name)))

    def locate(self, name: str) -> tuple[str, ...] | None:
        wanted = [part.lower() for part in table_parts(name)]
        for found, place in self._catalog.items():
            database, schema, table = (part.lower() for part in found)
            if (
                wanted == [database, schema, table]
                or (wanted == [database, table] and schema == "main")
                or (wanted == [schema, table] and place["in_database"])
                or (place["in_path"] and (wanted == [table] or name.lower() == table))
            ):
                return found
        return None

    @cached_property
    def _catalog(self) -> dict[tuple[str, str, str], Row]:
        """Looked up rather than tried, because a failed statement would abort the caller's transaction."""
        rows = self.fetch(
            """
            SELECT database_name, schema_name, name,
                in_search_path(database_name, schema_name) OR database_name = 'temp' AS in_path,
                database_name IN (current_database(), 'temp') AS in_database
            FROM (
                SELECT database_name, schema_name, table_name AS name FROM duckdb_tables()
                UNION ALL SELECT database_name, schema_name, view_name FROM duckdb_views() WHERE NOT internal
            )
            ORDER BY database_name = 'temp' DESC, database_name = current_database() DESC,
                schema_name = current_schema() DESC, name ASC
            """
        )
        return {(row["database_name"], row["schema_name"], row["name"]): row for row in rows}

    def by_code_point(self, text: Sql) -> Sql:
        """A result table would keep a collation of ours, and could not be joined to a column with another."""
        if self.has_database and self.setting("default_collation"):
            return bind('($text COLLATE "C")', text=text)
        # It takes time, so it is done only where a column may have a collation.
        return super().by_code_point(text) if self._reads_relation or self._has_collations else text

    def may_read_files(self, name: str) -> bool:
        views = self.fetch("SELECT database_name, schema_name, view_name FROM duckdb_views()")
        return self.locate(name) in [tuple(view.values()) for view in views]

    @cached_property
    def _has_collations(self) -> bool:
        definitions = (
            "SELECT sql FROM duckdb_tables() UNION ALL SELECT sql FROM duckdb_views() WHERE NOT internal"
        )
        return self.has_database and bool(
            self.fetch(f"FROM ({definitions}) WHERE sql ILIKE '%collate%' LIMIT 1")
        )

    def columns(self, query: str) -> dict[str, str]:
        return {row[0]: row[1] for row in self.execute(f"DESCRIBE {query}").fetchall()}

    def fetch(self, query: str) -> list[Row]:
        cursor = self.execute(query)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def arrow(self, query: str) -> "pa.Table":
        from liftsql.engines.duckdb.arrow import read_table

        return self._interruptibly(lambda: read_table(self.con.sql(query)))

    def store(self, name: str, query: str) -> tuple[str, int]:
        table = self.scratch_name(name)
        self._tables.add(table)
        return table, self.execute(f"CREATE TEMP TABLE {table} AS {query}").fetchall()[0][0]

    def drop(self, table: str) -> None:
        self.execute(f"DROP TABLE IF EXISTS temp.main.{table}")
        self._tables.discard(table)

    def _drop_all(self) -> None:
        # In an aborted transaction nothing runs, and the rollback that must follow removes them.
        with suppress(duckdb.TransactionException):
            for table in list(self._tables):
                self.drop(table)

    @contextmanager
    def atomically(self) -> Iterator[None]:
        """The caller's own transaction, if one is open, is theirs to end."""
        if self.in_transaction:
            yield
            return
        self.con.begin()
        try:
            yield
        except BaseException:
            self.con.rollback()
            raise
        self.con.commit()

    def capacity(self) -> tuple[int, int]:
        return int(self.setting("threads")), session.size_in_bytes(self.setting("memory_limit"))

    @contextmanager
    def tuned(self, **settings: object) -> Iterator[None]:
        with ExitStack() as cleanup:
            if self._can_tune:
                for name, value in settings.items():
                    session.set_for_session(self.con, name, value, cleanup)
            yield

    def close(self) -> None:
        self._cleanup.close()


def connect(database: Database) -> DuckDBEngine:
    db = None if database.db is None else os.fspath(database.db)
    return DuckDBEngine(
        database.con, db, writes=database.writes, memory_limit=database.memory_limit, threads=database.threads
    )
