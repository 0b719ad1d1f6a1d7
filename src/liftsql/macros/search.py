"""A macro's thresholds and constraints as a search. The defaults are those of `commands/searching.py`."""

from dataclasses import replace
from itertools import combinations

from liftsql.commands.searching import DEFAULT_MIN_SUPPORT, SEGMENT_MAX_LENGTH, SEGMENT_MIN_COUNT
from liftsql.contingency import SIDES
from liftsql.macros.arguments import Arguments
from liftsql.macros.source import items_of
from liftsql.macros.template import MacroPlan
from liftsql.plan.search import ANY_LENGTH, Search


def itemset_search(
    plan: MacroPlan,
    arguments: Arguments,
    default_support: float = DEFAULT_MIN_SUPPORT,
    default_length: int = ANY_LENGTH,
    shortest: str = "1",
) -> Search:
    segmented, by = plan.scope["segmented"], arguments.given("by")
    arguments.refuse(
        f"{arguments.given('min_support')} AND {arguments.given('min_count')} AND NOT {by}",
        "give min_support or min_count, not both.",
    )
    longest = f"greatest({shortest}, {SEGMENT_MAX_LENGTH if segmented else default_length})"
    return Search(
        min_support=arguments.number(
            "min_support", f"if({arguments.given('min_count')}, 0, {default_support})"
        ),
        min_count=arguments.number("min_count", SEGMENT_MIN_COUNT if segmented else 1),
        max_length=arguments.number("max_length", longest, most=ANY_LENGTH),
        max_results=arguments.number("max_results"),
    )


def rule_search(
    plan: MacroPlan,
    arguments: Arguments,
    default_support: float = DEFAULT_MIN_SUPPORT,
    default_length: int = ANY_LENGTH,
) -> Search:
    shortest = " + ".join(side_length(arguments, side) for side in SIDES)
    arguments.refuse(
        f"{arguments.value('max_length')} < {shortest}",
        "for these rules max_length is at least ",
        shortest,
        "'.'",
    )
    for one, other in combinations((*SIDES, "exclude"), 2):
        arguments.refuse(
            f"list_has_any({arguments.texts(one)}, {arguments.texts(other)})",
            f"the same item is given to {one} and {other}; no rule can be.",
        )
    return replace(
        itemset_search(plan, arguments, default_support, default_length, shortest),
        min_confidence=arguments.number("min_confidence"),
        alpha=arguments.number("alpha"),
    )


def side_length(arguments: Arguments, side: str) -> str:
    return f"greatest(1, list_unique({arguments.texts(side)}))"


def is_constrained(arguments: Arguments) -> str:
    return " OR ".join(map(arguments.given, (*SIDES, "exclude")))


def excluding(plan: MacroPlan, arguments: Arguments, search: Search) -> Search:
    # A view that leaves an item out must not break on a day when nobody bought it.
    return replace(search, exclude=items_of(plan, arguments, "exclude", must_exist=False))


def constrained(plan: MacroPlan, arguments: Arguments, search: Search) -> Search:
    antecedent, consequent = (items_of(plan, arguments, side) for side in SIDES)
    return replace(excluding(plan, arguments, search), antecedent=antecedent, consequent=consequent)
