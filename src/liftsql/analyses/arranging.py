"""The last steps of a result: the names that a user asked for, and its order, top rows, segments and labels.

An order is a list of keys such as `lift DESC`.
"""

from collections.abc import Sequence
from dataclasses import replace

from liftsql.count.baskets import Baskets
from liftsql.query.deferred import (
    among,
    choose,
    distinct,
    each,
    either,
    found_in,
    given,
    is_deferred,
    joined,
    lower,
    matches,
    nth,
    refuse,
    replaced,
    when,
    without,
)
from liftsql.query.sql import Relation, Sql, raw
from liftsql.query.steps import Steps
from liftsql.read.labels import told_apart
from liftsql.wording import nearest

STEPS = Steps("analyses/arranging")
# For these, small is what people look for.
ASCENDING_BY_DEFAULT = (
    *("p_value", "log10_p", "fisher_p", "mh_p_value", "holm_p"),
    *("antecedent", "consequent", "items"),
)
BY_SIDES = ["antecedent ASC", "consequent ASC"]


def names_in(terms: Sequence[str]) -> list[str]:
    """The names in a list, or between commas. `lift desc` becomes `lift:desc`."""
    return distinct(found_in("[^, ]+", replaced(r" +(asc|desc)\b", r":\1", lower(joined(terms, ",")))))


def refuse_unknown(option: str, names: Sequence[str], known: Sequence[str]) -> None:
    name = nth(without(names, known), 0, "")
    close = None if is_deferred(name) or not name else nearest(name, known)
    hint = f" Did you mean {close}?" if close else ""
    refuse(name != "", f"{option}: there is no {name!r} here.{hint} `liftsql measures` lists the measures.")


def sort_keys(terms: Sequence[str], known: Sequence[str]) -> list[str]:
    """`lift`, `lift:asc` or `confidence,lift` as an order."""

    def column(term: str) -> str:
        return replaced(":.*", "", term)

    def key(term: str) -> str:
        ascends = matches(":asc$", term) | among(term, ASCENDING_BY_DEFAULT)
        return f"{column(term)} {choose(ascends, 'ASC', 'DESC')}"

    asked = names_in(terms)
    refuse_unknown("--sort", each(asked, column), known)
    odd = nth(found_in(r"\w+:[^,]*", replaced(":(?:asc|desc)(,|$)", ",", joined(asked, ","))), 0, "")
    refuse(odd != "", f"--sort {odd}: write {column(odd)}:asc or {column(odd)}:desc.")
    return each(asked, key)


def columns_of(keys: Sequence[str]) -> list[str]:
    return each(keys, lambda key: replaced(" .*", "", key))


def order_by(keys: Sequence[str]) -> Sql:
    return raw(joined(each(keys, lambda key: f"result.{key} NULLS LAST"), ", "))


def keep_top(rows: Relation, keys: Sequence[str], top: int | None, segmented: bool) -> Relation:
    """The first rows of each segment, or all."""
    order = order_by(keys)
    best = either(
        segmented, lambda: STEPS.best_of_segment(rows, order, top), lambda: STEPS.best(rows, order, top)
    )
    return choose(given(top), best, rows)


def arrange(rows: Relation, keys: list[str], top: int | None, baskets: Baskets) -> tuple[Relation, Sql]:
    """Each segment's top rows with their `segment`, and their order."""
    rows = baskets.with_segment(keep_top(rows, keys, top, baskets.segmented))
    return rows, order_by(choose(baskets.segmented, ["segment_id ASC"], []) + keys)


def with_labels(rows: Relation, lists: Sequence[str], labels: Relation, has_labels: bool) -> Relation:
    """Add `<list>_label` for each of these columns of items."""

    def labelled(rows: Relation = rows) -> Relation:
        shown = told_apart(labels)
        for side in lists:
            shared = rows if rows.stored else replace(rows, shared=True)
            rows = STEPS.with_label(shared, shown, side=raw(side), label_column=raw(f"{side}_label"))
        return rows

    return when(has_labels, labelled, rows)
