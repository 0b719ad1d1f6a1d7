"""A request's options as the parameters of a Typer command."""

from dataclasses import fields
from inspect import Parameter
from typing import Annotated, Any

import typer

from liftsql.options.option import Request, flag, options_of

_TYPES: dict[str, Any] = {
    "text": str | None,
    "path": str | None,
    "value": str | None,
    "number": float | None,
    "integer": int | None,
    "flag": bool,
    "texts": list[str] | None,
    "items": list[str] | None,
    "integers": tuple[int, int, int, int] | None,
}


def parameters(request_type: type[Request]) -> list[Parameter]:
    """An option that isn't given arrives as None, and the request fills in its default."""
    positional = {field.name for field in fields(request_type) if not field.kw_only}
    found = [_parameter("help_all", Annotated[bool, typer.Option("--help-all")], False)]
    for name, (option, _) in options_of(request_type).items():
        if name in positional:
            found.append(_parameter(name, Annotated[str | None, typer.Argument()], None))
        elif option.kind != "object":
            kind = _TYPES[option.kind]
            annotation = Annotated[kind, typer.Option(flag(name))]  # type: ignore[valid-type]
            found.append(_parameter(name, annotation, False if option.kind == "flag" else None))
    return found


def _parameter(name: str, annotation: object, default: object) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
