"""Logic on options that works both on a caller's values and on a macro's arguments.

An analysis is written once, with the functions below in place of `if`, `and`, `or` and `len`. Given plain
values they do the obvious thing. When a macro is compiled each option is a `Deferred`, and they write the
SQL that does the same when the macro is called. A `Deferred` stands in for its value, also for type checkers.
"""

import dataclasses
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from liftsql.errors import LiftsqlError

T = TypeVar("T")
U = TypeVar("U")

# In an f-string a deferred value becomes its code between these two marks.
HOLE = re.compile("\x01(.*?)\x02", re.DOTALL)
NAMED_VALUE = re.compile("\x03([0-9]+)\x04")
# Longer code is worked out once and then named, because DuckDB takes longer to bind it than to run it.
_LONGEST_REPEATED = 100
# Users' texts compare as in Python, whatever the session's collation.
_BINARY = 'COLLATE "C"'


class Call:
    """What compiling one macro has gathered."""

    def __init__(self, names_values: bool = True) -> None:
        self.names_values = names_values
        # Code and its kind, with the number by which other code reads it.
        self.values: dict[tuple[str, type], int] = {}
        # Conditions, with the message of each.
        self.refusals: dict[str, str] = {}
        self.assumed: list[str] = []
        # How many lambdas the code in hand is inside.
        self.depth = 0

    def value(self, code: str, kind: type, is_costly: bool = False) -> Any:
        if self.names_values and (is_costly or len(code) > _LONGEST_REPEATED):
            code = f"\x03{self.values.setdefault((code, kind), len(self.values))}\x04"
        return Deferred(self, code, kind)

    @contextmanager
    def assuming(self, condition: str) -> Iterator[None]:
        self.assumed.append(condition)
        yield
        self.assumed.pop()

    @contextmanager
    def in_lambda(self) -> Iterator[dict[str, str]]:
        """What depends on a lambda's parameter can't be worked out beforehand. Yields the refusals within."""
        outside = self.names_values, self.refusals, self.assumed, self.depth
        self.names_values, self.refusals, self.assumed, self.depth = False, {}, [], self.depth + 1
        yield self.refusals
        self.names_values, self.refusals, self.assumed, self.depth = outside


def _comparison(sign: str) -> Callable[[Any, Any], Any]:
    def compared(one: Any, other: Any) -> Any:
        are_arguments = one.kind is str and isinstance(other, Deferred)
        left = f"({one.code}) {_BINARY}" if are_arguments else one.code
        return one.call.value(f"({left} {sign} {code_of(other)})", bool)

    return compared


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Deferred:
    """A value that is known only when a macro is called: DuckDB code over its parameters."""

    call: Call
    code: str
    # bool, int, float, str, or list for a list of texts.
    kind: type

    __eq__, __ne__ = _comparison("IS NOT DISTINCT FROM"), _comparison("IS DISTINCT FROM")
    __lt__, __le__, __gt__, __ge__ = (_comparison(sign) for sign in ("<", "<=", ">", ">="))

    def __bool__(self) -> bool:
        raise TypeError(f"{self.code} is unknown until the macro is called. Use when() or choose().")

    def __and__(self, other: Any) -> Any:
        return (other and self) if isinstance(other, bool) else self._with("({} AND {})", self, other)

    def __or__(self, other: Any) -> Any:
        return (other or self) if isinstance(other, bool) else self._with("({} OR {})", self, other)

    __rand__, __ror__ = __and__, __or__

    def __add__(self, other: Any) -> Any:
        return self._with("({} || {})" if self.kind is list else "({} + {})", self, other)

    def __radd__(self, other: Any) -> Any:
        return self._with("({} || {})" if self.kind is list else "({} + {})", other, self)

    def __sub__(self, other: Any) -> Any:
        return self._with("({} - {})", self, other)

    def __truediv__(self, other: Any) -> Any:
        return self._with("({} / {})", self, other)

    def __format__(self, spec: str) -> str:
        return f"\x01format('{{:{spec}}}', {self.code})\x02" if spec else f"\x01{self.code}\x02"

    def __repr__(self) -> str:
        return f"'{self}'" if self.kind is str else f"{self}"

    def _with(self, template: str, *operands: Any) -> Any:
        return self.call.value(template.format(*map(code_of, operands)), self.kind)


def code_of(value: object) -> str:
    """A deferred value, a constant of our own, or an f-string of both, as DuckDB code."""
    from liftsql.query.text import literal_text  # It loads sqlglot, which `--help` can do without.

    if isinstance(value, Deferred):
        return value.code
    if isinstance(value, str) and len(pieces := HOLE.split(value)) > 1:
        parts = (piece if place % 2 else literal_text(piece) for place, piece in enumerate(pieces) if piece)
        return f"concat({', '.join(parts)})"
    if isinstance(value, list | tuple):
        # One constant is far quicker to bind than many. Our lists hold names, which have no commas.
        return f"string_split({literal_text(','.join(value))}, ',')" if value else "[]::VARCHAR[]"
    return literal_text(value)


def is_deferred(value: object) -> bool:
    return isinstance(value, Deferred)


def may_be(condition: bool) -> bool:
    """False only if the condition is known not to hold."""
    return is_deferred(condition) or condition


def _either_way(now: Callable[..., T], later: str, kind: type | None, *operands: Any) -> T:
    """`now(*operands)`, or the code `later` if one is deferred. The kind defaults to that operand's."""
    for operand in operands:
        if isinstance(operand, Deferred):
            answer: T = operand.call.value(later.format(*map(code_of, operands)), kind or operand.kind)
            return answer
    return now(*operands)


# Branches


def choose(condition: bool, then: T, otherwise: T) -> T:
    """One of two values, relations or fragments of SQL; or of two tuples or dataclasses of them."""
    if not isinstance(condition, Deferred):
        return then if condition else otherwise
    answer: T = _merged(condition, then, otherwise)
    return answer


def _merged(condition: Deferred, one: Any, other: Any) -> Any:
    if one is other or (isinstance(one, str | int | dict) and type(one) is type(other) and one == other):
        return one
    if hasattr(one, "or_else"):
        return one.or_else(condition.code, other)
    if dataclasses.is_dataclass(one) and not isinstance(one, Deferred | type):
        names = (field.name for field in dataclasses.fields(one))
        return dataclasses.replace(
            one, **{name: _merged(condition, getattr(one, name), getattr(other, name)) for name in names}
        )
    if isinstance(one, tuple) and not all(isinstance(part, str) for part in one):
        return tuple(_merged(condition, *pair) for pair in zip(one, other, strict=True))
    typed = other if one is None else one
    kind = typed.kind if isinstance(typed, Deferred) else list if isinstance(typed, tuple) else type(typed)
    return condition.call.value(f"if({condition.code}, {code_of(one)}, {code_of(other)})", kind)


def either(condition: bool, then: Callable[[], T], otherwise: Callable[[], T]) -> T:
    """Like `choose`, but a way that is known not to be taken isn't built."""
    if not isinstance(condition, Deferred):
        return then() if condition else otherwise()
    with condition.call.assuming(condition.code):
        one = then()
    with condition.call.assuming(f"NOT {condition.code}"):
        other = otherwise()
    return choose(condition, one, other)


def when(condition: bool, then: Callable[[], T], otherwise: T) -> T:
    return either(condition, then, lambda: otherwise)


def refuse(condition: bool, message: str) -> None:
    """Raise the message if the condition holds: now, or when the macro is called."""
    if isinstance(condition, Deferred):
        call = condition.call
        call.refusals.setdefault(" AND ".join([*call.assumed, condition.code]), message)
    elif condition:
        raise LiftsqlError(message)


# Single values


def given(value: object) -> bool:
    """Whether an option was set: it is neither None nor an empty list."""
    is_list = isinstance(value, Deferred) and value.kind is list
    later = "(len({}) > 0)" if is_list else "({} IS NOT NULL)"
    return _either_way(
        lambda one: bool(one) if isinstance(one, tuple | list) else one is not None, later, bool, value
    )


def isnt(condition: bool) -> bool:
    return _either_way(operator.not_, "(NOT {})", bool, condition)


def coalesce(value: T | None, default: T) -> T:
    if value is None:
        return default
    answer: T = _either_way(lambda one, _: one, "coalesce({}, {})", None, value, default)
    return answer


def greatest(one: int, other: int) -> int:
    return _either_way(lambda *both: int(max(both)), "greatest({}, {})", int, one, other)


def least(one: int, other: int) -> int:
    return _either_way(lambda *both: int(min(both)), "least({}, {})", int, one, other)


# Text. A pattern must mean the same to Python and to RE2.


def lower(text: str) -> str:
    return _either_way(str.lower, "lower({})", str, text)


def matches(pattern: str, text: str) -> bool:
    later = "coalesce(regexp_matches({1}, {0}), false)"
    return _either_way(lambda *both: bool(re.search(*both)), later, bool, pattern, text)


def replaced(pattern: str, replacement: str, text: str) -> str:
    return _either_way(re.sub, "regexp_replace({2}, {0}, {1}, 'g')", str, pattern, replacement, text)


def found_in(pattern: str, text: str) -> list[str]:
    return _either_way(re.findall, "regexp_extract_all({1}, {0})", list, pattern, text)


# Lists of text


def length(values: Sequence[object]) -> int:
    return _either_way(len, "len({})", int, values)


def nth(values: Sequence[T], place: int, default: T) -> T:
    """The value at a place, counted from 0, if the list is that long."""
    now = lambda some, *_: some[place] if place < len(some) else default  # noqa: E731
    cell = "TRY_CAST({}[{}] AS BIGINT)" if isinstance(default, int) else "{}[{}]"
    return _either_way(now, f"coalesce({cell}, {{}})", type(default), values, place + 1, default)


def among(value: str, values: Sequence[str]) -> bool:
    return _either_way(operator.contains, "list_contains({}, {})", bool, values, value)


def overlap(some: Sequence[str], others: Sequence[str]) -> bool:
    return length(without(some, others)) < length(some)


def without(values: Sequence[str], others: Sequence[str]) -> list[str]:
    now = lambda some, unwanted: [one for one in some if one not in unwanted]  # noqa: E731
    later = f"list_filter({{}}, lambda one: NOT list_contains({{}}, one {_BINARY}))"
    return _either_way(now, later, list, values, others)


def distinct(values: Sequence[str]) -> list[str]:
    """Each value where it first occurs."""
    later = f"list_filter({{0}}, lambda one, place: place = list_position({{0}}, one {_BINARY}))"
    return _either_way(lambda some: list(dict.fromkeys(some)), later, list, values)


def joined(values: Sequence[str], separator: str) -> str:
    later = "coalesce(list_aggregate({1}, 'string_agg', {0}), '')"
    return _either_way(str.join, later, str, separator, values)


def repeated(values: Sequence[str]) -> list[str]:
    """The values that have occurred before."""
    later = "list_filter({0}, lambda one, place: place > list_position({0}, one))"
    now = lambda some: [one for place, one in enumerate(some) if one in some[:place]]  # noqa: E731
    return _either_way(now, later, list, values)


def as_list(value: str | Sequence[str] | None) -> Sequence[str]:
    """An option that takes one text in some commands, and several in others."""
    if isinstance(value, Deferred):
        return value if value.kind is list else _either_way(list, "if({0} IS NULL, [], [{0}])", list, value)
    return (value,) if isinstance(value, str) else tuple(value or ())


def each(values: Sequence[str], change: Callable[[str], str]) -> list[str]:
    return each_placed(values, lambda one, _: change(one))


def each_placed(values: Sequence[str], change: Callable[[str, int], str]) -> list[str]:
    """`change` gets each value with its place, counted from 1."""
    if is_deferred(values):
        return _over("list_transform", values, change)
    return [change(one, place) for place, one in enumerate(values, 1)]


def kept(values: Sequence[str], test: Callable[[str], bool]) -> list[str]:
    if is_deferred(values):
        return _over("list_filter", values, lambda one, _: test(one))
    return list(filter(test, values))


def _over(function: str, values: Any, body: Callable[[str, int], object]) -> list[str]:
    """A refusal that `body` makes is raised for the first value that it holds for."""
    call = values.call
    one, place = f"one{call.depth}", f"nth{call.depth}"
    with call.in_lambda() as refusals:
        code = code_of(body(call.value(one, str), call.value(place, int)))
    for test, message in refusals.items():
        said = f"list_transform({values.code}, lambda {one}, {place}: if({test}, {code_of(message)}, ''))"
        first = call.value(f"list_filter({said}, lambda one: one <> '')[1]", str)
        refuse(given(first), f"{first}")
    answer: list[str] = call.value(f"{function}({values.code}, lambda {one}, {place}: {code})", list)
    return answer


def beside(argument: object, value: T) -> T:
    """A text, a tuple of texts or None, made a deferred value if `argument` is one."""
    if not isinstance(argument, Deferred):
        return value
    if isinstance(value, tuple):
        return argument.call.value(f"({code_of(value)})", list)  # type: ignore[no-any-return]
    return argument.call.value(f"CAST({code_of(value)} AS VARCHAR)", str)  # type: ignore[no-any-return]


def called(function: str, kind: type, *operands: object) -> Any:
    """A function that only a macro can call, such as one that reads the database's catalog."""
    call = next(operand.call for operand in operands if isinstance(operand, Deferred))
    return call.value(f"{function}({', '.join(map(code_of, operands))})", kind, is_costly=True)


# Users' text as SQL


def quoted(name: str) -> str:
    """A column's name as an identifier."""
    from liftsql.query.text import identifier_text

    return _either_way(identifier_text, """concat('"', replace({}, '"', '""'), '"')""", str, name)


def constant(value: Any) -> str:
    """A value as a constant. That of a deferred one is also PostgreSQL's SQL."""
    from liftsql.query.text import literal_text

    kind = value.kind if isinstance(value, Deferred) else None
    if kind is list:
        return f"CAST(ARRAY[{joined(each(value, constant), ', ')}] AS VARCHAR[])"
    later = {
        str: "'''' || replace({}, '''', '''''') || ''''",
        # Through text, because DuckDB reads a bare 0.1 as a decimal and may round it twice.
        float: "'CAST(''' || {} || ''' AS FLOAT8)'",
    }.get(kind or int, "CAST({} AS VARCHAR)")
    return _either_way(literal_text, f"coalesce({later}, 'NULL')", str, value)
