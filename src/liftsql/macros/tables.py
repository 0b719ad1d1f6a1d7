"""The table macros: one for each command that a query can stand in for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from liftsql.commands import COMMANDS
from liftsql.commands.measures import catalogue_result
from liftsql.macros import answer, applying, mining
from liftsql.macros.arguments import Arguments
from liftsql.macros.discover import discover
from liftsql.macros.template import MacroPlan

Build = Callable[[MacroPlan, Arguments], None]


@dataclass(frozen=True)
class TableMacro:
    name: str
    # All are NULL by default.
    parameters: list[str]
    # An expression over the parameters that gives the statement to run.
    statement: str


def table_macros() -> list[TableMacro]:
    builds: dict[str, Build] = {
        "discover": _with_segments(discover),
        "rules": _with_segments(mining.rules),
        "itemsets": _with_segments(mining.itemsets),
        "explain": applying.explain,
        "recommend": _with_segments(applying.recommend),
        "measures": lambda plan, arguments: answer.add_answer(plan, arguments, catalogue_result(plan)),
    }
    return [_table_macro(name, build) for name, build in builds.items()]


def _with_segments(build: Callable[[MacroPlan, Arguments, bool], None]) -> Build:
    return lambda plan, arguments: answer.by_segment(plan, arguments, partial(build, plan, arguments))


def _table_macro(name: str, build: Build) -> TableMacro:
    plan, arguments = MacroPlan(), Arguments(name, COMMANDS[name].request_type)
    build(plan, arguments)
    return TableMacro(name, arguments.names, arguments.checked(plan.statement(plan.step("answer"))))
