"""Run steps on PostgreSQL, in one transaction that sees one snapshot and takes its scratch tables along."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import psycopg
from psycopg.pq import TransactionStatus
from psycopg.rows import tuple_row
from psycopg.types.string import TextLoader

from liftsql.engines.base import Row, turn_on
from liftsql.engines.dialect import Database
from liftsql.engines.postgres import session
from liftsql.engines.postgres.dialect import PostgresDialect
from liftsql.engines.server import ServerEngine, plain_row
from liftsql.errors import LiftsqlError, LimitError
from liftsql.query.text import table_parts

if TYPE_CHECKING:
    import pyarrow as pa

_RELATIONS = """
    SELECT nspname, relname, relkind::text FROM pg_class JOIN pg_namespace AS n ON n.oid = relnamespace
    WHERE relkind IN ('r', 'p', 'v', 'm', 'f')
"""
_TYPE_NAMES = """
    SELECT CASE typtype WHEN 'e' THEN 'ENUM' ELSE upper(format_type(oid, NULL)) END
    FROM unnest(%s::oid[]) WITH ORDINALITY AS asked (oid, place) JOIN pg_type USING (oid)
    ORDER BY place ASC
"""


class PostgresEngine(ServerEngine):
    dialect = PostgresDialect()

    def __init__(self, database: Database) -> None:
        super().__init__(database.prints)
        con, db, memory_limit, threads = database.con, database.db, database.memory_limit, database.threads
        self._tables: list[str] = []
        self._keeps_changes = False
        with ExitStack() as cleanup:
            self.con = con if con is not None else cleanup.enter_context(session.connect(str(db)))
            cleanup.enter_context(turn_on(self.con))
            session.check_usable(self.con)
            with self.errors():
                is_idle = self.con.info.transaction_status == TransactionStatus.IDLE
                # Inside the caller's transaction this is a savepoint, so our failure doesn't abort theirs.
                self._transaction = cleanup.enter_context(self.con.transaction(force_rollback=True))
                if is_idle:
                    self.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                self._has_snapshot, may_store = self.execute(session.ABILITIES).fetchall()[0]
                self.can_store &= may_store
                # First and by itself, because under SQL_ASCII the driver gives bytes for text.
                encoding = {"client_encoding": str(self.con.info.parameter_status("client_encoding"))}
                self.execute("SET LOCAL client_encoding = 'UTF8'")
                self._settings_before = self._set(session.settings(memory_limit, threads)) | encoding
            self._cleanup = cleanup.pop_all()

    def execute(self, statement: str, values: list[Any] | None = None) -> psycopg.Cursor[Any]:
        """Through a cursor of our own, whatever kind of rows the caller's connection makes."""
        return psycopg.Cursor(self.con, row_factory=tuple_row).execute(statement, values, prepare=False)

    def set_for_job(self, settings: Mapping[str, str]) -> None:
        self._settings_before = self._set(settings) | self._settings_before

    def _set(self, settings: Mapping[str, str]) -> dict[str, str]:
        """Until the transaction ends. Returns the values that they had."""
        change = """
            SELECT name, current_setting(name), set_config(name, value, true)
            FROM unnest(%s::text[], %s::text[]) AS wanted (name, value)
        """
        rows = self.execute(change, [list(settings), list(settings.values())])
        return {name: before for name, before, _ in rows}

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self._keeps_changes = False
            if isinstance(error, psycopg.Error):
                raise self._translated(error) from None
            raise

    def _translated(self, error: psycopg.Error) -> LiftsqlError:
        if self.con.closed:
            return self.lost_connection()
        if isinstance(error, psycopg.errors.OutOfMemory | psycopg.errors.DiskFull):
            return LimitError(
                "PostgreSQL ran out of memory or disk. Raise the thresholds, or set --max-length."
            )
        return self.failure(error.diag.message_primary or str(error))

    def find(self, name: str) -> tuple[str, str, str] | None:
        """A relation's schema, name and kind. As typed, or else in lower case, as SQL would read it."""
        for spelling in dict.fromkeys((name, name.lower())):
            quoted = self.dialect.quoted(*table_parts(spelling))
            for found in self.execute(_RELATIONS + "AND pg_class.oid = to_regclass(%s)", [quoted]):
                return found[0], found[1], found[2]
        return None

    def locate(self, name: str) -> tuple[str, ...] | None:
        found = self.find(name)
        return found and found[:2]

    def table(self, name: str) -> str:
        if found := self.locate(name):
            return self.dialect.quoted(*found)
        readable = (
            "AND nspname !~ '^(pg_|information_schema)' AND has_table_privilege(pg_class.oid, 'SELECT')"
        )
        rows = self.execute(f"{_RELATIONS} {readable} ORDER BY 1 ASC, 2 ASC LIMIT 10000")
        raise self.no_table(name, [f"{schema}.{table}".removeprefix("public.") for schema, table, _ in rows])

    def is_steady(self, name: str) -> bool:
        """A view or a foreign table may be slow, and may give other rows within one snapshot."""
        found = self.find(name)
        return bool(self._has_snapshot and found and found[2] not in "vf")

    def columns(self, query: str) -> dict[str, str]:
        described = self.execute(f"SELECT * FROM (\n{query}\n) AS described LIMIT 0").description or []
        types = self.execute(_TYPE_NAMES, [[column.type_code for column in described]])
        return {column.name: name for column, (name,) in zip(described, types, strict=True)}

    def fetch(self, query: str) -> list[Row]:
        cursor = self.execute(query)
        names = [column.name for column in cursor.description or []]
        return [plain_row(dict(zip(names, row, strict=True))) for row in cursor]

    def arrow(self, query: str) -> "pa.Table":
        from liftsql.engines.postgres.arrow import read_table

        with psycopg.ServerCursor(self.con, self.scratch_name("rows"), row_factory=tuple_row) as cursor:
            cursor.adapters.register_loader("uuid", TextLoader)
            return read_table(cursor.execute(query))

    def store(self, name: str, query: str) -> tuple[str, int]:
        table = self.scratch_name(name)
        n_rows = self.execute(f"CREATE TEMP TABLE {table} AS {query}").rowcount
        self._tables.append(table)
        # Autovacuum never sees a temporary table, and the planner needs its statistics.
        self.execute(f"ANALYZE {table}")
        return table, n_rows

    def drop(self, table: str) -> None:
        self.execute(f"DROP TABLE pg_temp.{table}")
        self._tables.remove(table)

    def keep_changes(self) -> None:
        """Commit when the job ends, unless it fails first."""
        self._keeps_changes = True

    def close(self) -> None:
        with self.errors(), self._cleanup:
            if self._keeps_changes:
                for table in list(self._tables):
                    self.drop(table)
                self._set(self._settings_before)
                self._transaction.force_rollback = False


connect = PostgresEngine
