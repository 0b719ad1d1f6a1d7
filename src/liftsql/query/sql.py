"""SQL with its holes filled: fragments, and the named steps that they read."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from liftsql.query.text import identifier_text, literal_text

_HOLE = re.compile(r"\$([a-z_][a-z0-9_]*)")


@dataclass(frozen=True, eq=False)
class Step:
    """A named query. Its name in SQL is chosen when a statement is written."""

    name: str
    sql: "Sql"
    # Computed once and kept, as a scratch table or a materialized CTE; otherwise read like a view.
    stored: bool = False
    # Computed once in each statement that reads it, which is cheaper than a table if there is only one.
    shared: bool = False
    # Already in the engine's own dialect, so never translated.
    native: bool = False
    # What to tell someone who waits for it.
    activity: str = ""


@dataclass(frozen=True)
class Sql:
    """Text that is safe to run, in DuckDB's dialect, with the steps that it reads left in place."""

    parts: tuple[str | Step, ...]

    def steps(self) -> Iterator[Step]:
        return (part for part in self.parts if isinstance(part, Step))

    def text(self, name_of: Callable[[Step], str] = lambda step: step.name) -> str:
        return "".join(part if isinstance(part, str) else name_of(part) for part in self.parts)


def raw(code: str) -> Sql:
    """Our own code, taken as it is. Never a user's text."""
    return Sql((code,))


def identifier(*parts: str) -> Sql:
    """A user's name for a column or table."""
    return raw(identifier_text(*parts))


def to_sql(value: object) -> Sql:
    """A fragment or step as itself, and any other value as a literal."""
    if isinstance(value, Sql):
        return value
    return Sql((value if isinstance(value, Step) else literal_text(value),))


def join(values: Iterable[object], separator: str = ", ") -> Sql:
    parts: list[str | Step] = []
    for value in values:
        parts += (separator, *to_sql(value).parts)
    return Sql(tuple(parts[1:]))


def bind(template: str, scope: Mapping[str, object] | None = None, /, **values: object) -> Sql:
    """Fill each `$name` of our own template from `values`, else from `scope`. A missing one raises."""
    parts: list[str | Step] = []
    for place, piece in enumerate(_split(template)):
        if place % 2 == 0:
            parts.append(piece)
        else:
            parts += to_sql(values[piece] if piece in values or scope is None else scope[piece]).parts
    return Sql(tuple(parts))


@lru_cache(maxsize=512)
def _split(template: str) -> list[str]:
    return _HOLE.split(template)
