"""Turn the items that a user typed, as ids or labels, into constants that compare with the known ones."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.sql import Relation, Sql, bind, join, raw, to_sql
from liftsql.query.steps import Steps
from liftsql.read.cells import folded
from liftsql.read.kinds import NUMERIC, kind_of
from liftsql.read.labels import is_shown_as
from liftsql.read.transactions import NO_ITEMS, FindItems, ItemList
from liftsql.wording import listed, nearest

STEPS = Steps("read/items")


def item_finder(
    job: Job,
    known: Relation,
    labels: Relation | None,
    item_type: str,
    spellings: Relation | None = None,
    where: str = "no basket holds",
) -> FindItems:
    """A look-up in the column `item` of `known`. `where` comes before an absent item in a message."""
    return _Finder(job, known, labels, item_type, spellings, where)


@dataclass(frozen=True)
class _Finder:
    job: Job
    known: Relation
    labels: Relation | None
    item_type: str
    spellings: Relation | None
    where: str

    def __call__(self, typed: Sequence[object], option: str, must_exist: bool = True) -> ItemList:
        found = dict(filter(None, (self._find(given, option, must_exist) for given in typed)))
        if found:
            items = bind("[$items]", items=join(found.values()))
            may_lack = not (must_exist or self.item_type) and any(map(_may_be_no_text, found))
            return ItemList(STEPS.present(items).sql if may_lack else items, list(found))
        return (
            ItemList(bind("CAST([] AS $type[])", type=raw(self.item_type)), [])
            if self.item_type
            else NO_ITEMS
        )

    def _find(self, given: object, option: str, must_exist: bool) -> tuple[str, Sql] | None:
        """The item's key and its constant."""
        job, item = self.job, self._as_item(given)
        if item and self.spellings:
            for row in job.rows(STEPS.merged_spelling(self.spellings, folded(item[1]))):
                item = self._as_item(row["item"])
        can_look = job.engine.is_connected
        if item and not can_look:
            return item
        if item and (rows := job.rows(STEPS.known_item(self.known, item[1]))):
            return rows[0]["id"], item[1]
        if can_look and (called := self._called(str(given), option)):
            return called
        if item and must_exist and not job.live:
            # It may be there by the time that the statement runs.
            return item
        near = self._nearest(str(given)) if can_look else None
        hint = f" Did you mean {near!r}?" if near else ""
        if must_exist and not item:
            raise LiftsqlError(
                f"{option}: {given!r} can't be an item, because items are of type {self.item_type}.{hint}"
            )
        message = f"{option}: {self.where} {given!r}.{hint}"
        if must_exist:
            raise LiftsqlError(message)
        job.summary.note(message)
        return None if job.live else item

    def _as_item(self, given: object) -> tuple[str, Sql] | None:
        """None if no item can be this."""
        kind, text, is_native = kind_of(self.item_type), str(given), self.job.dialect.is_native
        if given is None or isinstance(given, list | tuple | set | frozenset | dict):
            return None
        if not self.item_type and _may_be_no_text(text):
            return text, STEPS.item_written(self.known, text).sql
        if not self.item_type or kind == "text":
            return text, to_sql(text if self.item_type else given)
        if kind == "integer":
            # A cast would round 12.7 to 13.
            if not (whole := re.fullmatch(r"\s*([-+]?[0-9]{1,39})(\.0*)?\s*", text)):
                return None
            text = str(int(whole[1]))
        if not is_native and kind in NUMERIC:
            number = re.fullmatch(r"\s*[-+]?[0-9]+(\.[0-9]*)?\s*", text)
            return (text, to_sql(int(text) if kind == "integer" else float(text))) if number else None
        values = {"text": text, "type": raw(self.item_type)}
        if is_native and self.job.rows(bind("SELECT 1 WHERE TRY_CAST($text AS $type) IS NULL", **values)):
            return None
        return text, bind("CAST($text AS $type)", **values)

    def _called(self, given: str, option: str) -> tuple[str, Sql] | None:
        """An exact spelling wins over one in another case, and then an id wins over a label."""
        alike = [self.job.rows(STEPS.items_called(rows, name, given)) for rows, name in self._names()]
        exact = [[row for row in rows if row["name"] == given] for rows in alike]
        found = next(filter(None, exact + alike), [])
        if self.labels and not found:
            found = self.job.rows(STEPS.items_where(self.labels, is_shown_as(to_sql(given))))
        ids = sorted(row["id"] for row in found)
        if len(ids) > 1:
            raise LiftsqlError(f"{option}: {given!r} could be {listed(ids, 5)}. Give one of these ids.")
        return self._as_item(ids[0]) if ids else None

    def _nearest(self, given: str) -> str | None:
        found = (self.job.rows(STEPS.commonest_names(rows, name)) for rows, name in self._names())
        return nearest(given, (row["name"] for rows in found for row in rows if row["name"] != given))

    def _names(self) -> list[tuple[Relation, Sql]]:
        """The columns that hold the items' names."""
        ids = [(self.known, raw("item"))] if kind_of(self.item_type) == "text" else []
        return [*ids, (self.labels, raw("label"))] if self.labels else ids


def _may_be_no_text(typed: str) -> bool:
    """Whether an item of unknown type could be a number, a date or a UUID."""
    return bool(re.fullmatch(r"[-+.:\da-f]*\d[-+.:\da-f]*", typed))
