"""Write src/liftsql/__init__.pyi from the options. Run `python docs/generate.py` after changing one."""

import inspect
import json
import textwrap
from pathlib import Path
from types import UnionType
from typing import Literal, Union, get_args, get_origin

import liftsql
from liftsql.api import AS_TEXT
from liftsql.functions import FUNCTIONS

STUB = Path(__file__).resolve().parents[1] / "src" / "liftsql" / "__init__.pyi"
HEAD = """\
# Written by docs/generate.py from the options. Don't edit it.
# mypy: disable-error-code="no-untyped-def, overload-overlap"
# fmt: off
from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, overload

from pandas import DataFrame

from liftsql.api import charts as charts
from liftsql.api import register as register
from liftsql.errors import LiftsqlError as LiftsqlError
from liftsql.errors import LimitError as LimitError

__version__: str
"""


def written(kind):
    """A type or a default as source code, the same in every version of Python."""
    origin, parts = get_origin(kind), [written(part) for part in get_args(kind)]
    if origin in (Union, UnionType):
        return " | ".join(parts)
    if origin:
        return f"{'Literal' if origin is Literal else origin.__name__}[{', '.join(parts)}]"
    if isinstance(kind, str):
        return json.dumps(kind)
    return "None" if kind is type(None) else getattr(kind, "__name__", repr(kind))


def definition(name, signature, as_text=None):
    """With `as_text`, the overload for that option. It only lists the others, which keeps the file short."""
    cells = []
    for each in signature.parameters.values():
        if each.kind is each.KEYWORD_ONLY and "*" not in cells:
            cells.append("*")
        if each.name == as_text:
            required = Literal[True] if each.annotation is bool else get_args(each.annotation)[0]
            cells.append(f"{each.name}: {written(required)}")
        elif as_text:
            cells.append(f"{each.name}=...")
        else:
            cells.append(f"{each.name}: {written(each.annotation)} = {written(each.default)}")
    lines = ["   "]
    for cell in cells:
        if len(lines[-1]) + len(cell) > 108:
            lines.append("   ")
        lines[-1] += f" {cell},"
    returns = "str: ..." if as_text else f"{signature.return_annotation}:"
    return "\n".join([f"def {name}(", *lines, f") -> {returns}\n"])


def stub():
    text = HEAD
    for name in FUNCTIONS:
        function = getattr(liftsql, name)
        signature = inspect.signature(function)
        forms = [definition(name, signature, key) for key in AS_TEXT if key in signature.parameters]
        text += "\n" + "".join(
            "@overload\n" * bool(forms) + form for form in [*forms, definition(name, signature)]
        )
        text += textwrap.indent(f'"""{function.__doc__}\n"""\n', "    ")
    return text


if __name__ == "__main__":
    STUB.write_text(stub(), encoding="utf-8")
