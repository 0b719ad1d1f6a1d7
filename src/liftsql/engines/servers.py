"""Choose between PostgreSQL and Spark, and open the one that a request names."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

from liftsql.engines.base import Engine
from liftsql.engines.offline import OfflineEngine
from liftsql.engines.translate import ENGINE_NAMES
from liftsql.engines.translating import TranslatingEngine
from liftsql.errors import LiftsqlError
from liftsql.options.option import Request

_SCHEMES = {
    "postgresql": "postgres",
    "postgres": "postgres",
    "postgresql+psycopg": "postgres",
    "sc": "spark",
    "spark": "spark",
}
_DRIVERS = {"postgres": "psycopg", "spark": "pyspark"}
# By name, because importing a driver takes long and it may not be installed.
_CONNECTIONS = {
    "postgres": ("psycopg", "Connection"),
    "spark": ("pyspark", "SparkSession"),
    "duckdb": ("duckdb", "DuckDBPyConnection"),
}


def open_server(request: Request) -> Engine:
    db, con, source, asked = (getattr(request, name, None) for name in ("db", "con", "source", "dialect"))
    if _package(source) == "pyspark":
        if db is not None or not (con is None or con is source.sparkSession):  # type: ignore[union-attr]
            raise LiftsqlError("A Spark DataFrame is read in its own session. Leave out db= and con=.")
        con = source.sparkSession  # type: ignore[union-attr]
    if db is None and con is None:
        return OfflineEngine(str(asked))
    dialect = _dialect_of_connection(con) if con is not None else _dialect_of_address(str(db))
    if asked not in (None, dialect):
        raise LiftsqlError(f"--dialect {asked} doesn't go with this database. Leave out one of the two.")
    if find_spec(_DRIVERS[dialect]) is None:
        raise LiftsqlError(
            f"{ENGINE_NAMES[dialect]} needs {_DRIVERS[dialect]}. Install it: pip install 'liftsql[{dialect}]'"
        )
    is_passing = str(db).lower().startswith("spark://local")
    if is_passing and getattr(request, "output_table", None) and not getattr(request, "sql", False):
        raise LiftsqlError("The tables of spark://local end with the job. Use --output FILE instead.")
    engine = _engine_type(dialect)(
        con,
        db,
        memory_limit=getattr(request, "memory_limit", None),
        threads=getattr(request, "threads", None),
    )
    if getattr(request, "sql", False):
        engine.prints, engine.can_store = True, False
    return engine


def _engine_type(dialect: str) -> Callable[..., TranslatingEngine]:
    if dialect == "postgres":
        from liftsql.engines.postgres.engine import PostgresEngine

        return PostgresEngine
    from liftsql.engines.spark.engine import SparkEngine

    return SparkEngine


def _dialect_of_address(db: str) -> str:
    # No message repeats the address, which may hold a password.
    scheme, mark, _ = db.partition("://")
    if not mark and "password=" not in db:
        return "duckdb"
    if scheme.lower() not in _SCHEMES:
        raise LiftsqlError("--db takes a DuckDB file, postgresql://..., sc://... or spark://local.")
    return _SCHEMES[scheme.lower()]


def _dialect_of_connection(con: Any) -> str:
    classes = {(kind.__module__.partition(".")[0].lstrip("_"), kind.__name__) for kind in type(con).__mro__}
    for dialect, known in _CONNECTIONS.items():
        if known in classes:
            return dialect
    raise LiftsqlError(
        f"con= takes a DuckDB connection, a psycopg 3 connection or a SparkSession,"
        f" not this {_package(con)} {type(con).__name__}."
    )


def _package(value: object) -> str:
    return type(value).__module__.partition(".")[0]
