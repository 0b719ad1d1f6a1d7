"""The command that made a report, fit to pass on: it holds no password."""

import os
import re
import shlex
from pathlib import PurePath

from liftsql.request.option import Request, flag
from liftsql.terminal.text import harmless

# An address whose parts are beyond doubt. The password is not captured, nor are the parameters.
_PLAIN_ADDRESS = re.compile(
    r"(?:(?P<user>[\w.%-]+)(?::[^@/?]*)?@)?(?P<place>[\w.-]*(?::\d+)?(?:/[\w.%*-]*)*)(?:[?;][^@]*)?"
)
_ADDRESSES = ("source", "db", "catalog", "recount")


def command_of(name: str, request: Request) -> str:
    """For a shell, or as a Python call if the request holds an object that a shell can't give."""
    objects = {option: getattr(request, option) for option in ("source", "con")}
    options = {**{option: value for option, value in objects.items() if value is not None}, **request.given()}
    held = {
        option
        for option in (*_ADDRESSES, "con")
        if option in options and not isinstance(options[option], str | os.PathLike)
    }
    options = {
        option: value if option in held else _public(option, value) for option, value in options.items()
    }
    return harmless(_as_python(name, options, held) if held else _as_shell(name, options))


def source_name(request: Request) -> str:
    """The source's file or table, without the folders; empty where it has no name."""
    source = getattr(request, "source", None)
    if not isinstance(source, str | os.PathLike) or source == "-":
        return ""
    return harmless(PurePath(str(_public("source", source))).name)


def _public(option: str, value: object) -> object:
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if option not in _ADDRESSES or "://" not in str(value):
        return value
    scheme, _, rest = str(value).partition("://")
    if (parts := _PLAIN_ADDRESS.fullmatch(rest)) is None:
        return f"{scheme}://..."
    return f"{scheme}://{parts['user'] + '@' if parts['user'] else ''}{parts['place']}"


def _as_shell(name: str, options: dict[str, object]) -> str:
    words = ["liftsql", name]
    for option, value in options.items():
        if option == "source":
            words.append(str(value))
        elif value is True:
            words.append(flag(option))
        else:
            words += [word for one in _each(value) for word in (flag(option), str(one))]
    return shlex.join(words)


def _as_python(name: str, options: dict[str, object], held: set[str]) -> str:
    arguments = []
    for option, value in options.items():
        values = list(_each(value))
        text = option if option in held else repr(values[0] if len(values) == 1 else values)
        arguments.append(text if option == "source" else f"{option}={text}")
    return f"liftsql.{name}({', '.join(arguments)})"


def _each(value: object) -> tuple[object, ...]:
    return value if isinstance(value, tuple) else (value,)
