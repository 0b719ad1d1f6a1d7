"""The steps of the macros that are given their rules: `explain` and `recommend`."""

from liftsql.contingency import COUNTS, SIDES
from liftsql.errors import LiftsqlError
from liftsql.macros import answer
from liftsql.macros.arguments import Arguments, as_name
from liftsql.macros.source import add_lines, items_of, open_table, segment_column
from liftsql.macros.template import MacroPlan, first_of, hole
from liftsql.plan.baskets import add_baskets
from liftsql.plan.explanation import add_explanation, add_explanation_of_counts
from liftsql.plan.recommendations import Wishes, add_recommendations, place_rules
from liftsql.query.sql import join, raw


def explain(plan: MacroPlan, arguments: Arguments) -> None:
    alpha, has_counts = arguments.number("alpha"), arguments.given("counts")
    counts = f"TRY_CAST({arguments.texts('counts')} AS BIGINT[])"
    places = {name: f"{counts}[{place}]" for place, name in enumerate(COUNTS, 1)}
    are_counts = plan.load("macros/are_counts", **{name: raw(cell) for name, cell in places.items()}).text()
    are_whole = f"{counts} = TRY_CAST({arguments.texts('counts')} AS DOUBLE[])"
    arguments.refuse(f"({has_counts}) = ({arguments.given('source')})", "give either a source or counts.")
    arguments.refuse(
        f"{has_counts} AND (len({counts}) = 4 AND list_count({counts}) = 4 AND {are_whole}"
        f" AND {are_counts}) IS NOT TRUE",
        f"counts must be [{', '.join(COUNTS)}], where each count includes the baskets with both sides.",
    )
    arguments.refuse(
        f"NOT {has_counts} AND NOT ({' AND '.join(map(arguments.given, SIDES))})",
        "name the rule with antecedent and consequent.",
    )

    def show(columns: list[str]) -> None:
        plan.define("answer", plan.sql("SELECT $columns FROM $explanation", columns=join(map(raw, columns))))

    def from_counts() -> None:
        antecedent, consequent = (
            first_of([(arguments.given(side), arguments.literals(side))], raw(f"['{letter}']"))
            for side, letter in zip(SIDES, "AB", strict=True)
        )
        cells = [hole(f"CAST({cell} AS VARCHAR)") for cell in places.values()]
        show(add_explanation_of_counts(plan, cells, antecedent, consequent, alpha))

    def from_source() -> None:
        add_lines(plan, arguments)
        add_baskets(plan)
        antecedent, consequent = (items_of(plan, arguments, side) for side in SIDES)
        answer.by_label(
            plan,
            arguments,
            lambda has_labels: show(
                add_explanation(plan, antecedent, consequent, alpha, has_labels=has_labels)
            ),
        )

    plan.branch(has_counts, from_counts, from_source)


def recommend(plan: MacroPlan, arguments: Arguments, segmented: bool) -> None:
    arguments.refuse(
        f"NOT {arguments.given('rules')}", "give rules: a table, view or CTE from liftsql.rules."
    )
    arguments.refuse(
        f"({arguments.given('source')}) = ({arguments.given('holding')})",
        "give either a source of baskets, or one basket with holding.",
    )
    arguments.refuse(f"{arguments.given('holding')} AND {arguments.given('label')}", "label needs a source.")
    segment = hole(f"'source.' || {as_name(segment_column(arguments))}") if segmented else raw("NULL")
    plan.table("macros/saved_rules", rows=open_table(arguments, "rules"), segment=segment)
    if not segmented:
        plan.require(
            "saved_rules",
            plan.sql("(SELECT count(DISTINCT n_baskets) <= 1 FROM $saved_rules)"),
            LiftsqlError(
                "These rules come from several segments. Give --by, or keep the rules of one segment."
            ),
        )
    named = plan.view("macros/named_items")

    def hold_one_basket() -> None:
        held = items_of(plan, arguments, "holding", must_exist=False, known=named)
        plan.view("recommend/given_lines", "lines", held=held, item_labels=named)
        plan.scope["item_labels"] = named

    plan.branch(arguments.given("holding"), hold_one_basket, lambda: add_lines(plan, arguments, segmented))
    add_baskets(plan, segmented)
    if segmented:
        place_rules(plan, raw("rule.segment"), raw("named.segment"))
    wishes = Wishes(
        top=arguments.number("top"),
        min_confidence=arguments.number("min_confidence"),
        min_lift=arguments.number("min_lift", Wishes.min_lift),
        exclude=items_of(plan, arguments, "exclude", must_exist=False, known=named),
    )
    name = answer.SEGMENT if segmented else None
    answer.by_label(
        plan,
        arguments,
        lambda has_labels: answer.add_answer(
            plan, arguments, add_recommendations(plan, wishes, has_labels, name)
        ),
    )
