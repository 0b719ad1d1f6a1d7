"""The rows of `compare` in plain words."""

from collections.abc import Iterator, Sequence

from liftsql.engines.base import Row
from liftsql.wording import harmless, item_names
from liftsql.write.sentences import percents

# What stands for the empty antecedent of a changed item.
ANY_BASKET = "Any basket"
_SIDES = ("before", "after")


def worded_changes(changes: Sequence[Row], before: str, after: str) -> list[Row]:
    """The changes with `percent_before`, `percent_after` and `sentence`."""
    texts = percents(row[f"confidence_{side}"] for row in changes for side in _SIDES)
    rows = [
        {**row, **{f"percent_{side}": texts[row[f"confidence_{side}"]] for side in _SIDES}} for row in changes
    ]
    return [{**row, "sentence": _sentence(row, harmless(before), harmless(after))} for row in rows]


def _sentence(row: Row, before: str, after: str) -> str:
    antecedent, consequent = (item_names(row, side, " and ") for side in ("antecedent", "consequent"))
    baskets = f"baskets with {antecedent}" if antecedent else "baskets"
    if row["unsold_item"] is None:
        return (
            f"In {after}, {row['percent_after']} of {baskets} have {consequent},"
            f" against {row['percent_before']} in {before}."
        )
    side, share = (before, row["percent_before"]) if row["n_both_before"] else (after, row["percent_after"])
    return f"{unsold_name(row)} is sold only in {side}, where {share} of {baskets} have {consequent}."


def unsold_name(row: Row) -> str:
    side = "antecedent" if row["unsold_item"] in row["antecedent"] else "consequent"
    return harmless((row.get(f"{side}_label") or row[side])[row[side].index(row["unsold_item"])])


def without_mirrors(rules: Sequence[Row]) -> Iterator[tuple[Row, bool]]:
    """The more confident of a rule and its reverse, and whether both are among the rows."""
    mirrors: dict[frozenset[tuple[object, ...]], list[Row]] = {}
    for row in rules:
        mirrors.setdefault(frozenset((tuple(row["antecedent"]), tuple(row["consequent"]))), []).append(row)
    for both in mirrors.values():
        yield min(both, key=lambda row: row["n_antecedent_before"] + row["n_antecedent_after"]), len(both) > 1
