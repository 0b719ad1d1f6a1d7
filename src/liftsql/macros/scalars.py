"""Each measure as one expression.

A macro that called another would break in a file attached under an alias, so each holds its own terms.
"""

import re
from collections.abc import Sequence

from liftsql.contingency import COUNTS, are_counts
from liftsql.formulas import layers
from liftsql.query.sql import Sql, raw
from liftsql.query.steps import Steps

STEPS = Steps("macros/scalars")
CONDITIONS = ("antecedent", "consequent")


def contingency_body(arguments: Sequence[str] = CONDITIONS) -> str:
    return STEPS.contingency(**_named(CONDITIONS, arguments)).sql.text()


def _named(names: Sequence[str], cells: Sequence[str]) -> dict[str, Sql]:
    return dict(zip(names, map(raw, cells), strict=True))


def wrong_counts(name: str) -> str:
    """The message that comes before counts that can't be."""
    return f"liftsql.{name} takes {', '.join(COUNTS)}, in that order. No baskets give "


def measure_body(name: str, arguments: Sequence[str] = COUNTS) -> str:
    """A list of one struct stands in for a row, to which each layer of formulas adds its fields.

    The lambdas follow one another. Nested, they would take DuckDB exponential time and memory to bind.
    """
    row = STEPS.counts(
        **_named(COUNTS, arguments),
        are_counts=raw(are_counts(*(f"known['{count}']" for count in COUNTS))),
        message=wrong_counts(name),
    ).sql.text()
    *terms, last = layers([name])
    known = [*COUNTS, *(term for layer in terms for term in layer)]

    def reading_fields(formula: str) -> str:
        # Not known.name, which in the argument of a table function would be read as text.
        return re.sub(
            r"'[^']*'|\w+", lambda word: f"known['{word[0]}']" if word[0] in known else word[0], formula
        )

    for layer in terms:
        fields = ",\n".join(f"{term} := {reading_fields(formula)}" for term, formula in layer.items())
        row = f"list_transform({row}, lambda known: struct_insert(known,\n{fields}))"
    return f"list_transform({row}, lambda known:\n{reading_fields(last[name])})[1]"
