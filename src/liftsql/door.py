"""Make a typed Python function out of a command and its request."""

import inspect
import re
from collections.abc import Callable
from typing import Any, Literal, ParamSpec, Protocol, TypeVar, cast, overload

from liftsql.commands import COMMANDS
from liftsql.errors import LiftsqlError
from liftsql.options.option import Request, options_of

P = ParamSpec("P")
Answer = TypeVar("Answer", covariant=True)


class Function(Protocol[P, Answer]):
    """Takes the options of its request. With `sql=True` or a `format` it returns text."""

    @overload
    def __call__(self, source: Any = None, *, sql: Literal[True], **options: Any) -> str: ...
    @overload
    def __call__(self, source: Any = None, *, format: str, **options: Any) -> str: ...
    @overload
    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Answer: ...
    def __call__(self, *args: Any, **kwargs: Any) -> Any: ...


def function(name: str, request_type: Callable[P, Request], answer: type[Answer]) -> Function[P, Answer]:
    """`answer` only tells a type checker what the function returns."""
    command = COMMANDS[name]
    options = options_of(command.request_type)

    def call(*args: P.args, **kwargs: P.kwargs) -> Any:
        try:
            return command.perform(request_type(*args, **kwargs))[0]
        except LiftsqlError as error:
            error.args = (_with_keywords(str(error), set(options)),)
            raise

    call.__name__ = call.__qualname__ = name
    call.__module__ = "liftsql"
    call.__doc__ = "\n".join(
        [command.help, "", *(f"{key}: {option.help}" for key, (option, _) in options.items())]
    )
    call.__signature__ = _signature(request_type)  # type: ignore[attr-defined]
    return cast(Function[P, Answer], call)


def _signature(request_type: Callable[..., Request]) -> inspect.Signature:
    parameters = inspect.signature(request_type).parameters.values()
    return inspect.Signature([each.replace(annotation=each.annotation.__origin__) for each in parameters])


def _with_keywords(message: str, options: set[str]) -> str:
    """Messages name the flags; in Python, say how those are spelled there."""
    named = (flag.replace("-", "_") for flag in re.findall(r"--([a-z][a-z-]*[a-z])", message))
    keywords = [f"{name}=" for name in dict.fromkeys(named) if name in options]
    return f"{message} (In Python: {', '.join(keywords)})" if keywords else message
