"""The last steps of a table macro: its segments, measures, order, top rows and shape."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from liftsql.macros.arguments import Arguments, as_name, each
from liftsql.macros.source import segment_column
from liftsql.macros.template import MacroPlan, hole
from liftsql.plan.presenting import ASCENDING_BY_DEFAULT
from liftsql.query.sql import Sql, bind, join, raw
from liftsql.query.text import literal_text
from liftsql.result import CHEAP_TO_ORDER, Result
from liftsql.write.shapes import flattened

NOTHING = raw("")
# Stands for the name of the `by` column, which is known only when the macro is called.
SEGMENT = "segment"


def by_segment(plan: MacroPlan, arguments: Arguments, build: Callable[[bool], object]) -> None:
    plan.branch(arguments.given("by"), lambda: build(True), lambda: build(False))


def by_label(plan: MacroPlan, arguments: Arguments, build: Callable[[bool], object]) -> None:
    plan.branch(arguments.given("label"), lambda: build(True), lambda: build(False))


def measure_columns(
    arguments: Arguments, usual: Sequence[str], offered: Sequence[str], shown_anyway: Sequence[str]
) -> Sql:
    """The columns that `measures` asks for, each after a comma."""
    names = arguments.names_in("measures")
    _refuse_others(arguments, "measures", names, [*offered, *shown_anyway, "all"])
    distinct = f"list_filter({names}, lambda name, place: place = list_position({names}, name))"
    chosen = (
        f"CASE WHEN len({names}) = 0 THEN {literal_text(usual)}"
        f" WHEN 'all' IN {names} THEN {literal_text(offered)}"
        f" ELSE list_filter({distinct}, lambda name: name NOT IN {literal_text(shown_anyway)}) END"
    )
    return hole(each(chosen, "', result.' || one", ""))


def sorted_as_asked(plan: MacroPlan, arguments: Arguments, result: Result, known: Sequence[str]) -> Result:
    column = "regexp_replace(one, ':(asc|desc)$', '')"
    terms = arguments.names_in("sort")
    _refuse_others(arguments, "sort", f"list_transform({terms}, lambda one: {column})", known)
    is_ascending = f"one LIKE '%:asc' OR one IN {literal_text(sorted(ASCENDING_BY_DEFAULT))}"
    term = f"'result.' || {column} || if({is_ascending}, ' ASC', ' DESC') || ' NULLS LAST, '"
    first = raw("result.segment_id ASC, " if plan.scope["segmented"] else "")
    return replace(result, order=join([first, hole(each(terms, term, "")), result.order], ""))


def cut_to_top(plan: MacroPlan, arguments: Arguments, result: Result) -> Result:
    plan.scope["best"] = result.rows
    values = {"rows": result.rows, "order": result.order, "top": arguments.number("top")}
    plan.branch(arguments.given("top"), lambda: plan.view("results/best_of_segment", "best", **values))
    return replace(result, rows=plan.step("best"))


def add_shaped_answer(plan: MacroPlan, arguments: Arguments, result: Result, more: Sql = NOTHING) -> None:
    shape = arguments.text("shape")
    arguments.refuse(f"{shape} = 'mlxtend'", "the shape mlxtend holds Python objects. Choose lists or flat.")
    plan.branch(
        f"{shape} = 'flat'",
        lambda: add_answer(plan, arguments, flattened(plan, result), more),
        lambda: add_answer(plan, arguments, result, more),
    )


def add_answer(plan: MacroPlan, arguments: Arguments, result: Result, more: Sql = NOTHING) -> None:
    """Define `answer`: the result's columns and `more`. Where their `size` is known, many stay unsorted."""
    shown = join(
        bind("result.$column AS $name", column=raw(column), name=_name(arguments, name, result))
        for name, column in result.columns.items()
    )
    values = {"shown": shown, "more": more, "rows": result.rows, "order": result.order, "few": CHEAP_TO_ORDER}
    plan.view("macros/answer", **values)
    if "size" in plan.scope:
        plan.branch(
            f"NOT ({arguments.given('sort')} OR {arguments.given('top')})",
            lambda: plan.view("macros/answer_in_any_order", "answer", **values),
        )


def _name(arguments: Arguments, name: str, result: Result) -> Sql:
    if name != SEGMENT:
        return raw(name)
    column = segment_column(arguments)
    taken = [other for other in (*result.columns, *result.context.get("usual", ())) if other != SEGMENT]
    is_taken = f"lower({column}) IN {literal_text(taken)}"
    return hole(as_name(f"{column} || if({is_taken}, '_segment', '')"))


def _refuse_others(arguments: Arguments, option: str, names: str, known: Sequence[str]) -> None:
    other = f"list_filter({names}, lambda name: name NOT IN {literal_text(known)})[1]"
    hint = literal_text("' here. FROM liftsql.measures() lists the measures.")
    arguments.refuse(f"{other} IS NOT NULL", f"{option}: there is no '", other, hint)
