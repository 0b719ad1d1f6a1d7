"""A quick way through a DuckDB macro, for a call that gives only the usual parameters.

DuckDB binds all of the expression that writes a statement, also the parts for options that aren't given, and
that can take longer than a small job. So the commonest macros hold a second, far shorter expression, compiled
without the other options. Each is in a CTE, and DuckDB binds only the CTE that is read.
"""

from liftsql.commands import MACROS
from liftsql.macros.tables import TableMacro, table_macro
from liftsql.query.sql import raw
from liftsql.query.steps import Steps

STEPS = Steps("macros/answer")
_MACROS = ("rules", "itemsets")
_USUAL = (
    *("source", "basket", "item", "no_guess", "top"),
    *("min_support", "min_count", "min_confidence", "min_lift", "max_length"),
)


def body_of(macro: TableMacro) -> str:
    if macro.name not in _MACROS:
        return f"FROM query({macro.statement})"
    others = [name for name in macro.parameters if name not in _USUAL]
    return STEPS.with_shortcut(
        usual=raw(table_macro(MACROS[macro.name], without=others).statement),
        general=raw(macro.statement),
        is_usual=raw(" AND ".join(f'"{name}" IS NULL' for name in others)),
    ).sql.text()
