"""The list of steps that a job builds up, and the names by which later steps read them."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Protocol

from liftsql.query.files import read_code
from liftsql.query.sql import Sql, Step, bind
from liftsql.summary import Summary


class Probe(Protocol):
    """Runs steps while the plan is still being made, so that choices can follow the data."""

    def fetch(self, sql: Sql) -> list[dict[str, Any]]: ...

    def size(self, step: Step) -> int: ...

    def release(self, step: Step) -> None: ...

    def tuned(self, **settings: object) -> AbstractContextManager[None]: ...


class Plan:
    """Steps and values by name. A `$name` in a SQL file reads the latest one of that name.

    A step runs only if something asked for reads it. Without a probe the plan is to be folded into one
    statement, and can't look at the data.
    """

    def __init__(self, dialect: str = "duckdb", probe: Probe | None = None) -> None:
        self.dialect = dialect
        self.scope: dict[str, object] = {}
        self.summary = Summary()
        self._probe = probe

    @property
    def live(self) -> bool:
        return self._probe is not None

    def sql(self, template: str, /, **values: object) -> Sql:
        return bind(template, self.scope, **values)

    def load(self, file: str, /, **values: object) -> Sql:
        """`sql/<file>.sql` with its holes filled."""
        return self.sql(read_code(file), **values)

    def define(
        self, name: str, sql: Sql, *, stored: bool = False, native: bool = False, activity: str = ""
    ) -> Step:
        self.scope[name] = step = Step(name, sql, stored, native, activity)
        return step

    def view(self, file: str, name: str = "", /, **values: object) -> Step:
        """A step that is computed wherever it is read. It is named after its file by default."""
        return self.define(name or file.rpartition("/")[2], self.load(file, **values))

    def table(self, file: str, name: str = "", /, *, activity: str = "", **values: object) -> Step:
        """A step that is computed once and kept."""
        name = name or file.rpartition("/")[2]
        return self.define(name, self.load(file, **values), stored=True, activity=activity)

    def step(self, name: str) -> Step:
        step = self.scope[name]
        assert isinstance(step, Step)
        return step

    def rows(self, sql: Sql) -> list[dict[str, Any]]:
        """Run a small query now. Live plans only."""
        assert self._probe is not None
        return self._probe.fetch(sql)

    def row(self, sql: Sql) -> dict[str, Any]:
        return self.rows(sql)[0]

    def size(self, step: Step) -> int:
        """Run a stored step now and count its rows. Live plans only."""
        assert self._probe is not None
        return self._probe.size(step)

    def release(self, *steps: Step) -> None:
        """Free stored steps that nothing will read again."""
        if self._probe is not None:
            for step in steps:
                self._probe.release(step)

    @contextmanager
    def tuned(self, **settings: object) -> Iterator[None]:
        """Engine settings for the steps that run inside the block."""
        if self._probe is None:
            yield
        else:
            with self._probe.tuned(**settings):
                yield
