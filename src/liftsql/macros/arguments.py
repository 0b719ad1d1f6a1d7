"""A table macro's parameters: declared by the request of its command, checked and quoted in SQL."""

import math

from liftsql.macros.template import hole
from liftsql.options.option import Option, Request, options_of
from liftsql.query.files import read_code
from liftsql.query.sql import Sql, bind, raw
from liftsql.query.text import literal_text

_POSITIONAL = ("source", "basket", "item")
_LARGEST_INTEGER = 10**18


def as_literal(text: str) -> str:
    """An expression that quotes the value of the expression `text` as a string."""
    return f"'''' || replace(CAST({text} AS VARCHAR), '''', '''''') || ''''"


def as_name(text: str) -> str:
    """An expression that quotes the value of the expression `text` as a column's name."""
    return f"""'"' || replace(CAST({text} AS VARCHAR), '"', '""') || '"'"""


def each(values: str, part: str, separator: str) -> str:
    """An expression that writes `part` for each element, called `one`, of the list `values`."""
    parts = f"list_transform({values}, lambda one: {part})"
    return f"coalesce(list_aggregate({parts}, 'string_agg', {literal_text(separator)}), '')"


class Arguments:
    """A method that returns `str` gives an expression over the parameters; `Sql` goes into the statement.

    As in Python, NULL stands for an option's default.
    """

    def __init__(self, macro: str, request_type: type[Request]) -> None:
        self.macro, self._options = macro, options_of(request_type)
        # The parameters are those that the macro's steps ask for.
        self._used: set[str] = set()
        self._refusals: dict[str, str] = {}

    @property
    def names(self) -> list[str]:
        """Those that may be given by position come first, and their order is part of the stored format."""
        return [name for name in dict.fromkeys([*_POSITIONAL, *self._options]) if name in self._used]

    def __getitem__(self, name: str) -> str:
        self._used.add(name)
        return f'"{name}"'

    def given(self, name: str) -> str:
        return f"{self[name]} IS NOT NULL"

    def flag(self, name: str) -> str:
        return f"coalesce(CAST({self[name]} AS BOOLEAN), false)"

    def text(self, name: str, default: str | None = None) -> str:
        default = default or self._options[name][1]
        text = f"CAST({self[name]} AS VARCHAR)"
        return f"coalesce({text}, {literal_text(default)})" if default else text

    def texts(self, name: str) -> str:
        """One value or a list, as a list of texts."""
        return bind(read_code("macros/texts"), value=raw(self[name])).text()

    def names_in(self, name: str) -> str:
        return bind(read_code("macros/names"), value=raw(self[name])).text()

    def value(self, name: str, default: object = None) -> str:
        """A number. A `default` that is a str is an expression."""
        option, declared = self._options[name]
        default = declared if default is None else default
        # Through text, because a cast from DECIMAL can round differently from Python's reading of it.
        number = f"CAST(CAST({self[name]} AS VARCHAR) AS DOUBLE)"
        if option.kind == "integer":
            number = f"CAST(if({number} > {_LARGEST_INTEGER}, {_LARGEST_INTEGER}, {number}) AS BIGINT)"
        return f"coalesce({number}, {default if isinstance(default, str) else literal_text(default)})"

    def number(self, name: str, default: object = None, most: int | None = None) -> Sql:
        value = self.value(name, default)
        if self._options[name][0].kind == "number":
            return hole(f"'CAST(''' || {value} || ''' AS DOUBLE)'")
        return hole(f"CAST({f'least({value}, {most})' if most else value} AS VARCHAR)")

    def literal(self, name: str) -> Sql:
        return hole(as_literal(self.text(name)))

    def literals(self, name: str) -> Sql:
        texts = each(f"list_distinct({self.texts(name)})", as_literal("one"), ", ")
        return hole(f"'CAST([' || {texts} || '] AS VARCHAR[])'")

    def refuse(self, condition: str, message: str, *more: str) -> None:
        """Raise `message`, followed by the expressions `more`, if the condition holds."""
        self._refusals[condition] = ", ".join([literal_text(f"liftsql.{self.macro}: {message}"), *more])

    def checked(self, text: str) -> str:
        """The expression `text`, or the first error that the arguments call for."""
        others, self._refusals = self._refusals, {}
        for name in self.names:
            self._check(name, self._options[name][0])
        refusals = (self._refusals | others).items()
        whens = "".join(
            f"WHEN {condition} THEN error(concat({message}))\n" for condition, message in refusals
        )
        return f"CASE\n{whens}ELSE {text} END" if whens else text

    def _check(self, name: str, option: Option) -> None:
        value = self[name]
        number = f"TRY_CAST(CAST({value} AS VARCHAR) AS DOUBLE)"
        if option.choices:
            fits, wanted = f"CAST({value} AS VARCHAR) IN {literal_text(option.choices)}", "one of"
            wanted += " " + ", ".join(option.choices)
        elif option.kind == "flag":
            fits, wanted = f"TRY_CAST({value} AS BOOLEAN) IS NOT NULL", "true or false"
        elif option.kind in ("number", "integer"):
            whole = option.kind == "integer"
            fits = " AND ".join([*_bounds(number, option), *([f"{number} % 1 = 0"] if whole else [])])
            wanted = f"a {'whole ' if whole else ''}number, {option.bounds()}"
        else:
            return
        self.refuse(
            f"{value} IS NOT NULL AND ({fits}) IS NOT TRUE", f"{name} must be {wanted}; not ", value, "'.'"
        )


def _bounds(number: str, option: Option) -> list[str]:
    high = f"{number} <{'=' if option.closed[1] else ''} {option.high}"
    return [
        f"{number} >{'=' if option.closed[0] else ''} {option.low}",
        high if math.isfinite(option.high) else f"isfinite({number})",
    ]
