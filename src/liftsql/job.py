"""One job: the engine that it runs on, the relations that it has stored there, and what it tells its user."""

from collections.abc import Callable

from liftsql.engines.base import Engine, Row
from liftsql.errors import LiftsqlError, LimitError
from liftsql.query.fold import relations_behind
from liftsql.query.sql import Relation, Sql, bind
from liftsql.summary import Summary

Progress = Callable[[str], None]
_GUARDED = "SELECT * FROM $rows AS guarded WHERE (SELECT CASE WHEN $holds THEN true ELSE error($message) END)"


class Job:
    """A *live* job runs its relations one by one, so it can choose from the data, work in parts and refuse
    early. Any other ends as one statement, and its analysis can't look at the data.
    """

    def __init__(self, engine: Engine, *, live: bool = True, progress: Progress | None = None) -> None:
        self.engine, self.dialect, self.live = engine, engine.dialect, live and engine.can_store
        self.progress = progress or (lambda activity: None)
        self.summary = Summary()
        self._tables: dict[Relation, str] = {}
        self._sizes: dict[Relation, int] = {}

    def prepare(self, sql: Sql) -> str:
        """Run the stored relations behind `sql`, and return the statement that is left to run."""
        if self.engine.can_store:
            for relation in relations_behind(sql, self._tables):
                if relation.stored:
                    self._store(relation)
        return self.engine.statement(sql, self._tables)

    def rows(self, query: Sql | Relation) -> list[Row]:
        """Run a small query now. A relation is run as it stands, so its order holds."""
        return self.engine.fetch(self.prepare(query.sql if isinstance(query, Relation) else query))

    def row(self, query: Sql | Relation) -> Row:
        return self.rows(query)[0]

    def peek(self, query: Sql | Relation) -> list[Row]:
        """Like `rows`, for what only goes into the summary: a job that isn't live gets none."""
        return self.rows(query) if self.live else []

    def size(self, relation: Relation) -> int:
        """Run a stored relation now, and count its rows."""
        if relation not in self._sizes:
            self.prepare(Sql((relation,)))
        return self._sizes[relation]

    def release(self, *relations: Relation) -> None:
        """Free stored relations that nothing will read again."""
        for relation in relations:
            if relation in self._tables:
                self.engine.drop(self._tables.pop(relation))

    def require(self, rows: Relation, holds: Sql, error: LiftsqlError) -> Relation:
        """`rows`, provided that a condition holds. A live job fails now, and another when they are read."""
        if self.live:
            # Not through SQL's error(), which would abort a transaction that the caller has open.
            if not self.row(bind("SELECT $holds AS holds", holds=holds))["holds"]:
                raise error
            return rows
        # An engine that can't keep a relation within a statement would work it out again just to count it.
        if isinstance(error, LimitError) and not self.dialect.keeps_ctes:
            return rows
        return rows.select(_GUARDED, holds=holds, message=self.message_of(error))

    def message_of(self, error: LiftsqlError) -> str:
        """What a statement says when it raises this error."""
        return str(error)

    def _store(self, relation: Relation) -> None:
        if relation.activity:
            self.progress(relation.activity)
        sql = relation.sql
        if relation.native:
            sql = bind("SELECT * FROM $rows", rows=Relation(relation.name, sql, native=True))
        query = self.engine.statement(sql, self._tables)
        self._tables[relation], self._sizes[relation] = self.engine.store(relation.name, query)
