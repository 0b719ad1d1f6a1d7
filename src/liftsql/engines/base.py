"""What the pipeline asks of a database. An engine knows no formula and no step by name."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from threading import RLock
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from liftsql.engines.dialect import Dialect
from liftsql.query.sql import Relation, Sql
from liftsql.wording import nearest

if TYPE_CHECKING:
    import pyarrow as pa

Row = dict[str, Any]
_TURNS: WeakKeyDictionary[object, RLock] = WeakKeyDictionary()


def turn_on(con: object) -> RLock:
    """A connection has one result, one transaction and one set of settings, so threads take turns on it."""
    return _TURNS.setdefault(con, RLock())


def table_hint(name: str, known: Sequence[str]) -> str:
    """What to say after "there is no such table"."""
    if close := nearest(name, known):
        return f"Did you mean {close}?"
    return f"It has {', '.join(known[:10])}." if known else "It has no tables that you may read."


class Engine(ABC):
    """One job's use of one database. Queries arrive as text in the engine's own dialect."""

    dialect: Dialect
    # False where scratch tables are forbidden: the job then runs as one statement.
    can_store: bool = True
    # Whether there is a database of the user's, in which a name can be a table.
    has_database: bool = True
    is_connected: bool = True

    def __init__(self) -> None:
        self._token, self._count = f"liftsql_{secrets.token_hex(4)}", 0

    def scratch_name(self, name: str) -> str:
        """A name that no other job, and no other object of this one, has."""
        self._count += 1
        return f"{self._token}_{self._count}_{name}"

    def statement(self, sql: Sql, ready: Mapping[Relation, str] | None = None) -> str:
        """`sql` and the steps behind it as one query in this engine's dialect."""
        return self.dialect.statement(sql, ready, self.translate, not self.can_store)

    def translate(self, query: str) -> str:
        return query

    @abstractmethod
    def table(self, name: str) -> str:
        """The user's table or view as quoted SQL, or an error that says it is missing."""

    @abstractmethod
    def locate(self, name: str) -> tuple[str, ...] | None:
        """The full name of the table or view that `name` means, or None if there is none."""

    @abstractmethod
    def columns(self, query: str) -> dict[str, str]:
        """The names and types of a query's columns, without running it."""

    @abstractmethod
    def fetch(self, query: str) -> list[Row]:
        """A few rows as Python values."""

    @abstractmethod
    def arrow(self, query: str) -> "pa.Table":
        """A whole result."""

    @abstractmethod
    def store(self, name: str, query: str) -> tuple[str, int]:
        """Run a query into a scratch table; return that table as SQL, and its number of rows."""

    @abstractmethod
    def drop(self, table: str) -> None:
        """Free a scratch table before the job ends."""

    @abstractmethod
    def close(self) -> None:
        """Remove every scratch object and restore every setting. Called on failure too."""

    def by_code_point(self, text: Sql) -> Sql:
        return self.dialect.by_code_point(text)

    def may_read_files(self, name: str) -> bool:
        """Whether a table or view of this name may stand for files on this machine."""
        return False

    def is_steady(self, name: str) -> bool:
        """Whether a table is cheap to read again, and gives the same rows. If not, a job copies it once."""
        return True

    def capacity(self) -> tuple[int, int]:
        """Threads and bytes of memory, for an engine that leaves it to the plan to keep within them."""
        raise NotImplementedError

    @contextmanager
    def errors(self) -> Iterator[None]:
        """Turn the driver's errors inside the block into ours, and its interrupt into KeyboardInterrupt."""
        yield

    @contextmanager
    def tuned(self, **settings: object) -> Iterator[None]:
        """Settings that only make a few statements faster. An engine may ignore them."""
        yield
