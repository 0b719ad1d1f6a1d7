"""Write the command-line and Python references from the options: `python -m docs.references`."""

import inspect
import textwrap
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import liftsql
from liftsql.cli.help import EXAMPLES, description, spelling
from liftsql.commands import COMMANDS
from liftsql.functions import FUNCTIONS
from liftsql.options.option import GROUPS, Option, options_of

CLI = """\
# Command-line reference

`liftsql COMMAND --help` shows a command's everyday options, and `--help-all` shows all of them. The
examples read `orders.csv`, such as the one in `fixtures/shop/`.

The exit status is 0 after success, 1 for a mistake in the request or the data, 2 for a mistake in the
command line, and 130 after Ctrl-C.
"""
PYTHON = """\
# Python reference

Each command is a function of `liftsql`, and each [option](cli.md#options) is a keyword: `--min-count 5` is
`min_count=5`. An option that can be repeated takes one value or a list. The source may also be a frame, or
a table on the connection that you pass as `con=`.

A DataFrame carries the run's summary in `attrs`. With `format=` or `sql=True` a function returns text
instead. A mistake raises `liftsql.LiftsqlError`, and a job past a [limit](output.md#limits) raises its
subclass `liftsql.LimitError`.
"""


def cli_reference() -> str:
    parts = [CLI, "## Commands\n"]
    for name, command in COMMANDS.items():
        examples = "".join(f"liftsql {name} {example}".rstrip() + "\n" for example in EXAMPLES[name])
        parts.append(f"### {name}\n\n{command.help}\n\n```sh help\n{examples}```\n")
    parts.append("## Options\n")
    for group, rows in _options().items():
        table = "".join(
            f"| `{key}` | {text} | {_some(names)} |\n" for (key, text), names in sorted(rows.items())
        )
        parts.append(f"### {group}\n\n| Option | Meaning | Commands |\n|---|---|---|\n{table}")
    return "\n".join(parts)


def _options() -> dict[str, dict[tuple[str, str], list[str]]]:
    """In each group, the commands that have each option with each meaning."""
    groups: dict[str, dict[tuple[str, str], list[str]]] = {group: defaultdict(list) for group in GROUPS}
    for name, command in COMMANDS.items():
        parameters = inspect.signature(getattr(liftsql, name)).parameters
        for key, (option, default) in options_of(command.request_type).items():
            if written := _written(parameters[key], option):
                groups[option.group][written, description(option, default).replace("*", r"\*")].append(name)
    return groups


def _written(parameter: inspect.Parameter, option: Option) -> str | None:
    if parameter.kind is not parameter.KEYWORD_ONLY:
        return option.metavar or parameter.name.upper()
    return None if option.kind == "object" else spelling(parameter.name, option)


def _some(names: list[str]) -> str:
    others = [name for name in COMMANDS if name not in names]
    return f"all but {', '.join(others)}" if 0 < len(others) < len(names) else ", ".join(names)


def python_reference() -> str:
    readers = [name for name in FUNCTIONS if "source" in inspect.signature(getattr(liftsql, name)).parameters]
    shared = [key for key in _keywords(readers[0]) if all(key in _keywords(name) for name in readers)]
    sections = (
        _function(name, shared if name in readers else []) for name in [*FUNCTIONS, "register", "charts"]
    )
    return "\n".join([PYTHON, _listed("Every function with a source takes", shared), *sections])


def _keywords(name: str) -> list[str]:
    parameters = inspect.signature(getattr(liftsql, name)).parameters
    return [key for key, each in parameters.items() if each.kind is each.KEYWORD_ONLY]


def _listed(lead: str, keywords: list[str]) -> str:
    return textwrap.fill(f"{lead} {', '.join(f'`{key}`' for key in keywords)}.", 120) + "\n"


def _function(name: str, shared: list[str]) -> str:
    function: Callable[..., object] = getattr(liftsql, name)
    signature, text = inspect.signature(function), inspect.getdoc(function) or ""
    keywords = _keywords(name)
    positional = [key for key in signature.parameters if key not in keywords]
    returns = str(signature.return_annotation).replace("typing.", "")
    call = f"liftsql.{name}({', '.join(positional + ['**keywords'] * bool(keywords))}) -> {returns}"
    own = [key for key in keywords if key not in shared]
    listed = "\n" + _listed("It also takes" if shared else "It takes", own) if own else ""
    summary, example = text.splitlines()[0], text.split(">>> ")[1]
    return f"## {name}\n\n`{call}`\n\n{summary} For example, `{example}`.\n{listed}"


REFERENCES = {
    Path(__file__).with_name("cli.md"): cli_reference,
    Path(__file__).with_name("python.md"): python_reference,
}

if __name__ == "__main__":
    for page, text in REFERENCES.items():
        page.write_text(text(), encoding="utf-8")
