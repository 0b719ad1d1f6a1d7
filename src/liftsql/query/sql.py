"""SQL with its holes filled: fragments, and the relations that they read."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from operator import attrgetter

from liftsql.query.deferred import constant, quoted

# `$name`, or `$name.field` for a field of what is handed in under that name.
_HOLE = re.compile(r"\$([a-z_][a-z0-9_]*(?:\.[a-z_][a-z0-9_]*)*)")


@dataclass(frozen=True, eq=False)
class Relation:
    """A named query. It runs only if something that is asked for reads it."""

    name: str
    sql: "Sql"
    # Computed once and kept, as a scratch table or a materialized CTE; otherwise read like a view.
    stored: bool = False
    # Computed once in each statement that reads it, which is cheaper than a table if there is only one.
    shared: bool = False
    # Already in the engine's own dialect, so never translated.
    native: bool = False
    # Its expressions are costly, so an engine must not paste them into each one that reads them.
    fenced: bool = False
    # What to tell someone who waits for it.
    activity: str = ""
    # The formulas that are among its columns already. In a macro, one may come with the condition for that.
    measures: frozenset[str | tuple[str, str]] = frozenset()

    def select(self, template: str, /, **values: object) -> "Relation":
        """A query that reads this relation as `$rows`, and keeps all of its columns."""
        return Relation(self.name, bind(template, rows=self, **values), measures=self.measures)

    def where(self, condition: str, /, **values: object) -> "Relation":
        return self.select(f"SELECT * FROM $rows AS kept WHERE {condition}", **values)

    def held(self, activity: str = "") -> "Relation":
        """The same rows, stored, for when they are read more than once."""
        return self if self.stored else replace(self, stored=True, activity=activity or self.activity)

    def or_else(self, condition: str, other: "Relation") -> "Relation":
        choice = Sql(("SELECT * FROM ", Choice(condition, Sql((self,)), Sql((other,)))))
        sometimes = {
            (one, holds) if isinstance(one, str) else (one[0], f"{holds} AND {one[1]}")
            for way, holds in ((self, condition), (other, f"NOT {condition}"))
            for one in way.measures - (self.measures & other.measures)
        }
        return Relation(self.name, choice, measures=(self.measures & other.measures) | sometimes)


@dataclass(frozen=True)
class Choice:
    """One of two fragments, by a condition on a macro's arguments."""

    condition: str
    then: "Sql"
    otherwise: "Sql"


@dataclass(frozen=True)
class Sql:
    """Text that is safe to run, in DuckDB's dialect, with the relations that it reads left in place."""

    parts: tuple[str | Relation | Choice, ...]

    def relations(self) -> Iterator[Relation]:
        for part in self.parts:
            if isinstance(part, Relation):
                yield part
            elif isinstance(part, Choice):
                yield from (*part.then.relations(), *part.otherwise.relations())

    def text(
        self,
        name_of: Callable[[Relation], str] = attrgetter("name"),
        choice_of: Callable[[Choice], str] | None = None,
    ) -> str:
        def written(part: Relation | Choice) -> str:
            if isinstance(part, Relation):
                return name_of(part)
            assert choice_of, "Only a macro can hold a choice."
            return choice_of(part)

        return "".join(part if isinstance(part, str) else written(part) for part in self.parts)

    def or_else(self, condition: str, other: "Sql") -> "Sql":
        return self if self == other else Sql((Choice(condition, self, other),))


def raw(code: str) -> Sql:
    """Our own code, taken as it is. Never a user's text."""
    return Sql((f"{code}",))


def identifier(*parts: str) -> Sql:
    """A user's name for a column or table."""
    return join((raw(quoted(part)) for part in parts), ".")


def to_sql(value: object) -> Sql:
    """A fragment or a relation as itself, and any other value as a constant."""
    if isinstance(value, Sql):
        return value
    return Sql((value,)) if isinstance(value, Relation) else raw(constant(value))


def join(values: Iterable[object], separator: str = ", ") -> Sql:
    parts: list[str | Relation | Choice] = []
    for value in values:
        parts += (separator, *to_sql(value).parts)
    return Sql(tuple(parts[1:]))


def union(name: str, parts: Iterable[Relation]) -> Relation:
    selects = (bind("SELECT * FROM $part AS part", part=part) for part in parts)
    return Relation(name, join(selects, "\nUNION ALL\n"))


def bind(template: str, /, **values: object) -> Sql:
    """Fill each `$name` of our own template. A value that is missing or goes unused raises."""
    pieces, inputs = _split(template)
    if values.keys() != inputs:
        raise TypeError(f"{template[:60]!r} reads {sorted(inputs)}, and was given {sorted(values)}.")
    parts: list[str | Relation | Choice] = [pieces[0]]
    for hole, text in zip(pieces[1::2], pieces[2::2], strict=True):
        name, _, field = hole.partition(".")
        parts += (*to_sql(attrgetter(field)(values[name]) if field else values[name]).parts, text)
    return Sql(tuple(parts))


@lru_cache(maxsize=1024)
def _split(template: str) -> tuple[list[str], frozenset[str]]:
    pieces = _HOLE.split(template)
    return pieces, frozenset(hole.partition(".")[0] for hole in pieces[1::2])
