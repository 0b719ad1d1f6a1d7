"""Open a DuckDB connection for a job, and change its settings only for as long as the job runs."""

import atexit
import math
import os
import re
import secrets
import shutil
import tempfile
import threading
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any

import duckdb

from liftsql.errors import LiftsqlError, LimitError, first_line
from liftsql.query.text import identifier_text, literal_text

Connection = duckdb.DuckDBPyConnection
# Held by a job that sets limits on a database that others may share: they would restore each other's.
SHARED_SETTINGS = threading.RLock()
_UNITS = {"bytes": 1, "KiB": 2**10, "MiB": 2**20, "GiB": 2**30, "TiB": 2**40, "PiB": 2**50}


def connect(db: str | None, writes: bool, cleanup: ExitStack, alone: bool = False) -> Connection:
    """A connection that `cleanup` closes: to the file `db`, which must exist, or to an empty database.

    A job that changes a setting of the whole database needs to be `alone` in it.
    """
    if db is None and not alone:
        return cleanup.enter_context(_empty_database(os.getpid()).cursor())
    if db is not None and not Path(db).is_file():
        raise LiftsqlError(f"There is no database file {db!r}. Check --db.")
    con = _new_database(cleanup)
    if db is None:
        return con
    try:
        # Attached under its usual name, which the file's own views may use.
        con.execute(f"ATTACH {literal_text(str(Path(db).resolve()))} (TYPE duckdb, READ_ONLY {not writes})")
        (name,) = con.execute(
            "SELECT database_name FROM duckdb_databases() WHERE path IS NOT NULL"
        ).fetchall()[0]
        con.execute(f"USE {identifier_text(name)}")
        return con
    except (duckdb.BinderException, duckdb.ResourceInUseException):
        return cleanup.enter_context(_join(db, writes))
    except duckdb.Error as error:
        if "lock" in str(error).lower():
            raise LiftsqlError(
                f"{db} is locked by another program. Close it there, or work on a copy."
            ) from None
        raise LiftsqlError(f"{db} can't be opened as a DuckDB database: {first_line(error)}") from None


def _new_database(cleanup: ExitStack) -> Connection:
    # Spill files get a folder of their own, which DuckDB makes only if it needs it.
    spill = Path(tempfile.gettempdir()) / f"liftsql_{secrets.token_hex(8)}"
    cleanup.callback(shutil.rmtree, spill, ignore_errors=True)
    config: dict[str, Any] = {
        "temp_directory": str(spill),
        "autoinstall_known_extensions": "false",
        "enable_external_file_cache": "false",
    }
    con = cleanup.enter_context(duckdb.connect(config=config))
    # Otherwise what a filter means by a zoned timestamp would depend on the machine.
    con.execute("SET GLOBAL TimeZone = 'UTC'")
    return con


@cache
def _empty_database(process: int) -> Connection:
    """Starting DuckDB takes as long as a small job, so a process does it once. It never holds any data:
    a job's scratch tables belong to the job's own connection.
    """
    cleanup = ExitStack()
    atexit.register(lambda: cleanup.close() if os.getpid() == process else None)
    return _new_database(cleanup)


def _join(db: str, writes: bool) -> Connection:
    """This process has the file open already, and a second connection must use the same mode."""
    try:
        return duckdb.connect(db, read_only=not writes)
    except duckdb.ConnectionException:
        return duckdb.connect(db, read_only=writes)


def in_transaction(con: Connection) -> bool:
    first, second = (con.execute("SELECT txid_current()").fetchall() for _ in range(2))
    return first == second


def set_for_session(con: Connection, name: str, value: object, cleanup: ExitStack | None) -> None:
    """A connection that ends with the job needs no `cleanup` to put the setting back."""
    if cleanup is not None:
        cleanup.callback(_restore, con, f"SESSION {name}", current(con, name))
    con.execute(f"SET SESSION {name} = {literal_text(value)}")


def set_for_database(con: Connection, name: str, value: object, cleanup: ExitStack) -> None:
    """Through a connection of its own, which works even if the caller's transaction has been aborted."""
    cursor = cleanup.enter_context(con.cursor())
    before = current(cursor, name)
    cursor.execute(f"SET {name} = {literal_text(value)}")
    cleanup.callback(_restore, cursor, name, before)


def _restore(con: Connection, setting: str, before: object) -> None:
    with suppress(duckdb.TransactionException):
        con.execute(f"RESET {setting}")
        if current(con, setting.split()[-1]) != before:
            if setting == "memory_limit":
                # DuckDB tells the limit only to one decimal, and would round that down once more.
                before = f"{size_in_bytes(str(before))} bytes"
            con.execute(f"SET {setting} = {literal_text(before)}")


def current(con: Connection, name: str) -> object:
    return con.execute(f"SELECT current_setting({literal_text(name)})").fetchall()[0][0]


def size_in_bytes(reported: str) -> int:
    """A size as DuckDB reports it, such as `18.8 GiB`. No limit is reported in other words."""
    number, _, unit = reported.partition(" ")
    return math.ceil(float(number) * _UNITS[unit]) if unit in _UNITS else 2**62


def failure(error: duckdb.Error) -> LiftsqlError:
    reason = first_line(error)
    if re.search(r"duckdb_temp_.*(No space left|quota exceeded|File too large)", reason):
        return LimitError(
            "The temporary folder is full. Free some space there, set TMPDIR to a larger folder (on your own"
            f" connection, temp_directory), or raise --memory-limit.\nDuckDB said: {reason}"
        )
    return LiftsqlError(f"DuckDB stopped: {reason}")


def exportable(column: str, type_name: str) -> str:
    """A column in a type that Arrow and Parquet hold exactly. Neither has integers of 128 bits."""
    # Quoted names and an ENUM's values may hold any word.
    exact = re.sub(r"""("[^"]*"|'[^']*')|\bU?HUGEINT\b""", lambda found: found[1] or "VARCHAR", type_name)
    name = identifier_text(column)
    return name if exact == type_name else f"CAST({name} AS {exact}) AS {name}"
