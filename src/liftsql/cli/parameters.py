"""A request's options as the parameters of a Typer command."""

from dataclasses import fields
from inspect import Parameter
from typing import Annotated, Any

import typer

from liftsql.options.option import Option, Request, flag, options_of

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
    found = []
    for name, (option, default) in options_of(request_type).items():
        if name in positional:
            argument = typer.Argument(
                help=option.help, metavar=option.metavar or name.upper(), show_default=False
            )
            found.append(_parameter(name, Annotated[str | None, argument], None))
        elif option.kind != "object":
            kind = _TYPES[option.kind]
            annotation = Annotated[kind, _option(name, option, default)]  # type: ignore[valid-type]
            found.append(_parameter(name, annotation, False if option.kind == "flag" else None))
    return found


def _parameter(name: str, annotation: object, default: object) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _option(name: str, option: Option, default: object) -> Any:
    text = option.help
    if option.choices:
        text += f" One of: {', '.join(option.choices)}."
    if default and option.kind != "flag":
        text += f" Default: {default}."
    metavar = option.metavar or ("NAME" if option.choices else None)
    return typer.Option(
        flag(name), help=text, metavar=metavar, show_default=False, rich_help_panel=option.group
    )
