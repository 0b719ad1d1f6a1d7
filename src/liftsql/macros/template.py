"""A plan whose statement is finished when a macro is called.

A table macro is `FROM query(<text>)`, where the text is a SQL expression over the macro's parameters. So a
call can name its columns, gets its thresholds as constants, and pays only for the steps that it asks for.
"""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any

from liftsql.errors import LiftsqlError
from liftsql.plan.plan import Plan
from liftsql.query.fold import definitions
from liftsql.query.sql import Relation, Sql, raw
from liftsql.query.text import literal_text

_OPEN, _CLOSE = "\x01", "\x02"
_HOLE = re.compile(f"{_OPEN}(.*?){_CLOSE}", re.DOTALL)


def hole(expression: str) -> Sql:
    """The SQL that this expression over the parameters writes. It must quote whatever a user gave."""
    return raw(_OPEN + expression + _CLOSE)


def writing(text: str) -> str:
    """An expression that gives `text` with its holes filled. One pass, so no filling is read again."""
    holes: dict[str, int] = {}
    pattern = _pattern(text, holes)
    return f"printf({pattern}, {', '.join(holes)})" if holes else literal_text(text)


def _pattern(text: str, holes: dict[str, int]) -> str:
    """`text` as a pattern for printf. Its holes are added to `holes`, with their places."""
    pieces = (
        f"%{holes.setdefault(piece, len(holes) + 1)}$s" if place % 2 else piece.replace("%", "%%")
        for place, piece in enumerate(_HOLE.split(text))
    )
    return literal_text("".join(pieces))


def first_of(cases: Iterable[tuple[str, Sql]], otherwise: Sql) -> Sql:
    """The first fragment whose condition on the parameters holds. None may read a step."""
    whens = " ".join(f"WHEN {condition} THEN {writing(sql.text())}" for condition, sql in cases)
    return hole(f"CASE {whens} ELSE {writing(otherwise.text())} END")


class MacroPlan(Plan):
    def __init__(self) -> None:
        super().__init__()
        self._ways: dict[str, int] = {}
        self._conditions: tuple[str, ...] = ()
        self._needed_if: dict[Relation, tuple[str, ...]] = {}

    def define(self, name: str, sql: Sql, **kind: Any) -> Relation:
        step = super().define(name, sql, **kind)
        self._needed_if[step] = self._conditions
        return step

    def require(self, name: str, condition: Sql, error: LiftsqlError) -> None:
        spelled = re.sub(r"--([a-z][a-z-]*)", lambda flag: flag[1].replace("-", "_"), str(error))
        super().require(name, condition, LiftsqlError(spelled))

    def branch(
        self, condition: str, then: Callable[[], object], otherwise: Callable[[], object] = lambda: None
    ) -> None:
        """Build both ways. Each name that both leave defined then reads the way that the call takes."""
        condition = f"ways[{self._ways.setdefault(condition, len(self._ways) + 1)}]"
        one, one_computed = self._built(condition, then)
        other, other_computed = self._built(f"NOT {condition}", otherwise)
        self.computed = {
            name: known & other_computed.get(name, set()) for name, known in one_computed.items()
        }
        self.scope = {}
        for name, mine in one.items():
            theirs = other.get(name)
            if name in other and mine == theirs:
                self.scope[name] = mine
            elif isinstance(mine, Relation) and isinstance(theirs, Relation):
                choice = (
                    f"FROM {_OPEN}CASE WHEN {condition} THEN '",
                    mine,
                    "' ELSE '",
                    theirs,
                    f"' END{_CLOSE}",
                )
                self.define(name, Sql(choice))

    def _built(
        self, condition: str, build: Callable[[], object]
    ) -> tuple[dict[str, object], dict[str, set[str]]]:
        before = self.scope, self.computed, self._conditions
        self.scope, self.computed = (
            dict(self.scope),
            {name: set(known) for name, known in self.computed.items()},
        )
        self._conditions += (condition,)
        build()
        built = self.scope, self.computed
        self.scope, self.computed, self._conditions = before
        return built

    def statement(self, answer: Relation) -> str:
        """An expression that gives the statement for `answer`, without the steps of the ways not taken."""
        names: dict[Relation, str] = {}
        defined = definitions(Sql((answer,)), names)
        holes: dict[str, int] = {}
        sections = []
        for conditions, steps in groupby(defined, lambda step: self._needed_if.get(step, ())):
            text = _pattern("".join(f"{defined[step]},\n" for step in steps), holes)
            sections.append(f"CASE WHEN {' AND '.join(conditions)} THEN {text} END" if conditions else text)
        sections.append(
            literal_text(f"liftsql_result AS NOT MATERIALIZED (FROM {names[answer]})\nFROM liftsql_result")
        )
        # A hole of a way not taken may be NULL, which concat() turns into no text.
        text = "printf(concat('WITH ',\n{}\n){})".format(
            ",\n".join(sections), "".join(f",\nconcat({h})" for h in holes)
        )
        if not self._ways:
            return text
        # Each condition is written once: DuckDB takes longer to bind this expression than to work it out.
        return "list_transform([[\n{}\n]], lambda ways: {})[1]".format(",\n".join(self._ways), text)
