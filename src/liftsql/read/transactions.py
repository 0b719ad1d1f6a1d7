"""What reading hands to an analysis, whatever the source was."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from liftsql.query.sql import Relation, Sql, raw
from liftsql.read.choice import Choice
from liftsql.read.table import Table


@dataclass(frozen=True)
class ItemList:
    """Items that a user named, each once."""

    # A list in the type of the source's items.
    sql: Sql
    # A text for each item, by which two lists can be compared.
    keys: Sequence[str]


# The user's column for each role. `segment` may have several.
Roles = Mapping[str, str | Sequence[str] | None]
NO_ITEMS = ItemList(raw("[]"), [])


class FindItems(Protocol):
    def __call__(self, typed: Sequence[object], option: str, must_exist: bool = True) -> ItemList:
        """The items that were typed after `option`, as ids or labels.

        One that isn't there is an error if it `must_exist`, and otherwise gets a note and is left out.
        """


@dataclass(frozen=True)
class Origin:
    """The way from the source to its lines, for an audit to look back along."""

    table: Table
    choice: Choice
    # Every row, with items as typed; then with spellings merged, and still with returns.
    as_read: Relation
    respelled: Relation
    types: Mapping[str, str]
    # Whether reading has looked at the items' spellings, and those that it merged.
    compared_spellings: bool = False
    spellings: Relation | None = None


@dataclass(frozen=True)
class Transactions:
    # `basket`, `item`, and a column for each role that was asked for: segment, stratum, customer or value.
    # A role that was to be recognised is always there: `customer` and `store` as text, `date` as a DATE.
    # Lines may repeat, and baskets and items may be NULL. `is_empty_basket` marks a row with no item that
    # stands for a basket all the same.
    lines: Relation
    # Role -> the column as the source spells it.
    names: Mapping[str, str]
    # Role -> its type in `lines`, or "" where that isn't known.
    types: Mapping[str, str]
    find_items: FindItems
    # `item` with its `label`, which is read only if `has_labels`; and with its `family`.
    labels: Relation
    has_labels: bool
    families: Relation | None = None
    # The spelling that stands for each typed one, where spellings were merged.
    spellings: Relation | None = None
    # None in a macro.
    origin: Origin | None = None
    # Role -> whether its column may hold a value, for each role that was named or looked for.
    filled: Mapping[str, bool] = field(default_factory=dict)
    # The heading of each --by column. `lines` has them as `segment_1` and so on, and `segment` for all.
    segment_names: Sequence[str] = ()
    # With a catalog: the items that have a value in one of its columns, or None if it has no such column.
    # It takes the column, the value, and the option that named them.
    catalog_items: Callable[[str, str, str], Relation | None] | None = None

    def may_have(self, role: str) -> bool:
        """False only where the role's column is known to be NULL throughout, or isn't there."""
        return self.filled.get(role, False)
