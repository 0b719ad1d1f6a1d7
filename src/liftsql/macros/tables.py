"""The table macros: each analysis, run once with deferred options."""

import re
from dataclasses import dataclass

from liftsql.analyses.result import CHEAP_TO_ORDER, Result
from liftsql.commands import COMMANDS, Command
from liftsql.engines.duckdb.dialect import DuckDBDialect
from liftsql.engines.offline import OfflineEngine
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.macros.arguments import argument
from liftsql.macros.statement import statement_of
from liftsql.options.mining import ShapeOption
from liftsql.options.option import options_of
from liftsql.query.deferred import Call, choose, code_of, refuse, when
from liftsql.query.sql import Sql
from liftsql.query.steps import Steps
from liftsql.write.shapes import flattened

STEPS = Steps("macros/answer")
# These may be given by position, so their order is part of the stored format.
_POSITIONAL = ("source", "basket", "item")


@dataclass(frozen=True)
class TableMacro:
    name: str
    # All are NULL by default.
    parameters: list[str]
    # An expression over the parameters that gives the statement to run.
    statement: str


class _MacroJob(Job):
    def __init__(self, call: Call) -> None:
        super().__init__(OfflineEngine(DuckDBDialect()), live=False)
        self._call = call

    def message_of(self, error: LiftsqlError) -> str:
        message: str = self._call.value(code_of(_as_parameters(str(error))), str)
        return message


def table_macros() -> list[TableMacro]:
    return [_compiled(command) for command in COMMANDS.values() if command.is_macro]


def _compiled(command: Command) -> TableMacro:
    call, options = Call(), options_of(command.request_type)
    names = [
        name
        for name in dict.fromkeys([*_POSITIONAL, *options])
        if name in options and options[name][0].in_sql
    ]
    arguments = {name: argument(call, name, *options[name]) for name in names}
    request = command.request_type(**arguments, **({"sql": True} if "sql" in options else {}))
    result = command.run(_MacroJob(call), request)
    assert isinstance(result, Result)
    answer = _answer(result)
    if isinstance(request, ShapeOption):
        refuse(request.shape == "mlxtend", "--shape mlxtend holds Python objects. Choose lists or flat.")
        answer = when(request.shape == "flat", lambda: _answer(flattened(result)), answer)
    call.refusals = {
        test: f"liftsql.{command.name}: {_as_parameters(text)}" for test, text in call.refusals.items()
    }
    return TableMacro(command.name, names, statement_of(answer, call))


def _answer(result: Result) -> Sql:
    in_order = result.query(ordered=True)
    if result.counted_in is None:
        return in_order
    size = STEPS.size(result.counted_in)
    any_order = STEPS.in_any_order(
        result.rows, size, cells=result.cells(), order=result.order, few=CHEAP_TO_ORDER
    )
    return choose(result.is_sorted, in_order, any_order.sql)


def _as_parameters(message: str) -> str:
    """Messages name the flags; a macro has parameters."""
    message = message.replace("`liftsql measures`", "FROM liftsql.measures()")
    return re.sub(r"--([a-z][a-z-]*)", lambda flag: flag[1].replace("-", "_"), message)
