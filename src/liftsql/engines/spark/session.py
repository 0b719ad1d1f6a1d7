"""Open a Spark session for a job, and change its settings only for as long as the job runs."""

import logging
import os
import re
import shutil
import tempfile
import warnings
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from pyspark.logger import PySparkLogger
from pyspark.sql import SparkSession

from liftsql.engines.server import kilobytes
from liftsql.errors import LiftsqlError

DEFAULT_MEMORY = "3GB"
# Spark refuses to start with less.
_LEAST_KILOBYTES = 512 * 1024
# What our SQL's text means depends on these.
_SETTINGS = {
    "spark.sql.variable.substitute": "false",
    "spark.sql.parser.escapedStringLiterals": "false",
    # Otherwise a failed cast is NULL, and an overflow wraps around.
    "spark.sql.ansi.enabled": "true",
    # This one is only for speed: it takes long over our many columns, and our steps gain nothing from it.
    "spark.sql.constraintPropagation.enabled": "false",
}
# For a Spark of our own. It has no UI to describe plans for, one session, and no network.
LEAN = {
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.sql.ui.explainMode": "simple",
    "spark.sql.artifact.isolation.enabled": "false",
    "spark.shuffle.sort.bypassMergeThreshold": "1",
    "spark.broadcast.compress": "false",
}


def open_session(address: str, memory_limit: str | None, threads: int | None, cleanup: ExitStack) -> Any:
    """A session that `cleanup` ends, unless this process had it running already."""
    if address.lower().startswith("sc://"):
        refuse_resources(memory_limit, threads)
        return _connect(address, cleanup)
    if address.lower().rstrip("/") != "spark://local":
        raise LiftsqlError(
            "--db takes spark://local, or sc://host:port for Spark Connect. For another cluster, pass its"
            " SparkSession as con= in Python."
        )
    if (running := SparkSession.getActiveSession()) is not None:
        refuse_resources(memory_limit, threads)
        return running
    return _start_local(memory_limit, threads, cleanup)


def refuse_resources(memory_limit: str | None, threads: int | None) -> None:
    if memory_limit is not None or threads is not None:
        raise LiftsqlError(
            "A Spark that is already running has its size. Leave out --memory-limit and --threads."
        )


def _connect(address: str, cleanup: ExitStack) -> Any:
    from pyspark.errors import PySparkException
    from pyspark.sql.connect.client.retries import DefaultPolicy
    from pyspark.sql.connect.session import SparkSession as RemoteSession

    # No message repeats the address, which may hold a token.
    try:
        session = RemoteSession("sc://" + address.partition("://")[2])
    except (PySparkException, ValueError):
        session = None
    if session is None:
        raise LiftsqlError("--db is not an address like sc://host:15002 or sc://host:443/;token=...")
    # By default a server that is gone is retried for ten minutes.
    session.client.set_retry_policies([DefaultPolicy(max_retries=4)])
    cleanup.callback(session.stop)
    return session


def _start_local(memory_limit: str | None, threads: int | None, cleanup: ExitStack) -> Any:
    if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
        raise LiftsqlError("spark://local needs Java 17 or later. Install it, or set JAVA_HOME.")
    folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="liftsql_"))
    settings = local_settings(memory_limit, threads, folder)
    session = SparkSession.builder.appName("liftsql").config(map=settings).getOrCreate()
    cleanup.callback(session.stop)
    return session


def local_settings(memory_limit: str | None, threads: int | None, folder: str) -> dict[str, Any]:
    """For a Spark on this machine that keeps to loopback and leaves nothing outside `folder`."""
    quiet = Path(__file__).with_name("logging.properties").as_uri()
    threads = threads or os.cpu_count() or 1
    return {
        "spark.master": f"local[{threads}]",
        "spark.driver.memory": f"{max(kilobytes(memory_limit or DEFAULT_MEMORY), _LEAST_KILOBYTES)}k",
        "spark.driver.extraJavaOptions": f"-XX:+UseParallelGC -Dlog4j2.configurationFile={quiet}",
        "spark.driver.maxResultSize": "0",
        "spark.driver.host": "127.0.0.1",
        "spark.sql.shuffle.partitions": str(8 * threads),
        "spark.sql.warehouse.dir": folder,
        **LEAN,
    }


def hush(cleanup: ExitStack) -> None:
    """The client logs the stack of each failed or interrupted query, and adds warnings."""

    def is_theirs(record: logging.LogRecord) -> bool:
        return record.name == "root" and "py4j" not in record.pathname

    for logger in (logging.getLogger(), PySparkLogger.getLogger("SQLQueryContextLogger")):
        logger.addFilter(is_theirs)
        cleanup.callback(logger.removeFilter, is_theirs)
    cleanup.enter_context(warnings.catch_warnings())
    warnings.filterwarnings("ignore", r"PySpark does not yet fully support pandas|\[RETRIES_EXCEEDED")


def is_remote(session: Any) -> bool:
    return type(session).__module__.startswith("pyspark.sql.connect")


def prepare(session: Any, cleanup: ExitStack) -> None:
    if is_remote(session):
        # The client files a checkpoint under the thread's active session, whichever session made it.
        active = session._active_session
        cleanup.callback(setattr, active, "session", getattr(active, "session", None))
        active.session = session
    for name, value in _SETTINGS.items():
        if (before := session.conf.get(name)) != value:
            session.conf.set(name, value)
            cleanup.callback(session.conf.set, name, before)


def reason(error: Exception) -> str:
    """Spark's message without the job that it failed in, its class, and its place in our SQL."""
    text = str(error)
    if (found := re.search(r"\[[A-Z_.]{6,}\] (.*)", text, re.DOTALL)) or (
        found := re.search(r"(?:Exception|Error): (.*)", text)
    ):
        text = found[1]
    return re.split(r" SQLSTATE: |; line \d+ pos", text)[0]
