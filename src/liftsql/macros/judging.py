"""What the macros `rules` and `discover` share: their further columns, read and shown."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from liftsql.commands.judging import BASKET_SIZE
from liftsql.commands.rule_table import ALWAYS_AT_HAND, BY_LEVERAGE, RuleTable
from liftsql.contingency import COUNTS, SIDES
from liftsql.formulas import DEFAULT_COLUMNS, DEFAULT_MEASURES, measure_names
from liftsql.macros import answer
from liftsql.macros.arguments import Arguments
from liftsql.macros.source import optional_column, read_baskets
from liftsql.macros.template import MacroPlan, first_of
from liftsql.plan import evidence
from liftsql.plan.measures import add_measures
from liftsql.plan.presenting import SortKey
from liftsql.plan.rules import add_significance
from liftsql.query.sql import Sql, join, raw
from liftsql.query.text import literal_text


def adjustments(arguments: Arguments) -> tuple[str, str]:
    """Whether the call adjusts for basket size, and whether for a column."""
    by_size = f"coalesce({arguments.text('adjust_for')} = '{BASKET_SIZE}', false)"
    return by_size, f"({arguments.given('adjust_for')} AND NOT {by_size})"


def read_described_baskets(plan: MacroPlan, arguments: Arguments, segmented: bool, family: Sql) -> None:
    arguments.refuse(
        f"{arguments.given('min_customers')} AND NOT {arguments.given('customer')}",
        "min_customers needs customer, the column that names the buyer.",
    )
    roles = {role: optional_column(arguments, role) for role in ("customer", "value")}
    stratum = first_of([(adjustments(arguments)[1], optional_column(arguments, "adjust_for"))], raw("NULL"))
    read_baskets(plan, arguments, segmented, stratum=stratum, family=family, **roles)


def added_columns(arguments: Arguments) -> dict[str, Sequence[str]]:
    return {
        adjustments(arguments)[1]: [name for name in evidence.STRATUM_COLUMNS if name != "adjusted_lift"],
        arguments.given("customer"): ["n_customers"],
        arguments.given("value"): evidence.VALUE_COLUMNS,
    }


def names_any(arguments: Arguments, columns: Sequence[str]) -> str:
    """Whether the call shows or sorts by one of these columns."""
    pattern = literal_text(rf"\b(all|{'|'.join(columns)})\b")
    return f"regexp_matches(concat_ws(',', {arguments['measures']}, {arguments['sort']}), {pattern}, 'i')"


def finish(
    plan: MacroPlan,
    arguments: Arguments,
    added: Mapping[str, Sequence[str]],
    ranking: Sequence[SortKey] | None = None,
) -> None:
    """`added` gives the further columns under each condition. Rows with a `ranking` are cut already."""
    add_significance(plan)
    add_measures(plan, "rules", [*DEFAULT_MEASURES, *ALWAYS_AT_HAND])
    others = [name for name in measure_names() if name not in DEFAULT_MEASURES]
    plan.branch(names_any(arguments, others), lambda: add_measures(plan, "rules", others))
    offered = RuleTable.asked(["all"], (), improvement=ranking is None).measures
    shown_anyway = [*COUNTS, *(name for names in added.values() for name in names)]
    more = [answer.measure_columns(arguments, DEFAULT_COLUMNS, offered, shown_anyway)] + [
        first_of([(condition, raw("".join(f", result.{name}" for name in names)))], answer.NOTHING)
        for condition, names in added.items()
    ]
    known = [*SIDES, *offered, *shown_anyway]

    def arrange(has_labels: bool) -> None:
        result = RuleTable((), ()).result(
            plan,
            has_labels=has_labels,
            segment_name=answer.SEGMENT if plan.scope["segmented"] else None,
            default_sort=ranking or BY_LEVERAGE,
        )
        result = answer.sorted_as_asked(
            plan, arguments, replace(result, context={"usual": DEFAULT_COLUMNS}), known
        )
        result = result if ranking else answer.cut_to_top(plan, arguments, result)
        answer.add_shaped_answer(plan, arguments, result, join(more, ""))

    answer.by_label(plan, arguments, arrange)
