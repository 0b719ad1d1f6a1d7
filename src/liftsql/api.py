"""The functions of `import liftsql`. docs/generate.py writes their signatures into `__init__.pyi`."""

import inspect
import re
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from liftsql.commands import COMMANDS
from liftsql.errors import LiftsqlError
from liftsql.functions import FUNCTIONS
from liftsql.options.option import options_of

if TYPE_CHECKING:
    from pandas import DataFrame

# The options that make a function return text, and how a call gives each.
AS_TEXT = {"sql": "sql=True", "format": "format="}


@cache
def function(name: str) -> Callable[..., Any]:
    """A command as a function that takes the options of its request."""
    command = COMMANDS[name]
    request_type, (returns, example) = command.request_type, FUNCTIONS[name]
    options = options_of(request_type)

    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return command.perform(request_type(*args, **kwargs))[0]
        except LiftsqlError as error:
            error.args = (_with_keywords(str(error), set(options)),)
            raise

    declared = inspect.signature(request_type).parameters
    parameters = sorted((declared[key] for key in options), key=lambda each: each.kind)
    as_text = " or ".join(form for key, form in AS_TEXT.items() if key in options)
    call.__name__, call.__qualname__, call.__module__ = name, name, "liftsql"
    call.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [each.replace(annotation=each.annotation.__origin__) for each in parameters],
        return_annotation=returns,
    )
    call.__doc__ = "\n".join(
        [
            f"{command.help}\n\nArgs:",
            *(f"    {each.name}: {options[each.name][0].help}" for each in parameters),
            f"\nReturns:\n    {returns}" + (f"; text with {as_text}" if as_text else ""),
            f"\nExample:\n    >>> liftsql.{name}({example})",
        ]
    )
    return call


def _with_keywords(message: str, options: set[str]) -> str:
    """Messages name the flags; in Python, say how those are spelled there."""
    named = (flag.replace("-", "_") for flag in re.findall(r"--([a-z][a-z-]*[a-z])", message))
    keywords = [f"{name}=" for name in dict.fromkeys(named) if name in options]
    return f"{message} (In Python: {', '.join(keywords)})" if keywords else message


def register(con: Any) -> None:
    """Offer the macros under `liftsql.` and the function `chi2_pvalue` on a connection. No file changes.

    Example:
        >>> liftsql.register(duckdb.connect())
    """
    from liftsql.engines.wrappers import unwrapped
    from liftsql.macros.connection import register as register_on

    with unwrapped(con) as own:
        register_on(own)


def charts(rules: "DataFrame") -> dict[str, Any]:
    """The report's charts for a result of `rules` or `discover`, as Altair objects by name.

    Example:
        >>> liftsql.charts(liftsql.rules("orders.csv"))
    """
    from liftsql.write.report import require_extra

    require_extra()
    from liftsql.write.report.charts import charts as draw

    return draw(rules)
