"""All that differs between engines and needs no connection.

Code outside an engine's folder asks this, and never for the engine's name. Every job loads every dialect,
so each imports no driver, and its rewrites only when they are used.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any, NamedTuple

from liftsql.query.fold import Translate, fold
from liftsql.query.sql import Relation, Sql, bind
from liftsql.query.steps import Step, Steps
from liftsql.query.text import identifier_text


@dataclass(frozen=True)
class Database:
    """What a job connects to, and what for. With neither `con` nor `db`, it is an empty DuckDB."""

    con: Any = None
    db: str | PathLike[str] | None = None
    # Whether the job only prints its SQL, and whether it makes something that is to stay.
    prints: bool = False
    writes: bool = False
    memory_limit: str | None = None
    threads: int | None = None


class Script(NamedTuple):
    """Queries to print, with any statements that must run before and after them."""

    queries: Sequence[str]
    before: str = ""
    after: str = ""


class Dialect(ABC):
    # sqlglot's name for it, and the one for messages.
    name: str
    title: str
    # How --db names it: the schemes of its addresses, and the forms that messages show.
    schemes: tuple[str, ...] = ()
    addresses: tuple[str, ...]
    # How con= does. By name, because importing a driver takes long and it may not be installed.
    driver: str
    connection_class: str
    connection_title: str
    # In bytes, for each part of a table's name.
    longest_name = math.inf
    # Whether steps run as they are written, and so may use all that DuckDB has.
    is_native = False
    # Whether it has the bit strings and the recursive queries of the bitmap kernel.
    has_bitmaps = False
    recurses = False
    # Whether it has the standard's recursive queries, whose step may read the last round only once.
    recurses_plainly = False
    # Whether a statement plans and works out a CTE once, however often it is read.
    keeps_ctes = True
    # Whether rows are spread over machines, so that numbering them all in one order is costly.
    is_distributed = False
    # What ends a query whose expressions must not be pasted into those that read them.
    fence = ""
    # Its own versions of steps, where a translation would be slow.
    steps: Steps | None = None

    def own(self, step: Step) -> Step:
        return self.steps.declared.get(step.name, step) if self.steps else step

    @abstractmethod
    def translate(self, query: str, pretty: bool = False) -> str:
        """One query, given in DuckDB's dialect."""

    def statement(
        self, sql: Sql, ready: Mapping[Relation, str] | None, translate: Translate, is_whole_job: bool
    ) -> str:
        """`sql` and the steps behind it as one query."""
        return fold(sql, ready, translate, self.keeps_ctes, self.fence)

    def script(
        self, queries: Sequence[Sql], statement: Callable[[Sql, Mapping[Relation, str]], str]
    ) -> Script:
        """What --sql prints. `statement` is the engine's."""
        return Script([statement(sql, {}) for sql in queries])

    def quoted(self, *parts: str) -> str:
        return identifier_text(*parts, dialect=self.name)

    def by_code_point(self, text: Sql) -> Sql:
        """The text, to be compared and sorted by code point. Translation gives a cast that collation."""
        return bind("CAST($text AS VARCHAR)", text=text)

    def path_as_table(self, name: str) -> str | None:
        """The SQL for a path that a server reads by itself; None for any other name."""
        return None

    def connection_of(self, source: Any, database: Database) -> Any:
        """The connection that `source` must be read in, if it is a frame of this engine's."""
        return None
