"""Make one label of several columns, and tell apart the items that share a label."""

from collections.abc import Mapping, Sequence

from liftsql.query.deferred import each, joined
from liftsql.query.sql import Relation, Sql, raw
from liftsql.query.steps import Steps

STEPS = Steps("read/labels")


def label_roles(columns: Sequence[str]) -> dict[str, str]:
    """The first column is `label`, and the others are `label_2` and so on."""
    return {"label" if place == 1 else f"label_{place}": name for place, name in enumerate(columns, 1)}


def joined_label(cells: Sequence[str]) -> Sql:
    """`cells` is the SQL of each column."""
    parts = each(cells, lambda cell: STEPS.label_part(raw(cell)).sql.text())
    return STEPS.joined_parts(raw(joined(parts, " || "))).sql


def with_one_label(cells: Mapping[str, tuple[Sql, str]]) -> dict[str, tuple[Sql, str]]:
    """Each role's cell and type, with those of `label_roles` joined."""
    parts = {role: cell.text() for role, (cell, _) in cells.items() if role.startswith("label")}
    if len(parts) < 2:
        return dict(cells)
    others = {role: cell for role, cell in cells.items() if role not in parts}
    return others | {"label": (joined_label(list(parts.values())), "VARCHAR")}


def with_id(label: Sql, item: Sql) -> Sql:
    return STEPS.with_id(label, item).sql


def told_apart(labels: Relation) -> Relation:
    """`labels` as they are shown. Labels that were told apart before stay as they are."""
    return STEPS.told_apart(labels, with_id(raw("label"), raw("item")))


def is_shown_as(typed: Sql) -> Sql:
    """Whether `typed` is the `label` of an `item` but for the id, which saved rules may have added."""
    label, item = raw("label"), raw("item")
    return STEPS.is_shown_as(typed, with_id(label, item), typed_with_id=with_id(typed, item)).sql
