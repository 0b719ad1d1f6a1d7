"""Run a plan's steps one by one on an engine."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from liftsql.engines.base import Engine, Row
from liftsql.plan.plan import Capacity
from liftsql.query.fold import steps_behind
from liftsql.query.sql import Sql, Step

Progress = Callable[[str], None]


class Runner:
    """Stores each step the first time that something reads it."""

    def __init__(self, engine: Engine, progress: Progress | None = None) -> None:
        self.engine = engine
        self.progress = progress or (lambda activity: None)
        self._tables: dict[Step, str] = {}
        self._sizes: dict[Step, int] = {}

    def prepare(self, sql: Sql) -> str:
        """Run the stored steps behind `sql`, and return the statement that is left to run."""
        if self.engine.can_store:
            for step in steps_behind(sql, self._tables):
                if step.stored:
                    self._store(step)
        return self.engine.statement(sql, self._tables)

    def fetch(self, sql: Sql) -> list[Row]:
        return self.engine.fetch(self.prepare(sql))

    def size(self, step: Step) -> int:
        if step not in self._sizes:
            self.prepare(Sql(("SELECT * FROM ", step)))
        return self._sizes[step]

    def release(self, step: Step) -> None:
        if step in self._tables:
            self.engine.drop(self._tables.pop(step))

    def tuned(self, **settings: object) -> AbstractContextManager[None]:
        return self.engine.tuned(**settings)

    def capacity(self) -> Capacity:
        return Capacity(*self.engine.capacity())

    def _store(self, step: Step) -> None:
        if step.activity:
            self.progress(step.activity)
        sql = Sql(("SELECT * FROM ", Step(step.name, step.sql, native=True))) if step.native else step.sql
        query = self.engine.statement(sql, self._tables)
        self._tables[step], self._sizes[step] = self.engine.store(step.name, query)
