"""The engines, and the choice of the one that a job names."""

from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec

from liftsql.engines.base import Engine
from liftsql.engines.clickhouse.dialect import ClickHouseDialect
from liftsql.engines.dialect import Database, Dialect
from liftsql.engines.duckdb.dialect import DuckDBDialect
from liftsql.engines.offline import OfflineEngine
from liftsql.engines.postgres.dialect import PostgresDialect
from liftsql.engines.spark.dialect import SparkDialect
from liftsql.engines.wrappers import is_a
from liftsql.errors import LiftsqlError

_LOCAL: Dialect = DuckDBDialect()
DIALECTS = {
    dialect.name: dialect for dialect in (_LOCAL, PostgresDialect(), SparkDialect(), ClickHouseDialect())
}


def open_engine(database: Database, source: object = None, asked: str | None = None) -> Engine:
    """`asked` is --dialect. A `source` that is an engine's own frame brings its connection along."""
    for dialect in DIALECTS.values():
        if (con := dialect.connection_of(source, database)) is not None:
            database = replace(database, con=con)
    if database.db is None and database.con is None and asked not in (None, _LOCAL.name):
        return OfflineEngine(DIALECTS[str(asked)])
    dialect = _of_address(database.db) if database.con is None else _of_connection(database.con)
    if asked not in (None, dialect.name):
        raise LiftsqlError(f"--dialect {asked} doesn't go with this database. Leave out one of the two.")
    if find_spec(dialect.driver) is None:
        raise LiftsqlError(
            f"{dialect.title} needs {dialect.driver}. Install it: pip install 'liftsql[{dialect.name}]'"
        )
    engine: Engine = import_module(f"liftsql.engines.{dialect.name}.engine").connect(database)
    return engine


def _of_address(db: object) -> Dialect:
    if not (isinstance(db, str) and ("://" in db or "password=" in db)):
        return _LOCAL
    for dialect in DIALECTS.values():
        if db.partition("://")[0].lower() in dialect.schemes:
            return dialect
    # No message repeats the address, which may hold a password.
    raise LiftsqlError(
        f"--db takes {_either([form for one in DIALECTS.values() for form in one.addresses])}."
    )


def _of_connection(con: object) -> Dialect:
    for dialect in DIALECTS.values():
        if is_a(con, dialect.driver, dialect.connection_class):
            return dialect
    known = _either([dialect.connection_title for dialect in DIALECTS.values()])
    package = type(con).__module__.partition(".")[0].lstrip("_")
    raise LiftsqlError(
        f"con= takes {known}, also through SQLAlchemy or Ibis, not this {package} {type(con).__name__}."
    )


def _either(choices: list[str]) -> str:
    return f"{', '.join(choices[:-1])} or {choices[-1]}"
