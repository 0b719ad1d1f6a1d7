"""Offer the macros on a connection, from a database in memory, so that no file of the user's is written."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Lock
from typing import Any

import duckdb

from liftsql.engines.base import turn_on
from liftsql.errors import LiftsqlError, first_line
from liftsql.macros.script import SCHEMA, creations, scalars, tables
from liftsql.query.steps import Steps
from liftsql.query.text import literal_text
from liftsql.udf import register_udfs

STEPS = Steps("macros/connection")
Connection = duckdb.DuckDBPyConnection
# Beside a schema `liftsql`, our database takes this name, and has such a schema on the search path.
_BESIDE = "liftsql_macros"
# An object by which we know a database that we attached.
_MARKER = "liftsql_registered"
_REGISTERING = Lock()


def register(con: Connection) -> None:
    if not isinstance(con, Connection):
        raise LiftsqlError(f"register takes a DuckDB connection, not a {type(con).__name__}.")
    try:
        # A cursor has its own transaction, so the caller's can neither be aborted by this nor undo it.
        with turn_on(con), _REGISTERING, closing(con.cursor()) as cursor:
            # Ends a result that the caller has read only in part, as any statement of theirs would.
            con.execute("SELECT 1").fetchall()
            places = _places(cursor)
            if places["has_schema"]:
                withdraw(cursor)
                _attach(cursor, places, _BESIDE, SCHEMA)
                _search_also(con, f"{_BESIDE}.{SCHEMA}")
            else:
                _attach(cursor, places, SCHEMA, "main")
            register_udfs(con)
    except duckdb.Error as error:
        raise LiftsqlError(f"DuckDB refused the macros: {first_line(error)}") from error


def withdraw(con: Connection) -> None:
    """Free the name `liftsql` for a schema."""
    with closing(con.cursor()) as cursor:
        places = _places(cursor)
        if SCHEMA in places["registered"]:
            cursor.execute(f"DETACH {SCHEMA}")
        else:
            _check_free(places, SCHEMA)


def _places(con: Connection) -> dict[str, Any]:
    cursor = con.execute(STEPS.places(marker=_MARKER).sql.text())
    return dict(zip((column[0] for column in cursor.description), cursor.fetchall()[0], strict=True))


def _check_free(places: dict[str, Any], database: str) -> None:
    if database in places["databases"]:
        raise LiftsqlError(
            f"A database of yours is called {database}, and the macros need that name."
            " Rename its file, or attach it under another name."
        )


def _attach(con: Connection, places: dict[str, Any], database: str, schema: str) -> None:
    if database in places["registered"]:
        return
    _check_free(places, database)
    con.execute(f"ATTACH ':memory:' AS {database} (READ_WRITE)")
    try:
        _create(con, f"{database}.{schema}")
    except BaseException:
        con.execute(f"DETACH {database}")
        raise


def _create(con: Connection, schema: str) -> None:
    con.execute(f"CREATE SCHEMA IF NOT EXISTS {schema}")
    # DuckDB takes in the scalar macros while Python writes the others.
    with closing(con.cursor()) as second, ThreadPoolExecutor(1) as pool:
        created = pool.submit(second.execute, creations(schema, scalars()))
        con.execute(creations(schema, tables()))
        created.result()
    con.execute(f"CREATE SEQUENCE {schema}.{_MARKER}")


def _search_also(con: Connection, ours: str) -> None:
    """The current database's own schema comes first, or ours would hide its tables and get its new ones."""
    query = STEPS.search_path(ours).sql.text()
    con.execute(f"SET search_path = {literal_text(con.execute(query).fetchall()[0][0])}")
