"""From a macro's source and column names to `lines`, and from its lists of items to the source's type."""

from typing import Any

from liftsql.macros.arguments import Arguments, as_name, each
from liftsql.macros.template import MacroPlan, first_of, hole
from liftsql.plan.baskets import add_baskets
from liftsql.query.fold import relations_behind
from liftsql.query.sql import Relation, Sql, bind, raw
from liftsql.query.text import literal_text
from liftsql.read.cells import as_columns
from liftsql.read.dates import CUTS, cut_date
from liftsql.read.omissions import without_large_baskets, without_returns
from liftsql.read.reader import STEPS

_KEYS = ("basket", "item", "segment", "customer", "stratum")
_TEXT_FILE = r"'\.(csv|tsv|txt|dat)(\.gz|\.zst)?$', 'i'"
_PERIOD = f"':({'|'.join(CUTS)})$'"


def open_table(arguments: Arguments, name: str) -> Sql:
    rest = f"', all_varchar := true)) FROM liftsql.{arguments.macro}({name} := 'lines', ...)"
    arguments.refuse(
        f"regexp_matches({arguments.text(name)}, {_TEXT_FILE})",
        "DuckDB would guess a text file's types, and read the ids 1.10 and 1.1 as one. Read it as text:\n"
        "WITH lines AS (FROM read_csv('",
        arguments[name],
        literal_text(rest),
    )
    return bind("query_table($name)", name=arguments.literal(name))


def read_baskets(plan: MacroPlan, arguments: Arguments, segmented: bool, **roles: Sql) -> None:
    arguments.refuse(
        f"NOT {arguments.given('source')}", "give the name of a table, view, CTE or Parquet file."
    )
    add_lines(plan, arguments, segmented, **roles)
    add_baskets(plan, segmented)


def add_lines(plan: MacroPlan, arguments: Arguments, segmented: bool = False, **roles: Sql) -> None:
    """Define `lines` and `item_labels`. A role whose column isn't named is NULL."""
    cells = {
        "basket": _basket(arguments),
        "item": _column(arguments.text("item", "item")),
        **{role: optional_column(arguments, role) for role in ("label", "quantity")},
        **({"segment": _segment(arguments)} if segmented else {}),
        "is_empty_basket": raw("false"),
        **roles,
    }
    for amount in cells.keys() & {"quantity", "value"}:
        cells[amount] = bind("CAST($cell AS DOUBLE)", cell=cells[amount])
    named = plan.view("macros/named_columns", rows=open_table(arguments, "source"), columns=as_columns(cells))
    keys = {role: plan.load("macros/key", key=raw(role)) for role in cells if role in _KEYS}
    lines = plan.view("macros/lines", rows=named, keys=as_columns(keys))
    plan.define("item_labels", STEPS.commonest(lines, raw("label")).sql, stored=True)
    if "family" in roles:
        plan.define("item_families", STEPS.commonest(lines, raw("family")).sql, stored=True)

    def omit(without: Any, argument: object) -> None:
        before = plan.step("lines")
        plan.scope["lines"] = kept = without(plan, before, argument, segmented=segmented)
        for step in relations_behind(Sql((kept,)), {before: ""}):
            plan._needed_if[step] = plan._conditions

    plan.branch(arguments.given("quantity"), lambda: omit(without_returns, "quantity"))
    plan.branch(
        arguments.given("max_basket_size"),
        lambda: omit(without_large_baskets, arguments.number("max_basket_size")),
    )


def optional_column(arguments: Arguments, name: str) -> Sql:
    return first_of([(arguments.given(name), _column(arguments[name]))], raw("NULL"))


def segment_column(arguments: Arguments) -> str:
    """An expression for the column that `by` names, without its period."""
    return f"regexp_replace({arguments.text('by')}, {_PERIOD}, '', 'i')"


def items_of(
    plan: MacroPlan, arguments: Arguments, name: str, must_exist: bool = True, known: Relation | None = None
) -> Sql:
    """The items that a parameter names, as a list in the type of those `known`, by default the source's."""
    items = plan.table(
        "macros/given_items", name, names=arguments.literals(name), known=known or plan.step("item_rows")
    )
    if must_exist:
        items = plan.table("macros/known_items", name, given=items, message=f"{name}: no basket holds '")
    return plan.sql("(SELECT items FROM $given)", given=items)


def _column(name: str) -> Sql:
    return hole(f"'source.' || {as_name(name)}")


def _basket(arguments: Arguments) -> Sql:
    """Several columns make a struct, which is NULL if any of them is."""
    names = arguments.texts("basket")
    column = f"'source.' || {as_name('one')}"
    composite = bind(
        "CASE WHEN $whole THEN struct_pack($fields) END",
        whole=hole(each(names, f"{column} || ' IS NOT NULL'", " AND ")),
        fields=hole(each(names, column, ", ")),
    )
    return first_of([(f"len({names}) > 1", composite)], _column(f"coalesce(({names})[1], 'basket')"))


def _segment(arguments: Arguments) -> Sql:
    column = _column(segment_column(arguments))
    date = bind("CAST($column AS TIMESTAMP)", column=column)
    periods = (
        (f"ends_with(lower({arguments.text('by')}), ':{period}')", cut_date(date, period)) for period in CUTS
    )
    return first_of(periods, column)
