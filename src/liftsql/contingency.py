"""A rule's two sides and four counts, which every measure is made of."""

from liftsql.query.deferred import Call, code_of, isnt, least

SIDES = ("antecedent", "consequent")
LABELS = ("antecedent_label", "consequent_label")
COUNTS = ("n_both", "n_antecedent", "n_consequent", "n_baskets")
# In a result of `compare`, the `change` of a row that is one item and no rule.
ITEM_CHANGES = ("more common", "less common")


def count_faults(n_both: int, n_antecedent: int, n_consequent: int, n_baskets: int) -> list[tuple[bool, str]]:
    """Each way in which four numbers can fail to be the counts of a 2x2 table, and what to say of it."""
    fewest = n_antecedent - n_both + n_consequent
    return [
        (
            (n_both < 0) | (n_both > least(n_antecedent, n_consequent)),
            f"A side's count includes the baskets with both, so it is at least {n_both:,}.",
        ),
        (n_baskets < fewest, f"These counts need at least {fewest:,} in all, not {n_baskets:,}."),
    ]


def are_counts(*cells: str) -> str:
    """The same test as a SQL condition on four cells. It isn't true if one of them is NULL."""
    call = Call(names_values=False)
    (one, _), (other, _) = count_faults(*(call.value(cell, int) for cell in cells))
    return code_of(isnt(one | other))
