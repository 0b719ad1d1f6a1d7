"""Run steps on Spark, in this process or through Spark Connect. Each stored step stays on the executors."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any

from py4j.protocol import Py4JError, Py4JJavaError
from pyspark import StorageLevel
from pyspark.errors import PySparkException

from liftsql.engines.base import Row, turn_on
from liftsql.engines.dialect import Database
from liftsql.engines.server import ServerEngine, plain_row
from liftsql.engines.spark import session
from liftsql.engines.spark.dialect import SparkDialect
from liftsql.errors import LiftsqlError, LimitError
from liftsql.query.text import table_parts

if TYPE_CHECKING:
    import pyarrow as pa

_FAILURES = (PySparkException, Py4JError, ConnectionError)
_SIGNS_OF_LOSS = ("UNAVAILABLE", "RETRIES_EXCEEDED", "INVALID_HANDLE")
# Spark doesn't know the size of a stored step. One with up to this many rows is sent to every executor.
_BROADCAST_ROWS = 200_000


class SparkEngine(ServerEngine):
    dialect: SparkDialect = SparkDialect()

    def __init__(self, database: Database) -> None:
        super().__init__(database.prints)
        con, db, memory_limit, threads = database.con, database.db, database.memory_limit, database.threads
        self._stored: dict[str, Any] = {}
        self._small: set[str] = set()
        self.spark = con
        with self.errors(), ExitStack() as cleanup:
            session.hush(cleanup)
            if con is None:
                self.spark = session.open_session(str(db), memory_limit, threads, cleanup)
            else:
                session.refuse_resources(memory_limit, threads)
            cleanup.enter_context(turn_on(self.spark))
            session.prepare(self.spark, cleanup)
            self.spark.addTag(self._token)
            cleanup.callback(self.spark.removeTag, self._token)
            cleanup.callback(self._drop_all)
            self._cleanup = cleanup.pop_all()

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            if self.spark is not None:
                with suppress(*_FAILURES):
                    self.spark.interruptTag(self._token)
            raise
        except _FAILURES as error:
            raise self._translated(error) from None

    def _translated(self, error: Exception) -> LiftsqlError:
        if "OutOfMemory" in str(error) or "maxResultSize" in str(error):
            return LimitError(
                "Spark ran out of memory. Raise the thresholds or its memory, or use --output-table."
            )
        is_gone = not isinstance(error, PySparkException | Py4JJavaError)
        if is_gone or any(sign in str(error) for sign in _SIGNS_OF_LOSS):
            return (
                self.lost_connection() if self._count else LiftsqlError("Couldn't reach Spark. Check --db.")
            )
        return self.failure(session.reason(error))

    def translate(self, query: str) -> str:
        return self.dialect.translate(query, self.prints, self._small)

    def register(self, frame: Any) -> str:
        """Make a Spark DataFrame readable until the job ends; return its name."""
        name = self.scratch_name("frame")
        frame.createTempView(name)
        self._cleanup.callback(self.spark.catalog.dropTempView, name)
        return name

    def locate(self, name: str) -> tuple[str, ...] | None:
        if self.dialect.path_as_table(name):
            return None
        if not self.spark.catalog.tableExists(quoted := self.dialect.quoted(*table_parts(name))):
            return None
        found = self.spark.catalog.getTable(quoted)
        return tuple(part.lower() for part in (found.catalog, *(found.namespace or ()), found.name) if part)

    def table(self, name: str) -> str:
        if files := self.dialect.path_as_table(name):
            return files
        if self.locate(name):
            return self.dialect.quoted(*table_parts(name))
        raise self.no_table(name, [row["tableName"] for row in self.fetch("SHOW TABLES")])

    def is_steady(self, name: str) -> bool:
        """A view may be slow, and may give other rows each time."""
        if self.dialect.path_as_table(name):
            return True
        found = self.spark.catalog.getTable(self.dialect.quoted(*table_parts(name)))
        return found.tableType not in ("VIEW", "TEMPORARY")

    def may_read_files(self, name: str) -> bool:
        """Here a table, too, may be a name for files."""
        return self.locate(name) is not None

    def columns(self, query: str) -> dict[str, str]:
        return {name: type_name.upper() for name, type_name in self.spark.sql(query).dtypes}

    def fetch(self, query: str) -> list[Row]:
        return [plain_row(row.asDict(recursive=True)) for row in self.spark.sql(query).collect()]

    def arrow(self, query: str) -> "pa.Table":
        return self.spark.sql(query).toArrow()

    def store(self, name: str, query: str) -> tuple[str, int]:
        table = self.scratch_name(name)
        # A cached view would keep its whole plan, which doubles with each level of itemsets.
        rows = self.spark.sql(query).localCheckpoint(storageLevel=StorageLevel.MEMORY_AND_DISK_DESER)
        self._stored[table] = rows
        rows.createTempView(table)
        # Counting the blocks themselves spares a plan and a shuffle.
        n_rows = (rows if session.is_remote(self.spark) else rows._jdf.logicalPlan().rdd()).count()
        if n_rows <= _BROADCAST_ROWS:
            self._small.add(table)
        return table, n_rows

    def drop(self, table: str) -> None:
        rows = self._stored.pop(table)
        self.spark.catalog.dropTempView(table)
        # Spark Connect frees the rows with the last reference. A JVM would wait for its garbage collector.
        if not session.is_remote(self.spark):
            rows._jdf.logicalPlan().rdd().unpersist(False)

    def _drop_all(self) -> None:
        for table in list(self._stored):
            self.drop(table)

    def close(self) -> None:
        # A session that is gone has taken its scratch views along.
        with suppress(*_FAILURES):
            self._cleanup.close()


def connect(database: Database) -> SparkEngine:
    if str(database.db).lower().startswith("spark://local") and database.writes and not database.prints:
        raise LiftsqlError("The tables of spark://local end with the job. Use --output FILE instead.")
    return SparkEngine(database)
