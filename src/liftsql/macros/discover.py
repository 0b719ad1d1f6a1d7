"""The steps of the macro `discover`."""

from dataclasses import replace

from liftsql.commands.discover import FINDING_COLUMNS
from liftsql.macros.arguments import Arguments
from liftsql.macros.judging import added_columns, adjustments, finish, read_described_baskets
from liftsql.macros.search import (
    constrained,
    rule_search,
    side_length,
)
from liftsql.macros.source import optional_column
from liftsql.macros.template import MacroPlan, first_of
from liftsql.plan import evidence, findings
from liftsql.plan.sets import Facts, add_basket_slots
from liftsql.query.sql import raw


def discover(plan: MacroPlan, arguments: Arguments, segmented: bool) -> None:
    substitutes = arguments.flag("substitutes")
    # Substitutes are kept within a family, so without one all items are of the same.
    family = first_of(
        [(f"{substitutes} AND NOT {arguments.given('family')}", raw("1"))],
        optional_column(arguments, "family"),
    )
    read_described_baskets(plan, arguments, segmented, family)
    describes_buyers = " OR ".join(map(arguments.given, ("customer", "value")))
    arguments.refuse(f"{substitutes} AND ({describes_buyers})", "substitutes take no customer or value.")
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

    def find(thoroughly: bool) -> None:
        """A thorough search makes every check, and one whose column is NULL changes nothing."""
        add_basket_slots(plan, Facts(True, thoroughly, thoroughly, thoroughly))
        least = arguments.number("min_customers", 0) if thoroughly else None
        scrutiny = findings.Scrutiny(thoroughly, thoroughly, least, thoroughly)
        plan.branch(
            substitutes,
            lambda: findings.add_substitutes(plan, replace(search, max_length=2), scrutiny),
            lambda: findings.add_findings(plan, search, top, scrutiny),
        )

    asks_more = f"({describes_buyers} OR {adjustments(arguments)[1]} OR {arguments.given('family')})"
    plan.branch(asks_more, lambda: find(True), lambda: find(False))
    ranking = findings.rank_findings(plan, top)
    plan.branch(arguments.given("value"), lambda: evidence.add_value(plan, raw("excess")))
    finish(plan, arguments, {"true": FINDING_COLUMNS, **added_columns(arguments)}, ranking)
