"""How an option is declared: a dataclass field annotated with an `Option`."""

import math
import numbers
from collections.abc import Iterable
from dataclasses import MISSING, dataclass, fields
from typing import Any, Literal

from liftsql.errors import LiftsqlError
from liftsql.options.secrets import without_secrets

Kind = Literal["text", "path", "number", "integer", "flag", "texts", "items", "integers", "object"]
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

    def clean(self, name: str, value: Any) -> Any:
        """The value in its one stored form, or an error that names the option."""
        if self.kind in ("texts", "items", "integers"):
            many = isinstance(value, Iterable) and not isinstance(value, str | bytes)
            values = tuple(value) if many else () if value is None else (value,)
            return tuple(self._clean_one(name, one) for one in values)
        return None if value is None else self._clean_one(name, value)

    def _clean_one(self, name: str, value: Any) -> Any:
        if self.kind in ("number", "integer", "integers"):
            return self._clean_number(name, value)
        if self.kind in ("text", "texts") and not isinstance(value, str):
            raise LiftsqlError(f"{flag(name)} takes text, not {value!r}.")
        if self.kind == "flag" and value not in (True, False):
            raise LiftsqlError(f"{flag(name)} is True or False, not {value!r}.")
        if self.choices and value not in self.choices:
            raise LiftsqlError(f"{flag(name)} is one of {', '.join(self.choices)}; not {value!r}.")
        return value

    def _clean_number(self, name: str, value: Any) -> float:
        whole = self.kind != "number"
        is_number = isinstance(value, numbers.Number) and not isinstance(value, bool | complex)
        if not is_number or not math.isfinite(value) or (whole and value != int(value)):
            raise LiftsqlError(f"{flag(name)} takes a {'whole ' if whole else ''}number, not {value!r}.")
        too_low = value < self.low or (value == self.low and not self.closed[0])
        too_high = value > self.high or (value == self.high and not self.closed[1])
        if too_low or too_high:
            percent = f" For {value:g}%, write {value / 100:g}." if self.high == 1 < value <= 100 else ""
            raise LiftsqlError(f"{flag(name)} must be {self.bounds()}, not {value:g}.{percent}")
        return int(value) if whole else float(value)

    def bounds(self) -> str:
        """The allowed range in words."""
        low = f"{'at least' if self.closed[0] else 'above'} {self.low:g}"
        high = f" and {'at most' if self.closed[1] else 'below'} {self.high:g}"
        return low + (high if math.isfinite(self.high) else "")


@dataclass(frozen=True, kw_only=True)
class Request:
    """The base of every group of options. A group's `__post_init__` checks how its options combine."""

    def __post_init__(self) -> None:
        for name, (option, default) in options_of(type(self)).items():
            value = getattr(self, name)
            object.__setattr__(self, name, option.clean(name, default if value is None else value))

    def given(self) -> dict[str, Any]:
        """The options that differ from their defaults. A list of texts comes without its secrets."""
        return {
            name: tuple(without_secrets(name, text) for text in getattr(self, name))
            if option.kind == "texts"
            else getattr(self, name)
            for name, (option, default) in options_of(type(self)).items()
            # A frame, which a path may be in Python, can't be compared with None.
            if option.kind != "object"
            and (getattr(self, name) is not None if default is None else getattr(self, name) != default)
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
    assert isinstance(value, tuple)
    return value
