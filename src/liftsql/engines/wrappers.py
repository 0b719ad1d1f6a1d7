"""The driver's own connection behind one of SQLAlchemy or Ibis. Neither is imported unless it is in use."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from liftsql.errors import LiftsqlError

_IBIS_BACKENDS = ("duckdb", "postgres", "clickhouse", "pyspark")


def is_a(given: object, package: str, class_name: str) -> bool:
    return any(
        (kind.__module__.partition(".")[0].lstrip("_"), kind.__name__) == (package, class_name)
        for kind in type(given).__mro__
    )


@contextmanager
def unwrapped(con: Any) -> Iterator[Any]:
    """A connection that is taken from an engine's pool goes back at the end."""
    if is_a(con, "sqlalchemy", "Engine"):
        with _pooled(con) as pooled:
            if con.driver == "psycopg2":
                from liftsql.engines.postgres.session import connect_like

                with closing(connect_like(pooled.connection.driver_connection)) as twin:
                    yield twin
            else:
                yield _behind_sqlalchemy(pooled)
    elif is_a(con, "sqlalchemy", "Connection"):
        yield _behind_sqlalchemy(con)
    else:
        yield behind_ibis(con) if is_a(con, "ibis", "BaseBackend") else con


def behind_ibis(backend: Any) -> Any:
    if backend.name not in _IBIS_BACKENDS:
        raise LiftsqlError(
            f"liftsql can't run in Ibis's {backend.name} backend, and downloads nothing unasked."
            " To mine a copy on this machine, give table.to_pyarrow() as the source."
        )
    return backend.raw_sql("SELECT 1").sparkSession if backend.name == "pyspark" else backend.con


def _pooled(engine: Any) -> Any:
    from sqlalchemy.exc import DBAPIError

    try:
        return engine.connect()
    except DBAPIError as error:
        reason = str(error.orig).strip().partition("\n")[0]
    # Raised out here, so that no traceback leads back to the driver's error and its connection details.
    raise LiftsqlError(f"The engine given as con= couldn't connect: {reason}")


def _behind_sqlalchemy(con: Any) -> Any:
    if con.closed or con.invalidated:
        raise LiftsqlError("The connection given as con= is closed. Open a new one.")
    driver = con.connection.driver_connection
    if con.dialect.driver == "psycopg2":
        raise LiftsqlError(
            "liftsql can't work inside a psycopg2 connection. Give its engine as con=,"
            " or make that with postgresql+psycopg://."
        )
    if is_a(con.dialect, "duckdb_engine", "Dialect"):
        # The wrapper passes the call on, and DuckDB answers with its connection.
        driver = driver.execute("SELECT 1")
        driver.fetchall()
    elif is_a(driver, "clickhouse_connect", "Connection"):
        driver = driver.client
    elif (
        is_a(driver, "psycopg", "Connection") and con.in_transaction() and not driver.info.transaction_status
    ):
        # A transaction reaches the server only with its first statement. Without one, the job would commit.
        con.exec_driver_sql("SELECT 1")
    return driver
