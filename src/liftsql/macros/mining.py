"""The steps of the macros `rules` and `itemsets`."""

from dataclasses import replace

from liftsql.commands.itemsets import COLUMNS, itemset_result
from liftsql.macros import answer
from liftsql.macros.arguments import Arguments
from liftsql.macros.judging import added_columns, adjustments, finish, names_any, read_described_baskets
from liftsql.macros.search import (
    constrained,
    excluding,
    is_constrained,
    itemset_search,
    rule_search,
    side_length,
)
from liftsql.macros.source import optional_column, read_baskets
from liftsql.macros.template import MacroPlan, first_of
from liftsql.plan import evidence
from liftsql.plan.baskets import add_items, add_thresholds
from liftsql.plan.itemsets import add_itemset_rows, count_itemsets
from liftsql.plan.limits import flood
from liftsql.plan.measures import restart
from liftsql.plan.rules import add_critical_values, add_splits, apply_constraints, keep, keep_lifted
from liftsql.plan.search import ANY_LENGTH, Search
from liftsql.plan.sets import Facts, add_basket_slots
from liftsql.query.sql import raw


def itemsets(plan: MacroPlan, arguments: Arguments, segmented: bool) -> None:
    read_baskets(plan, arguments, segmented)
    search = excluding(plan, arguments, itemset_search(plan, arguments))
    add_itemset_rows(plan, search, arguments.literal("kind"))
    _limit(plan, arguments, "itemset_rows", "itemsets", search)

    def arrange(has_labels: bool) -> None:
        result = itemset_result(
            plan, has_labels=has_labels, segment_name=answer.SEGMENT if segmented else None
        )
        result = answer.cut_to_top(plan, arguments, answer.sorted_as_asked(plan, arguments, result, COLUMNS))
        answer.add_shaped_answer(plan, arguments, result)

    answer.by_label(plan, arguments, arrange)


def rules(plan: MacroPlan, arguments: Arguments, segmented: bool) -> None:
    by_size, by_stratum = adjustments(arguments)
    read_described_baskets(plan, arguments, segmented, optional_column(arguments, "family"))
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
    excess = first_of(
        [(arguments.given("adjust_for"), raw("n_both - expected"))], raw("n_both - chance_both")
    )
    plan.branch(arguments.given("value"), lambda: evidence.add_value(plan, excess))
    finish(plan, arguments, {f"({by_size} OR {by_stratum})": ["adjusted_lift"], **added_columns(arguments)})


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

    add_thresholds(plan, search)
    plan.branch(is_constrained(arguments), lambda: count(narrowed), lambda: count(search))
    plan.branch(
        f"{widest} > 1",
        lambda: restart(plan, "rules", add_splits(plan, search)),
        lambda: restart(plan, "rules", add_splits(plan, replace(search, max_consequent=1))),
    )
    plan.branch(is_constrained(arguments), lambda: apply_constraints(plan, narrowed))
    plan.branch(arguments.given("min_lift"), lambda: keep_lifted(plan, arguments.number("min_lift")))
    return search


def _filter(plan: MacroPlan, arguments: Arguments) -> None:
    def keep_widespread() -> None:
        evidence.add_customers(plan)
        keep(plan, "rules", plan.sql("n_customers >= $least", least=arguments.number("min_customers", 0)))

    plan.branch(arguments.given("family"), lambda: evidence.keep_by_family(plan, inside=False))
    plan.branch(arguments.flag("productive"), lambda: evidence.keep_productive(plan))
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
        names_any(arguments, evidence.IMPROVEMENT_COLUMNS), lambda: evidence.add_improvement(plan, search)
    )
