"""Open a ClickHouse client for a job, and keep its password out of every message."""

import logging
import os
import re
from contextlib import ExitStack
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

import clickhouse_connect
from clickhouse_connect.driver.client import Client
from clickhouse_connect.driver.exceptions import ClickHouseError

from liftsql.engines.clickhouse.settings import OLDEST_VERSION
from liftsql.errors import LiftsqlError

# The driver would give up on a step after five minutes of silence.
_LONGEST_STEP = 7 * 24 * 3600
_PARAMETERS = ("secure", "verify", "ca_cert", "client_cert", "client_cert_key", "connect_timeout")


def connect(address: str, cleanup: ExitStack) -> Client:
    """The user and the password may come from the variables that clickhouse-client reads."""
    parts, parameters = _parsed(address)
    password = unquote(parts.password or "") or os.environ.get("CLICKHOUSE_PASSWORD", "")
    try:
        client = clickhouse_connect.get_client(
            host=parts.hostname,
            port=parts.port,
            username=unquote(parts.username or "") or os.environ.get("CLICKHOUSE_USER", "default"),
            password=password,
            database=unquote(parts.path[1:]) or None,
            client_name="liftsql",
            send_receive_timeout=_LONGEST_STEP,
            **parameters,  # type: ignore[arg-type]
        )
    except (ClickHouseError, ValueError, OSError) as error:
        why = (
            reason(error).rstrip(".")
            if "DB::Exception" in str(error)
            else "no server answers there over HTTP"
        )
    else:
        cleanup.callback(client.close)
        return client
    # Raised out here, so that no traceback leads back to the driver's error and its connection details.
    raise LiftsqlError(
        f"Couldn't connect to ClickHouse: {why.replace(password, '***') if password else why}.\n"
        "Check --db and CLICKHOUSE_PASSWORD. The port is usually 8123, or 8443 with TLS."
    )


def _parsed(address: str) -> tuple[SplitResult, dict[str, str]]:
    try:
        parts = urlsplit(address)
        parameters = dict(parse_qsl(parts.query, strict_parsing=True))
        # After a stray /, ? or # in a password, its start is taken for the host and the port.
        if (
            parts.port != 0
            and "@" not in parts.path + parts.query + parts.fragment
            and parameters.keys() <= set(_PARAMETERS)
        ):
            return parts, parameters
    except ValueError:
        pass
    raise LiftsqlError(
        "--db is not an address like clickhouse://user@host:8123/database, which may end in ?secure=true.\n"
        "Put the password in CLICKHOUSE_PASSWORD, or write its /, ?, # and % as %2F, %3F, %23 and %25."
    )


def hush(cleanup: ExitStack) -> None:
    """The driver logs what it is about to raise."""
    logger, silent = logging.getLogger("clickhouse_connect"), logging.NullHandler()
    logger.addHandler(silent)
    cleanup.callback(logger.removeHandler, silent)


def check_usable(client: Client, settings: dict[str, str]) -> None:
    if not client.min_version(OLDEST_VERSION):
        raise LiftsqlError(f"liftsql needs ClickHouse {OLDEST_VERSION} or later, and this server is older.")
    if settings["readonly"] == "1":
        raise LiftsqlError(
            "This ClickHouse user has readonly = 1, and so can't give a query the settings that liftsql"
            " needs. Use one with readonly = 2, which can't change data either."
        )


def reason(error: Exception) -> str:
    """The server's message without its code, its version and its echo of our SQL."""
    text = str(error).split("DB::Exception: ", 1)[-1]
    echo = r":? [Ww]hile (?:executing|processing) |[.:]? [Ii]n scope |[.:]? [Ii]n query |\.? \([A-Z_]+\)"
    return re.split(echo, text)[0]
