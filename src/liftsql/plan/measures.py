"""Add measures to any step that has the four counts."""

from collections.abc import Iterable

from liftsql.formulas import layers
from liftsql.plan.plan import Plan
from liftsql.query.sql import Relation, bind, raw


def add_measures(plan: Plan, name: str, measures: Iterable[str], given: Iterable[str] = ()) -> Relation:
    """Redefine the step `name` with these measures and terms as further columns.

    Formulas that an earlier call put on the same step are not added twice, nor are those `given`.
    """
    known = plan.computed.setdefault(name, set())
    known.update(given)
    # Without a fence, PostgreSQL would paste each formula into every one that reads it.
    fence = raw(" OFFSET 0" if plan.dialect == "postgres" else "")
    for layer in layers(measures, known):
        formulas = raw(",\n".join(f"{formula} AS {column}" for column, formula in layer.items()))
        query = "SELECT *,\n$formulas\nFROM $rows AS counts$fence"
        plan.define(name, bind(query, formulas=formulas, rows=plan.step(name), fence=fence))
        known.update(layer)
    return plan.step(name)


def restart(plan: Plan, name: str, step: Relation) -> None:
    """Let `name` stand for a step that has no measures yet."""
    plan.scope[name] = step
    plan.computed.pop(name, None)
