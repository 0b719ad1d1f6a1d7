import gc
from dataclasses import dataclass

import pytest

from liftsql.cli.main import run
from tests.engines.stores import Stores


def pytest_collection_finish():
    """Each search for garbage would otherwise go through all the libraries' objects."""
    gc.freeze()


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command line in this process. It shows no progress, however slow the machine."""
    monkeypatch.setattr("liftsql.cli.progress.QUIET_SECONDS", 3600)

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return call


@pytest.fixture(scope="session")
def stores():
    """The real engines by name: duckdb, postgres, clickhouse, spark and connect."""
    with Stores() as started:
        yield started
