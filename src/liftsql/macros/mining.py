"""The steps of the macros `rules`, `itemsets` and `discover`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from liftsql.catalogue import COUNTS, DEFAULT_MEASURES, measure_names
from liftsql.commands.discover import FINDING_COLUMNS
from liftsql.commands.itemsets import COLUMNS, itemset_result
from liftsql.commands.judging import BASKET_SIZE
from liftsql.commands.rule_table import ALWAYS_AT_HAND, RuleTable
from liftsql.macros import answer
from liftsql.macros.arguments import Arguments
from liftsql.macros.search import (
    SIDES,
    constrained,
    excluding,
    is_constrained,
    itemset_search,
    rule_search,
    side_length,
)
from liftsql.macros.source import add_lines, optional_column
from liftsql.macros.template import MacroPlan, first_of
from liftsql.plan import evidence, findings
from liftsql.plan.baskets import add_baskets, add_items, add_thresholds
from liftsql.plan.itemsets import add_itemset_rows, count_itemsets
from liftsql.plan.limits import flood
from liftsql.plan.measures import add_measures, restart
from liftsql.plan.presenting import SortKey
from liftsql.plan.rules import add_critical_values, add_significance, add_splits, apply_constraints, keep
from liftsql.plan.search import ANY_LENGTH, Search
from liftsql.plan.sets import Facts, add_basket_slots
from liftsql.query.sql import Sql, join, raw
from liftsql.query.text import literal_text

_USUAL = RuleTable.asked((), ()).measures
_BY_LEVERAGE = (SortKey("leverage", descending=True),)


def itemsets(plan: MacroPlan, arguments: Arguments, segmented: bool) -> None:
    _read_baskets(plan, arguments, segmented)
    search = excluding(plan, arguments, itemset_search(plan, arguments))
    add_itemset_rows(plan, search, arguments.literal("kind"))
    _limit(plan, arguments, "itemset_rows", "itemsets", search)

    def finish(has_labels: bool) -> None:
        result = itemset_result(
            plan, has_labels=has_labels, segment_name=answer.SEGMENT if segmented else None
        )
        result = answer.cut_to_top(plan, arguments, answer.sorted_as_asked(plan, arguments, result, COLUMNS))
        answer.add_shaped_answer(plan, arguments, result)

    answer.by_label(plan, arguments, finish)


def rules(plan: MacroPlan, arguments: Arguments, segmented: bool) -> None:
    by_size = f"coalesce({arguments.text('adjust_for')} = '{BASKET_SIZE}', false)"
    by_stratum = f"{arguments.given('adjust_for')} AND NOT {by_size}"
    roles = {role: optional_column(arguments, role) for role in ("customer", "value")}
    stratum = first_of([(by_stratum, optional_column(arguments, "adjust_for"))], raw("NULL"))
    _read_baskets(plan, arguments, segmented, stratum=stratum, **roles)
    search = _add_rules(plan, arguments)
    add_critical_values(plan, search)
    plan.view("rules/with_critical_value", "rules")
    plan.branch(
        by_size,
        lambda: add_basket_slots(plan, Facts(size=True, customer=True, value=True)),
        lambda: add_basket_slots(plan, Facts(stratum=True, customer=True, value=True)),
    )
    _filter(plan, arguments)
    _limit(plan, arguments, "rules", "rules", search)
    _add_improvement(plan, arguments, search)
    plan.branch(by_size, lambda: evidence.add_adjustment(plan, search, by_size=True, by_stratum=False))
    plan.branch(by_stratum, lambda: evidence.add_adjustment(plan, search, by_size=False, by_stratum=True))
    plan.branch(arguments.given("value"), lambda: evidence.add_value(plan))
    added = {
        by_size: ["adjusted_lift"],
        by_stratum: evidence.STRATUM_COLUMNS,
        arguments.given("customer"): ["n_customers"],
        arguments.given("value"): evidence.VALUE_COLUMNS,
    }
    _finish(plan, arguments, added)


def discover(plan: MacroPlan, arguments: Arguments, segmented: bool) -> None:
    _read_baskets(plan, arguments, segmented)
    add_basket_slots(plan, Facts(size=True))
    substitutes = arguments.flag("substitutes")
    arguments.refuse(
        f"{arguments.value('min_lift')} < 1", "min_lift is at least 1. Below chance, use substitutes."
    )
    arguments.refuse(
        f"{substitutes} AND {arguments.value('max_length')} > 2",
        "substitutes are pairs; leave out max_length.",
    )
    arguments.refuse(f"{side_length(arguments, 'consequent')} > 1", "a finding's consequent is one item.")
    search = replace(
        constrained(plan, arguments, rule_search(plan, arguments, 0.0, findings.DEFAULT_MAX_LENGTH)),
        min_lift=arguments.number("min_lift", findings.DEFAULT_MIN_LIFT),
    )
    top = arguments.number("top", findings.DEFAULT_TOP)
    plan.branch(
        substitutes,
        lambda: findings.add_substitutes(plan, replace(search, max_length=2), findings.Scrutiny()),
        lambda: findings.add_findings(plan, search, top, findings.Scrutiny()),
    )
    _finish(plan, arguments, {"true": FINDING_COLUMNS}, findings.rank_findings(plan, top))


def _read_baskets(plan: MacroPlan, arguments: Arguments, segmented: bool, **roles: Sql) -> None:
    arguments.refuse(
        f"NOT {arguments.given('source')}", "give the name of a table, view, CTE or Parquet file."
    )
    add_lines(plan, arguments, segmented, **roles)
    add_baskets(plan, segmented)


def _add_rules(plan: MacroPlan, arguments: Arguments) -> Search:
    asked = side_length(arguments, "consequent")
    widest = arguments.value("max_consequent", asked)
    arguments.refuse(f"{widest} < {asked}", "max_consequent is less than the number of items in consequent.")
    search = replace(
        rule_search(plan, arguments),
        max_consequent=arguments.number("max_consequent", asked, most=ANY_LENGTH),
    )
    narrowed = constrained(plan, arguments, search)

    def count(search: Search) -> None:
        add_items(plan, search)
        count_itemsets(plan, search)

    def keep_lifted() -> None:
        add_measures(plan, "rules", ["lift"])
        keep(plan, "rules", plan.sql("lift >= $least", least=arguments.number("min_lift")))

    add_thresholds(plan, search)
    plan.branch(is_constrained(arguments), lambda: count(narrowed), lambda: count(search))
    plan.branch(
        f"{widest} > 1",
        lambda: restart(plan, "rules", add_splits(plan, search)),
        lambda: restart(plan, "rules", add_splits(plan, replace(search, max_consequent=1))),
    )
    plan.branch(is_constrained(arguments), lambda: apply_constraints(plan, narrowed))
    plan.branch(arguments.given("min_lift"), keep_lifted)
    return search


def _filter(plan: MacroPlan, arguments: Arguments) -> None:
    def keep_productive() -> None:
        evidence.add_shorter(plan)
        keep(plan, "rules", raw("is_productive"))

    def keep_widespread() -> None:
        evidence.add_customers(plan)
        keep(plan, "rules", plan.sql("n_customers >= $least", least=arguments.number("min_customers", 0)))

    arguments.refuse(
        f"{arguments.given('min_customers')} AND NOT {arguments.given('customer')}",
        "min_customers needs customer, the column that names the buyer.",
    )
    plan.branch(arguments.flag("productive"), keep_productive)
    plan.branch(arguments.given("customer"), keep_widespread)


def _limit(plan: MacroPlan, arguments: Arguments, name: str, noun: str, search: Search) -> None:
    """Storing the rows costs less than making them again for each of the three places that read them."""
    may_flood = f"coalesce({arguments.value('top')} > {arguments.value('max_results')}, true)"

    def store() -> None:
        rows = plan.table("macros/first_rows", name, rows=plan.step(name), limit=search.max_results)
        plan.define("size", plan.sql("SELECT count(*) AS n FROM $rows", rows=rows), stored=True)
        fits = plan.sql("(SELECT n <= $limit FROM $size)", limit=search.max_results)
        plan.require(name, fits, flood(noun, search.max_results))

    plan.define("size", raw("SELECT 0 AS n"))
    plan.branch(may_flood, store)


def _add_improvement(plan: MacroPlan, arguments: Arguments, search: Search) -> None:
    plan.branch(
        _names_any(arguments, evidence.IMPROVEMENT_COLUMNS), lambda: evidence.add_improvement(plan, search)
    )


def _names_any(arguments: Arguments, columns: Sequence[str]) -> str:
    """Whether the call shows or sorts by one of these columns."""
    pattern = literal_text(rf"\b(all|{'|'.join(columns)})\b")
    return f"regexp_matches(concat_ws(',', {arguments['measures']}, {arguments['sort']}), {pattern}, 'i')"


def _finish(
    plan: MacroPlan,
    arguments: Arguments,
    added: Mapping[str, Sequence[str]],
    ranking: Sequence[SortKey] | None = None,
) -> None:
    """`added` gives the further columns under each condition. Rows with a `ranking` are cut already."""
    add_significance(plan)
    add_measures(plan, "rules", [*DEFAULT_MEASURES, *ALWAYS_AT_HAND])
    others = [name for name in measure_names() if name not in DEFAULT_MEASURES]
    plan.branch(_names_any(arguments, others), lambda: add_measures(plan, "rules", others))
    offered = RuleTable.asked(["all"], (), improvement=ranking is None).measures
    shown_anyway = [*COUNTS, *(name for names in added.values() for name in names)]
    more = [answer.measure_columns(arguments, _USUAL, offered, shown_anyway)] + [
        first_of([(condition, raw("".join(f", result.{name}" for name in names)))], answer.NOTHING)
        for condition, names in added.items()
    ]
    known = [*SIDES, *offered, *shown_anyway]

    def finish(has_labels: bool) -> None:
        result = RuleTable((), ()).result(
            plan,
            has_labels=has_labels,
            segment_name=answer.SEGMENT if plan.scope["segmented"] else None,
            default_sort=ranking or _BY_LEVERAGE,
        )
        result = answer.sorted_as_asked(plan, arguments, replace(result, context={"usual": _USUAL}), known)
        result = result if ranking else answer.cut_to_top(plan, arguments, result)
        answer.add_shaped_answer(plan, arguments, result, join(more, ""))

    answer.by_label(plan, arguments, finish)
