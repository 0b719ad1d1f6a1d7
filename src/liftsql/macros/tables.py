"""The table macros: each analysis, run once with deferred options."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any

from liftsql.analyses.result import CHEAP_TO_ORDER, Result
from liftsql.commands import MACROS, Command
from liftsql.engines.dialect import Dialect
from liftsql.engines.duckdb.dialect import DuckDBDialect
from liftsql.engines.offline import OfflineEngine
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.macros.arguments import argument
from liftsql.macros.statement import statement_of
from liftsql.options.mining import ShapeOption
from liftsql.options.option import Option, Request, options_of
from liftsql.query.deferred import Call, choose, code_of, refuse, when
from liftsql.query.sql import Sql
from liftsql.query.steps import Steps
from liftsql.write.shapes import flattened

STEPS = Steps("macros/answer")
_DUCKDB = DuckDBDialect()
# These may be given by position, so their order is part of the stored format.
_POSITIONAL = ("source", "basket", "item")


@dataclass(frozen=True)
class TableMacro:
    name: str
    # All are NULL by default.
    parameters: list[str]
    # An expression over the parameters that gives the statement to run.
    statement: str


@dataclass(frozen=True)
class Analysis:
    """One run with deferred options."""

    name: str
    parameters: dict[str, Option]
    call: Call
    request: Request
    result: Result

    def answer(self, query_of: Callable[[Result], Sql]) -> Sql:
        """The result in the shape that is asked for. Nothing can be refused after this."""
        answer = query_of(self.result)
        if isinstance(self.request, ShapeOption):
            shape = self.request.shape
            refuse(shape == "mlxtend", "--shape mlxtend holds Python objects. Choose lists or flat.")
            answer = when(shape == "flat", lambda: query_of(flattened(self.result)), answer)
        self.call.refusals = {
            test: f"liftsql.{self.name}: {_as_parameters(text)}" for test, text in self.call.refusals.items()
        }
        return answer


class _MacroJob(Job):
    def __init__(self, call: Call, dialect: Dialect) -> None:
        super().__init__(OfflineEngine(dialect), live=False)
        self._call = call

    def message_of(self, error: LiftsqlError) -> str:
        message: str = self._call.value(code_of(_as_parameters(str(error))), str)
        return message


def table_macros() -> list[TableMacro]:
    return list(map(table_macro, MACROS.values()))


def table_macro(command: Command, without: Collection[str] = ()) -> TableMacro:
    one = compiled(command, _DUCKDB, argument, without)
    return TableMacro(one.name, list(one.parameters), statement_of(one.answer(_answer), one.call, _DUCKDB))


def compiled(
    command: Command,
    dialect: Dialect,
    argument_of: Callable[[Call, str, Option, Any], Any],
    without: Collection[str] = (),
) -> Analysis:
    """`argument_of` takes a parameter's name, its option and its default."""
    call, options = Call(), options_of(command.request_type)
    parameters = {
        name: options[name][0]
        for name in [*_POSITIONAL, *options]
        if name in options
        and options[name][0].in_sql
        and name not in (*without, *command.request_type.not_in_sql)
    }
    arguments = {name: argument_of(call, name, *options[name]) for name in parameters}
    request = command.request_type(**arguments, **({"sql": True} if "sql" in options else {}))
    result = command.run(_MacroJob(call, dialect), request)
    assert isinstance(result, Result)
    return Analysis(command.name, parameters, call, request, result)


def _answer(result: Result) -> Sql:
    in_order = result.query(ordered=True)
    if result.counted_in is None:
        return in_order
    size = STEPS.size(result.counted_in)
    # Each of the two orders would otherwise do the last steps for itself.
    rows = replace(result.rows, shared=True)
    any_order = STEPS.in_any_order(rows, size, cells=result.cells(), order=result.order, few=CHEAP_TO_ORDER)
    return choose(result.is_sorted, in_order, any_order.sql)


def _as_parameters(message: str) -> str:
    """Messages name the flags; a macro has parameters."""
    message = message.replace("`liftsql measures`", "FROM liftsql.measures()")
    return re.sub(r"--([a-z][a-z-]*)", lambda flag: flag[1].replace("-", "_"), message)
