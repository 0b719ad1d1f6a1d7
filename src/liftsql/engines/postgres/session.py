"""Open a PostgreSQL connection for a job, and keep its password out of every message."""

import os
import re
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus

from liftsql.engines.postgres.dialect import PostgresDialect
from liftsql.engines.server import kilobytes
from liftsql.errors import LiftsqlError

Connection = psycopg.Connection[tuple[object, ...]]
OLDEST_VERSION = 15
# A dead network is noticed within about a minute. The address overrides each of these.
_DEFAULTS = {
    "fallback_application_name": "liftsql",
    "keepalives_idle": "30",
    "keepalives_interval": "10",
    "keepalives_count": "3",
}
DEFAULT_MEMORY = "1GB"
# Whether all statements see one snapshot, and whether temporary tables are allowed.
ABILITIES = """
    SELECT
        current_setting('transaction_isolation') IN ('repeatable read', 'serializable'),
        current_setting('transaction_read_only') = 'off'
            AND has_database_privilege(current_database(), 'TEMP')
"""
# The role comes last, because it may not be allowed to change the others.
_SESSION_SETTINGS = """
    SELECT ARRAY(
        SELECT ARRAY[name, setting] FROM pg_settings
        WHERE source = 'session' AND name !~ '^(transaction_|client_encoding)'
    ) || ARRAY[['session_authorization', session_user::text], ['role', current_setting('role')]]
"""


def connect(address: str) -> Connection:
    """What the address leaves out comes from the PG* variables and .pgpass, as for psql."""
    return _connected(_parsed("postgresql://" + address.partition("://")[2]))


def connect_like(theirs: Any) -> Connection:
    """A connection with the login, the role and the built-in settings of one of psycopg2."""
    with theirs.cursor() as cursor:
        cursor.execute(_SESSION_SETTINGS)
        held = cursor.fetchone()[0]
    login = conninfo_to_dict(theirs.dsn) | {"password": theirs.info.password}
    con = _connected({name: str(value) for name, value in login.items() if value})
    for setting in held:
        con.execute("SELECT set_config(%s, %s, false)", setting)
    return con


def _connected(given: dict[str, str]) -> Connection:
    patience = {} if "PGCONNECT_TIMEOUT" in os.environ else {"connect_timeout": "15"}
    try:
        return psycopg.connect(
            psycopg.conninfo.make_conninfo(**_DEFAULTS | patience | given | {"client_encoding": "utf8"}),
            autocommit=True,
            prepare_threshold=None,
        )
    except psycopg.Error as error:
        reason = str(error).strip().splitlines()[0].removeprefix("connection failed: ")
    # Raised out here, so that no traceback leads back to the driver's error and its connection details.
    for secret in filter(None, (given.get("password"), given.get("sslpassword"))):
        reason = re.sub(rf'(?<="){re.escape(secret)}(?=")', "***", reason)
    raise LiftsqlError(
        f"Couldn't connect to PostgreSQL: {reason.rstrip('.')}.\nCheck --db, the PG* variables and .pgpass."
    )


def _parsed(address: str) -> dict[str, str]:
    try:
        given = {name: str(value) for name, value in conninfo_to_dict(address).items()}
    except (psycopg.Error, UnicodeError):
        given = None
    # After a stray @ or / in a password, the rest of it is taken for the host or the database.
    place = address.partition("://")[2].partition("?")[0]
    if (
        given is None
        or place.count("@") > 1
        or "@" in place.partition("/")[2]
        or not re.fullmatch(r"[\d,]*", given.get("port", ""))
    ):
        raise LiftsqlError(
            "--db is not an address like postgresql://user@host:5432/database.\n"
            "Put the password in PGPASSWORD or .pgpass, or write its @, / and % as %40, %2F and %25."
        )
    return given


def check_usable(con: Connection) -> None:
    if con.closed:
        raise LiftsqlError("The connection given as con= is closed. Open a new one.")
    if con.info.transaction_status == TransactionStatus.INERROR:
        raise LiftsqlError("The connection given as con= is in a failed transaction. Roll it back first.")
    if con.info.server_version < OLDEST_VERSION * 10_000:
        raise LiftsqlError(f"liftsql needs PostgreSQL {OLDEST_VERSION} or later, and this server is older.")


def settings(memory_limit: str | None, threads: int | None) -> dict[str, str]:
    """What a job sets for the length of its transaction."""
    # A statement holds a few sorts and hash tables at once, and each hash table may take twice work_mem.
    work_mem = max(kilobytes(memory_limit or DEFAULT_MEMORY) // 8, 64)
    chosen = {
        "work_mem": f"{min(work_mem, 2**21 - 1)}kB",
        **PostgresDialect.planning,
        "default_statistics_target": "10",
        "cursor_tuple_fraction": "1",
        "extra_float_digits": "3",
        # The forms that the driver reads. The order of day and month in the user's own SQL stays theirs.
        "DateStyle": "ISO",
        "IntervalStyle": "postgres",
    }
    return chosen | ({"max_parallel_workers_per_gather": str(min(threads - 1, 1024))} if threads else {})
