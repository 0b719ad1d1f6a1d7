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
from liftsql.query.sql import Sql, Step, raw
from liftsql.query.text import literal_text

_OPEN, _CLOSE = "\x01", "\x02"
_HOLE = re.compile(f"{_OPEN}(.*?){_CLOSE}", re.DOTALL)


def hole(expression: str) -> Sql:
    """The SQL that this expression over the parameters writes. It must quote whatever a user gave."""
    return raw(_OPEN + expression + _CLOSE)


def writing(text: str) -> str:
    """An expression that gives `text` with its holes filled. One pass, so no filling is read again."""
    places: dict[str, int] = {}
    pieces = _HOLE.split(text)
    if len(pieces) == 1:
        return literal_text(text)
    pattern = "".join(
        f"%{places.setdefault(piece, len(places) + 1)}$s" if place % 2 else piece.replace("%", "%%")
        for place, piece in enumerate(pieces)
    )
    return f"printf({literal_text(pattern)}, {', '.join(places)})"


def first_of(cases: Iterable[tuple[str, Sql]], otherwise: Sql) -> Sql:
    """The first fragment whose condition on the parameters holds. None may read a step."""
    whens = " ".join(f"WHEN {condition} THEN {writing(sql.text())}" for condition, sql in cases)
    return hole(f"CASE {whens} ELSE {writing(otherwise.text())} END")


class MacroPlan(Plan):
    def __init__(self) -> None:
        super().__init__()
        self._conditions: tuple[str, ...] = ()
        self._needed_if: dict[Step, tuple[str, ...]] = {}

    def define(self, name: str, sql: Sql, **kind: Any) -> Step:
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
        one, one_computed = self._built(condition, then)
        other, other_computed = self._built(f"NOT ({condition})", otherwise)
        self.computed = {
            name: known & other_computed.get(name, set()) for name, known in one_computed.items()
        }
        self.scope = {}
        for name, mine in one.items():
            theirs = other.get(name)
            if name in other and mine == theirs:
                self.scope[name] = mine
            elif isinstance(mine, Step) and isinstance(theirs, Step):
                choice = (f"FROM {_OPEN}if({condition}, '", mine, "', '", theirs, f"'){_CLOSE}")
                self.define(name, Sql(choice))

    def _built(
        self, condition: str, build: Callable[[], object]
    ) -> tuple[dict[str, object], dict[str, set[str]]]:
        before = self.scope, self.computed, self._conditions
        self.scope, self.computed = (
            dict(self.scope),
            {name: set(known) for name, known in self.computed.items()},
        )
        self._conditions += (f"({condition})",)
        build()
        built = self.scope, self.computed
        self.scope, self.computed, self._conditions = before
        return built

    def statement(self, answer: Step) -> str:
        """An expression that gives the statement for `answer`, without the steps of the ways not taken."""
        names: dict[Step, str] = {}
        defined = definitions(Sql((answer,)), names)
        sections = []
        for conditions, steps in groupby(defined, lambda step: self._needed_if.get(step, ())):
            text = writing(",\n".join(defined[step] for step in steps))
            sections.append(f"CASE WHEN {' AND '.join(conditions)} THEN {text} END" if conditions else text)
        listed = ",\n".join(sections)
        return f"'WITH ' || concat_ws(',' || chr(10),\n{listed}\n) || chr(10) || 'FROM {names[answer]}'"
