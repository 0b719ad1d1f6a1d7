"""The command that made a report, fit to pass on: it holds no password."""

import os
import shlex
from pathlib import PurePath

from liftsql.filenames import is_query
from liftsql.options.option import flag
from liftsql.options.secrets import ADDRESSES, without_secrets
from liftsql.options.source import SourceOptions
from liftsql.wording import harmless


def command_of(name: str, request: SourceOptions) -> str:
    """For a shell, or as a Python call if the request holds an object that a shell can't give."""
    objects = {"source": request.source, "con": request.con}
    options = {**{option: value for option, value in objects.items() if value is not None}, **request.given()}
    held = {
        option
        for option in (*ADDRESSES, "con")
        if option in options and not isinstance(options[option], str | os.PathLike)
    }
    options = {
        option: without_secrets(option, value) if isinstance(value, str | os.PathLike) else value
        for option, value in options.items()
    }
    return harmless(_as_python(name, options, held) if held else _as_shell(name, options))


def source_name(request: SourceOptions) -> str:
    """The source's file or table, without the folders; empty where it has no name."""
    source = request.source
    if not isinstance(source, str | os.PathLike) or source == "-" or is_query(source):
        return ""
    return harmless(PurePath(without_secrets("source", source)).name)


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
