"""Translate SQL whose holes and choices are settled only when a macro is called."""

import re
from collections.abc import Callable
from functools import cache

import sqlglot
from sqlglot.errors import SqlglotError

from liftsql.engines.dialect import Dialect
from liftsql.engines.remembered import remembered
from liftsql.query.deferred import HOLE, code_of
from liftsql.query.sql import Choice, Relation, Sql

_MASK = re.compile("liftsql_hole_([0-9]+)_")


class Translation:
    """sqlglot takes a hole for a column, so what fills one must mean the same in both dialects."""

    def __init__(
        self, dialect: Dialect, name_of: Callable[[Relation], str], hole_of: Callable[[str, str, str], str]
    ) -> None:
        """`hole_of` takes a condition and two texts."""
        self._dialect, self._name_of, self._hole_of = dialect, name_of, hole_of

    def query(self, sql: Sql) -> str:
        """A choice between values is a hole too. For any other, the query is translated once for each way."""
        for part in sql.parts:
            if isinstance(part, Choice) and not self._is_of_values(part):
                ways = (self.query(_assuming(sql, part.condition, holds)) for holds in (True, False))
                return self._hole_of(part.condition, *ways)
        holes: dict[str, int] = {}
        text = sql.text(self._name_of, self.choice)
        masked = HOLE.sub(lambda hole: f"liftsql_hole_{holes.setdefault(hole[0], len(holes))}_", text)
        return _MASK.sub(lambda mask: list(holes)[int(mask[1])], remembered(self._dialect.translate, masked))

    def choice(self, choice: Choice) -> str:
        return self._hole_of(choice.condition, self.values(choice.then), self.values(choice.otherwise))

    def values(self, sql: Sql) -> str:
        if len(sql.parts) == 1 and not isinstance(sql.parts[0], str):
            return sql.text(self._name_of, self.choice)
        return self.query(Sql(("SELECT ", *sql.parts))).removeprefix("SELECT ")

    def _is_of_values(self, choice: Choice) -> bool:
        return all(
            all(self._is_of_values(part) for part in way.parts if isinstance(part, Choice))
            and _are_values(HOLE.sub("hole", way.text(lambda _: "relation", lambda _: "choice")))
            for way in (choice.then, choice.otherwise)
        )


def written_cell(dialect: Dialect, cell: Sql) -> str:
    """A cell that reads no relation, as a text with holes."""

    def hole_of(condition: str, then: str, otherwise: str) -> str:
        return f"\x01if({condition}, {code_of(then)}, {code_of(otherwise)})\x02"

    return Translation(dialect, lambda relation: relation.name, hole_of).values(cell)


def _assuming(sql: Sql, condition: str, holds: bool) -> Sql:
    parts: list[str | Relation | Choice] = []
    for part in sql.parts:
        if isinstance(part, Choice) and part.condition == condition:
            parts += _assuming(part.then if holds else part.otherwise, condition, holds).parts
        else:
            parts.append(part)
    return Sql(tuple(parts))


@cache
def _are_values(text: str) -> bool:
    """Whether it could be a query's whole list of columns."""
    if re.search(r"(?i)^\s*($|[,+*-]|(SELECT|DISTINCT|FROM|WHERE|ORDER|LIMIT)\b)|,\s*$", text):
        return False
    try:
        query = sqlglot.parse_one(f"SELECT {text}", "duckdb")
    except SqlglotError:
        return False
    return [clause for clause, part in query.args.items() if part] == ["expressions"]
