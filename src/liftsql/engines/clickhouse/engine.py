"""Run steps on ClickHouse. Each stored step is a temporary table of the client's session."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache

import pyarrow as pa
from clickhouse_connect.driver.exceptions import ClickHouseError, OperationalError

from liftsql.engines.base import Row, turn_on
from liftsql.engines.clickhouse import session, settings, types
from liftsql.engines.clickhouse.dialect import ClickHouseDialect
from liftsql.engines.clickhouse.statement import Context
from liftsql.engines.clickhouse.types import text
from liftsql.engines.dialect import Database
from liftsql.engines.server import ServerEngine, kilobytes, plain_row
from liftsql.errors import LiftsqlError, LimitError
from liftsql.query.sql import Relation, Sql
from liftsql.query.text import table_parts

# Saved rules travel as constants, so a query may be far longer than a server expects.
_LONG_QUERY, _SIZE_LIMITS = 40_000, ("max_query_size", "max_ast_elements", "max_expanded_ast_elements")


class ClickHouseEngine(ServerEngine):
    dialect: ClickHouseDialect = ClickHouseDialect()

    def __init__(self, database: Database) -> None:
        super().__init__(database.prints)
        self._tables: set[str] = set()
        self._request: dict[str, object] = {}
        with ExitStack() as cleanup:
            session.hush(cleanup)
            self.con = session.connect(str(database.db), cleanup) if database.con is None else database.con
            cleanup.enter_context(turn_on(self.con))
            if not self.con.get_client_setting("session_id"):
                self._request["session_id"] = self._token
            with self.errors():
                self._context = self._prepare(database)
            cleanup.callback(self._drop_all)
            self._cleanup = cleanup.pop_all()

    def _prepare(self, database: Database) -> Context:
        """A statement that runs here names only the settings that the session lacks."""
        wanted = settings.NEEDED | settings.WHOLE | settings.QUICK
        names = ", ".join(map(repr, ["readonly", *wanted]))
        listing = f"SELECT name, value FROM system.settings WHERE name IN ({names})"
        held = dict(line.split("\t") for line in self.execute(listing, "TSV").decode().splitlines())
        session.check_usable(self.con, held)
        if self.prints:
            return Context(pretty=True, theirs={name: held[name] for name in settings.NEEDED})
        ours = {name: value for name, value in wanted.items() if held.get(name, value) != value}
        theirs = {name: held[name] for name in ours if name in settings.NEEDED}
        if database.threads:
            ours["max_threads"] = str(database.threads)
        if database.memory_limit:
            ours["max_memory_usage"] = str(1024 * kilobytes(database.memory_limit))
        return Context(False, ours, theirs, cache(lambda table: list(self.columns(f"SELECT * FROM {table}"))))

    def execute(self, statement: str, form: str | None = None) -> bytes:
        request = self._request | {"query_id": (query_id := self.scratch_name("query"))}
        if len(statement) > _LONG_QUERY:
            request |= dict.fromkeys(_SIZE_LIMITS, 500_000 + 4 * len(statement))
        try:
            answer: bytes = self.con.raw_query(statement, settings=request, fmt=form)
        except KeyboardInterrupt:
            # The server goes on until it is told, and until then the job's session takes no other query.
            with suppress(ClickHouseError):
                kill = f"KILL QUERY WHERE query_id = '{query_id}' AND user = currentUser() SYNC"
                self.con.raw_query(kill, settings={"session_id": f"{self._token}_kill"})
            raise
        return answer

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            yield
        except ClickHouseError as error:
            raise self._translated(error) from None

    def _translated(self, error: ClickHouseError) -> LiftsqlError:
        if "(MEMORY_LIMIT_EXCEEDED)" in str(error):
            return LimitError(
                "ClickHouse ran out of memory. Raise the thresholds or --memory-limit, or set --max-length."
            )
        if isinstance(error, OperationalError) and "DB::Exception" not in str(error):
            return self.lost_connection()
        return self.failure(session.reason(error))

    def statement(self, sql: Sql, ready: Mapping[Relation, str] | None = None) -> str:
        return self.dialect.statement(sql, ready, str, not self.can_store, self._context)

    def locate(self, name: str) -> tuple[str, ...] | None:
        """A temporary table has no database, and comes first."""
        *place, table = map(text, table_parts(name))
        if len(place) > 1:
            return None
        found = self.fetch(
            f"SELECT database, name FROM system.tables WHERE name = {table}"
            f" AND database IN ({place[0] if place else text('') + ', currentDatabase()'})"
            " ORDER BY database ASC"
        )
        return tuple(filter(None, found[0].values())) if found else None

    def table(self, name: str) -> str:
        if found := self.locate(name):
            return self.dialect.quoted(*found)
        known = self.fetch(
            "SELECT if(database IN ('', currentDatabase()), name, database || '.' || name) AS full"
            " FROM system.tables WHERE lower(database) NOT IN ('system', 'information_schema')"
            " ORDER BY full ASC LIMIT 10000"
        )
        raise self.no_table(name, [row["full"] for row in known])

    def is_steady(self, name: str) -> bool:
        """No snapshot outlasts a query, and rows keep arriving in most tables."""
        return False

    def columns(self, query: str) -> dict[str, str]:
        described = self._read(f"DESCRIBE (\n{query}\n)").to_pylist()
        return {row["name"]: types.common_name(row["type"]) for row in described}

    def fetch(self, query: str) -> list[Row]:
        return list(map(plain_row, self.arrow(query).to_pylist()))

    def arrow(self, query: str) -> pa.Table:
        table = self._read(query)
        return types.with_times(table, self.columns(query)) if types.may_hide_times(table) else table

    def _read(self, query: str) -> pa.Table:
        table = pa.ipc.open_stream(self.execute(query, "ArrowStream")).read_all()
        try:
            table.validate(full=True)
        except pa.ArrowInvalid:
            raise LiftsqlError(
                "The source holds text that is not UTF-8. Name a view that mends it with toValidUTF8 or hex."
            ) from None
        return table

    def store(self, name: str, query: str) -> tuple[str, int]:
        self._tables.add(table := self.scratch_name(name))
        self.execute(f"CREATE TEMPORARY TABLE {table} AS {query}")
        return table, self.count(table)

    def count(self, table: str) -> int:
        return int(self.execute(f"SELECT count() FROM {table}", "TSV"))

    def drop(self, table: str) -> None:
        self.execute(f"DROP TEMPORARY TABLE IF EXISTS {table}")
        self._tables.discard(table)

    def _drop_all(self) -> None:
        # A session that is gone has taken its tables along.
        with suppress(ClickHouseError):
            if self._tables:
                self.execute(f"DROP TEMPORARY TABLE IF EXISTS {', '.join(self._tables)}")

    def close(self) -> None:
        self._cleanup.close()


connect = ClickHouseEngine
