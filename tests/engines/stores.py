"""The real engines, each with a way to put a table into it."""

import os
import secrets
import socket
import tempfile
from contextlib import ExitStack
from importlib.util import find_spec
from itertools import count
from urllib.parse import urlsplit

import duckdb
import pyarrow as pa
import pytest

from tests.support import missing

# One worker runs all of Spark's tests, so only one JVM starts.
ON_SPARK = pytest.mark.xdist_group("spark")
SPARK, CONNECT = pytest.param("spark", marks=ON_SPARK), pytest.param("connect", marks=ON_SPARK)
_NUMBERS = count(1)
# No answer may depend on these, so every store has them. Tests of files and frames cover the defaults.
UNUSUAL = {
    "duckdb": {
        "default_order": "DESC",
        "default_null_order": "NULLS_FIRST",
        "default_collation": "nocase",
        "integer_division": "true",
        "arrow_lossless_conversion": "true",
        "TimeZone": "Pacific/Kiritimati",
    },
    "postgres": {"DateStyle": "German", "IntervalStyle": "sql_standard", "TimeZone": "Pacific/Kiritimati"},
    "spark": {"spark.sql.ansi.enabled": "false", "spark.sql.session.timeZone": "Pacific/Kiritimati"},
    "clickhouse": {
        "session_timezone": "Pacific/Kiritimati",
        "aggregate_functions_null_for_empty": "1",
        "count_distinct_implementation": "uniq",
        "join_default_strictness": "ANY",
        "transform_null_in": "1",
    },
}


class DuckDBStore:
    dialect = "duckdb"

    def __init__(self, cleanup):
        self.con = cleanup.enter_context(duckdb.connect())
        for name, value in UNUSUAL["duckdb"].items():
            self.con.execute(f"SET GLOBAL {name} = '{value}'")

    def put(self, table, name=None):
        name = name or f"lines_{next(_NUMBERS)}"
        self.con.from_arrow(table).create(name)
        return {"source": name, "con": self.con}


class PostgresStore:
    """A database of its own on the server that LIFTSQL_TEST_POSTGRES names."""

    dialect = "postgres"

    def __init__(self, cleanup):
        if not (server := os.environ.get("LIFTSQL_TEST_POSTGRES")) or not find_spec("psycopg"):
            missing("PostgreSQL: install the postgres extra and run `source .ci/servers`")
        import psycopg

        database = f"liftsql_test_{secrets.token_hex(4)}"
        admin = cleanup.enter_context(psycopg.connect(server, autocommit=True))
        admin.execute(f"CREATE DATABASE {database}")
        cleanup.callback(admin.execute, f"DROP DATABASE {database} WITH (FORCE)")
        for name, value in UNUSUAL["postgres"].items():
            admin.execute(f"ALTER DATABASE {database} SET {name} = '{value}'")
        self.admin, self.address = admin, urlsplit(server)._replace(path=database).geturl()
        self.con = cleanup.enter_context(psycopg.connect(self.address, autocommit=True))

    def put(self, table, name=None):
        name = name or f"lines_{next(_NUMBERS)}"
        types = (str(kind).replace("DOUBLE", "FLOAT8") for kind in duckdb.connect().from_arrow(table).types)
        names = (column.replace('"', '""') for column in table.column_names)
        columns = ", ".join(f'"{column}" {kind}' for column, kind in zip(names, types, strict=True))
        self.con.execute(f"CREATE TABLE {name} ({columns})")
        with self.con.cursor().copy(f"COPY {name} FROM STDIN") as copy:
            for row in zip(*(column.to_pylist() for column in table.columns), strict=True):
                copy.write_row(row)
        return {"source": name, "con": self.con}

    def rows(self, query):
        # The driver reads only one DateStyle as text, and any in binary.
        return self.con.execute(query, binary=True).fetchall()


class SparkStore:
    """A local Spark, set up for tiny tables. Its JVM is also the Spark Connect server."""

    dialect = "spark"

    def __init__(self, cleanup):
        is_wanted = os.environ.get("LIFTSQL_TEST_SPARK") or os.environ.get("LIFTSQL_REQUIRE_ENGINES")
        if not is_wanted or not find_spec("pyspark"):
            missing("Spark: install Java and the spark extra, and set LIFTSQL_TEST_SPARK=1")
        from pyspark.sql import SparkSession

        from liftsql.engines.spark.session import LEAN

        port = free_port()
        settings = {
            "spark.master": "local[2]",
            "spark.driver.memory": "2g",
            "spark.driver.host": "127.0.0.1",
            "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
            " -XX:ReservedCodeCacheSize=256m",
            **LEAN,
            "spark.log.level": "OFF",
            "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
            "spark.connect.grpc.binding.address": "127.0.0.1",
            "spark.connect.grpc.binding.port": str(port),
            "spark.sql.warehouse.dir": cleanup.enter_context(tempfile.TemporaryDirectory()),
            "spark.sql.shuffle.partitions": "2",
            **UNUSUAL["spark"],
        }
        self.con = SparkSession.builder.config(map=settings).getOrCreate()
        cleanup.callback(self.con.stop)
        self.address = f"sc://127.0.0.1:{port}"
        # For this session only: those of Spark Connect compile and adapt their plans, as is the default.
        self.con.conf.set("spark.sql.codegen.wholeStage", "false")
        self.con.conf.set("spark.sql.codegen.factoryMode", "NO_CODEGEN")
        self.con.conf.set("spark.sql.adaptive.enabled", "false")
        self.con.conf.set("spark.sql.shuffle.partitions", "1")

    def put(self, table, name=None):
        name = name or f"lines_{next(_NUMBERS)}"
        from pyspark.sql.pandas.types import from_arrow_schema

        table = _with_plain_strings(table)
        # Spark would give a time without a zone the session's.
        schema = from_arrow_schema(table.schema, prefer_timestamp_ntz=True)
        self.con.createDataFrame(table, schema).createTempView(name)
        return {"source": name, "con": self.con}

    def rows(self, query):
        return list(map(tuple, self.con.sql(query).collect()))


class ConnectStore(SparkStore):
    def __init__(self, cleanup, server):
        from pyspark.sql.connect.session import SparkSession

        self.address, self.con = server.address, SparkSession(server.address)
        cleanup.callback(self.con.stop)


class ClickHouseStore:
    """chDB, which is ClickHouse in this process, behind the usual client."""

    dialect = "clickhouse"

    def __init__(self, cleanup):
        if not (find_spec("chdb") and find_spec("clickhouse_connect")):
            missing("ClickHouse: install the clickhouse extra and chdb")
        self.con = self.client(**UNUSUAL["clickhouse"])
        cleanup.callback(self.con.close)

    @staticmethod
    def client(**settings):
        """Another session on the same tables."""
        import clickhouse_connect

        return clickhouse_connect.get_client(interface="chdb", settings=settings)

    def put(self, table, name=None):
        name = name or f"lines_{next(_NUMBERS)}"
        with tempfile.NamedTemporaryFile() as file:
            with pa.ipc.new_file(file.name, table.schema) as writer:
                writer.write_table(table)
            self.con.command(
                f"CREATE TABLE {name} ORDER BY tuple() AS SELECT * FROM file('{file.name}', Arrow)"
                " SETTINGS session_timezone = 'UTC', schema_inference_use_cache_for_file = 0"
            )
        return {"source": name, "con": self.con}

    def rows(self, query):
        answer = self.con.raw_query(query.rstrip().removesuffix(";"), fmt="ArrowStream")
        return list(zip(*(cells.to_pylist() for cells in pa.ipc.open_stream(answer).read_all()), strict=True))


class Stores(ExitStack):
    """Starts each engine when a test first asks for it."""

    def __init__(self):
        super().__init__()
        self._started = {}

    def __getitem__(self, name):
        if name not in self._started:
            kinds = {
                "duckdb": DuckDBStore,
                "postgres": PostgresStore,
                "spark": SparkStore,
                "clickhouse": ClickHouseStore,
            }
            self._started[name] = (
                ConnectStore(self, self["spark"]) if name == "connect" else kinds[name](self)
            )
        return self._started[name]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def as_table(rows, columns):
    if isinstance(rows, pa.Table):
        return rows
    return pa.table(dict(zip(columns, map(list, zip(*rows, strict=True)), strict=True)))


def source_in(engine, rows, columns=("basket", "item")):
    """Put rows, or an Arrow table, into the engine; return the options that name them as a source."""
    return {**engine.put(as_table(rows, columns)), "basket": columns[0], "item": columns[1], "no_guess": True}


def _with_plain_strings(table):
    fields = (
        field.with_type(pa.string()) if field.type == pa.large_string() else field for field in table.schema
    )
    return table.cast(pa.schema(fields))
