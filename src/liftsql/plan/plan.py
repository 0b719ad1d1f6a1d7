"""The list of steps that a job builds up, and the names by which later steps read them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from liftsql.errors import LiftsqlError, LimitError
from liftsql.query.files import read_code
from liftsql.query.sql import Relation, Sql, bind
from liftsql.summary import Summary


class Capacity(NamedTuple):
    """What the engine may use, so that a plan can cut its work to fit."""

    threads: int
    memory_bytes: int


class Plan:
    """Steps and values by name. A `$name` in a SQL file reads the latest one of that name.

    A step runs only if something asked for reads it. Without a probe the plan is to be folded into one
    statement, and can't look at the data.
    """

    def __init__(self, dialect: str = "duckdb", probe: Any = None) -> None:
        self.dialect = dialect
        self.scope: dict[str, object] = {}
        # For each step name, the measures that are already among its columns.
        self.computed: dict[str, set[str]] = {}
        # The row of sql/baskets/totals.sql, once a live plan has read its source.
        self.totals: dict[str, int] = {}
        self.summary = Summary()
        self._probe = probe

    @property
    def live(self) -> bool:
        return self._probe is not None

    def sql(self, template: str, /, **values: object) -> Sql:
        names = set(re.findall(r"\$([a-z_][a-z0-9_]*)", template))
        return bind(
            template, **{name: values[name] if name in values else self.scope[name] for name in names}
        )

    def load(self, file: str, /, **values: object) -> Sql:
        """`sql/<file>.sql` with its holes filled."""
        return self.sql(read_code(file), **values)

    def define(
        self,
        name: str,
        sql: Sql,
        *,
        stored: bool = False,
        shared: bool = False,
        native: bool = False,
        activity: str = "",
    ) -> Relation:
        self.scope[name] = step = Relation(name, sql, stored, shared, native, activity=activity)
        return step

    def view(self, file: str, name: str = "", /, **values: object) -> Relation:
        """A step that is computed wherever it is read. It is named after its file by default."""
        return self.define(name or file.rpartition("/")[2], self.load(file, **values))

    def shared(self, file: str, name: str = "", /, **values: object) -> Relation:
        """A step that is computed once in each statement that reads it."""
        return self.define(name or file.rpartition("/")[2], self.load(file, **values), shared=True)

    def table(self, file: str, name: str = "", /, *, activity: str = "", **values: object) -> Relation:
        """A step that is computed once and kept."""
        name = name or file.rpartition("/")[2]
        return self.define(name, self.load(file, **values), stored=True, activity=activity)

    def step(self, name: str) -> Relation:
        step = self.scope[name]
        assert isinstance(step, Relation)
        return step

    def rows(self, sql: Sql) -> list[dict[str, Any]]:
        """Run a small query now. Live plans only."""
        assert self._probe is not None
        return self._probe.rows(sql)  # type: ignore[no-any-return]

    def row(self, sql: Sql) -> dict[str, Any]:
        return self.rows(sql)[0]

    def size(self, step: Relation) -> int:
        """Run a stored step now and count its rows. Live plans only."""
        assert self._probe is not None
        return int(self._probe.size(step))

    def capacity(self) -> Capacity:
        assert self._probe is not None
        return Capacity(*self._probe.engine.capacity())

    def require(self, name: str, condition: Sql, error: LiftsqlError) -> None:
        """Fail unless `condition` holds: now if the plan is live, else when the step `name` is read."""
        if self.live:
            # Not through SQL's error(), which would abort a transaction that the caller has open.
            if not self.row(self.sql("SELECT $condition AS holds", condition=condition))["holds"]:
                raise error
        # In one statement Spark would work the step out again just to count it, so no limit applies there.
        elif self.dialect != "spark" or not isinstance(error, LimitError):
            guarded = self.load(
                "results/guarded", rows=self.step(name), condition=condition, message=str(error)
            )
            self.define(name, guarded)

    def release(self, *steps: Relation) -> None:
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
            with self._probe.engine.tuned(**settings):
                yield
