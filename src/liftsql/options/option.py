"""How an option is declared: a dataclass field annotated with an `Option`."""

import math
import numbers
from collections.abc import Iterable
from dataclasses import MISSING, dataclass, fields
from typing import Any, ClassVar, Literal, cast

from liftsql.errors import LiftsqlError
from liftsql.options.secrets import without_secrets
from liftsql.query.deferred import among, given, is_deferred, isnt, refuse

Kind = Literal["text", "path", "value", "number", "integer", "flag", "texts", "items", "integers", "object"]
GROUPS = ("Source", "Columns", "Thresholds", "Constraints", "Statistics", "Output", "Resources")


@dataclass(frozen=True)
class Option:
    """What every door needs to know about an option. An `object` exists in Python only."""

    group: str
    kind: Kind
    help: str
    metavar: str | None = None
    choices: tuple[str, ...] = ()
    low: float = -math.inf
    high: float = math.inf
    # Whether `low` and `high` themselves are allowed.
    closed: tuple[bool, bool] = (True, True)

    # Whether a macro has it. Those about files, connections and destinations are the other doors' alone.
    in_sql: bool = True

    def clean(self, name: str, value: Any) -> Any:
        """The value in its one stored form, or an error that names the option."""
        if is_deferred(value):
            return value
        if self.kind in ("texts", "items", "integers"):
            many = isinstance(value, Iterable) and not isinstance(value, str | bytes)
            values = tuple(value) if many else () if value is None else (value,)
            return tuple(self._clean_one(name, one) for one in values if self.kind != "texts" or one != "")
        return (
            None if value is None or (self.kind == "text" and value == "") else self._clean_one(name, value)
        )

    def _clean_one(self, name: str, value: Any) -> Any:
        is_number = self.kind in ("number", "integer", "integers")
        if is_number:
            fits = isinstance(value, numbers.Number) and not isinstance(value, bool | complex)
            fits = fits and math.isfinite(value) and (self.kind == "number" or value == int(value))
        else:
            fits = isinstance(value, str) or self.kind not in ("text", "texts")
        if not fits or (self.kind == "flag" and value not in (True, False)):
            raise LiftsqlError(self.wrong_type(name, value))
        self.check(name, value)
        if is_number:
            return float(value) if self.kind == "number" else int(value)
        return str(value) if self.kind == "value" else bool(value) if self.kind == "flag" else value

    def wrong_type(self, name: str, value: object) -> str:
        wanted = {"number": "a number", "flag": "true or false", "text": "text", "texts": "text"}
        return f"{flag(name)} takes {wanted.get(self.kind, 'a whole number')}, not {value!r}."

    def check(self, name: str, value: Any) -> None:
        """Refuse a value of the right type that isn't allowed."""
        if self.choices:
            is_other = given(value) & isnt(among(value, self.choices))
            refuse(is_other, f"{flag(name)} is one of {', '.join(self.choices)}; not {value!r}.")
        elif math.isfinite(self.low):
            too_low = value < self.low if self.closed[0] else value <= self.low
            too_high = value > self.high if self.closed[1] else value >= self.high
            problem = f"{flag(name)} must be {self.bounds()}, not {value:g}."
            if self.high == 1:
                refuse((value > 1) & (value <= 100), f"{problem} For {value:g}%, write {value / 100:g}.")
            refuse(too_low | too_high, problem)

    def bounds(self) -> str:
        """The allowed range in words."""
        low = f"{'at least' if self.closed[0] else 'above'} {self.low:g}"
        high = f" and {'at most' if self.closed[1] else 'below'} {self.high:g}"
        return low + (high if math.isfinite(self.high) else "")


@dataclass(frozen=True, kw_only=True)
class Request:
    """The base of every group of options. A group's `__post_init__` checks how its options combine."""

    # Options that its macro lacks, though others have them.
    not_in_sql: ClassVar[tuple[str, ...]] = ()

    def __post_init__(self) -> None:
        for name, (option, default) in options_of(type(self)).items():
            value = getattr(self, name)
            object.__setattr__(self, name, option.clean(name, default if value is None else value))

    def is_set(self, name: str) -> bool:
        """Whether an option differs from its default."""
        value, default = getattr(self, name), getattr(type(self), name)
        differs: bool = given(value) if default in (None, ()) else value != default
        return differs

    def refuse_beside(self, condition: bool, names: Iterable[str], problem: str) -> None:
        """If the condition holds, none of these options may be set."""
        for name in names:
            refuse(condition & self.is_set(name), problem.format(flag(name)))

    def given(self) -> dict[str, Any]:
        """The options that differ from their defaults. A list of texts comes without its secrets."""
        return {
            name: tuple(without_secrets(name, text) for text in getattr(self, name))
            if option.kind == "texts"
            else getattr(self, name)
            for name, (option, _) in options_of(type(self)).items()
            if option.kind != "object" and self.is_set(name)
        }


def options_of(request_type: type[Request]) -> dict[str, tuple[Option, Any]]:
    """Each option of a request with its default, in the order of the help's groups."""
    declared = {
        field.name: (field.type.__metadata__[0], None if field.default is MISSING else field.default)  # type: ignore[union-attr]
        for field in fields(request_type)
    }
    return dict(sorted(declared.items(), key=lambda entry: GROUPS.index(entry[1][0].group)))


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def as_tuple(value: Any) -> tuple[Any, ...]:
    """A repeatable option after cleaning. Its declared type also admits the single value that users pass."""
    return cast(tuple[Any, ...], value)
