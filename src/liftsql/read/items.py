"""Turn an item that a user typed into a constant that compares with `lines.item`."""

import re
from dataclasses import dataclass

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.sql import Relation, Sql, bind, raw, to_sql
from liftsql.read.cells import folded
from liftsql.read.kinds import NUMERIC, kind_of
from liftsql.wording import listed, nearest

_MOST_CANDIDATES = 20_000


@dataclass(frozen=True)
class ItemFinder:
    job: Job
    lines: Relation
    labels: Relation | None
    # Present where spellings were merged.
    spellings: Relation | None
    item_type: str

    def value(self, given: object, option: str, must_exist: bool) -> Sql:
        plan = self.job.plan
        constant = self._constant(given)
        if self.spellings and constant is not None:
            merged = "SELECT item FROM $spellings WHERE folded = $folded AND item IS NOT NULL LIMIT 1"
            for row in self._fetch(merged, spellings=self.spellings, folded=folded(self.job, constant)):
                constant = to_sql(row["item"])
        can_look = plan.live or bool(self.labels and self.item_type)
        if constant is not None and (
            not can_look or (not must_exist and not self.labels) or self._occurs(constant)
        ):
            return constant
        labelled = self._by_label(str(given), option) if self.labels and self.item_type else None
        if labelled is not None:
            return labelled
        if constant is not None and not (must_exist and plan.live):
            return constant
        near = self._nearest(str(given)) if plan.live else None
        hint = f" Did you mean {near!r}?" if near else ""
        if constant is None:
            raise LiftsqlError(
                f"{option}: {given!r} can't be an item, because items are of type {self.item_type}.{hint}"
            )
        raise LiftsqlError(f"{option}: no basket holds {given!r}.{hint}")

    def _constant(self, given: object) -> Sql | None:
        """None if no item can be this."""
        kind, text = kind_of(self.item_type), str(given)
        if given is None or isinstance(given, list | tuple | set | frozenset | dict):
            return None
        if not self.item_type:
            return to_sql(given)
        if kind == "text":
            return to_sql(text)
        if kind == "integer":
            # A cast would round 12.7 to 13.
            if not (whole := re.fullmatch(r"\s*([-+]?[0-9]{1,39})(\.0*)?\s*", text)):
                return None
            text = whole[1]
        if self.job.plan.dialect != "duckdb" and kind in NUMERIC:
            number = re.fullmatch(r"\s*[-+]?[0-9]+(\.[0-9]*)?\s*", text)
            return to_sql(int(text) if kind == "integer" else float(text)) if number else None
        values = {"text": text, "type": raw(self.item_type)}
        if self.job.plan.dialect == "duckdb" and self._fetch(
            "SELECT 1 WHERE TRY_CAST($text AS $type) IS NULL", **values
        ):
            return None
        return bind("CAST($text AS $type)", **values)

    def _occurs(self, constant: Sql) -> bool:
        query = "SELECT 1 AS found FROM $lines WHERE item = $item AND basket IS NOT NULL LIMIT 1"
        return bool(self._fetch(query, lines=self.lines, item=constant))

    def _by_label(self, label: str, option: str) -> Sql | None:
        query = (
            "SELECT CAST(item AS VARCHAR) AS item, CAST(label AS VARCHAR) AS label FROM $labels "
            "WHERE lower(trim(CAST(label AS VARCHAR))) = lower(trim($label)) ORDER BY 1 ASC"
        )
        rows = self._fetch(query, labels=self.labels, label=label)
        items = [row["item"] for row in rows if row["label"] == label] or [row["item"] for row in rows]
        if len(items) > 1:
            raise LiftsqlError(
                f"{option}: {label!r} is the label of {listed(items, 5)}. Give one of these ids."
            )
        return self._constant(items[0]) if items else None

    def _nearest(self, given: str) -> str | None:
        query = (
            "SELECT CAST($name AS VARCHAR) AS name FROM $rows WHERE $name IS NOT NULL "
            "GROUP BY $name ORDER BY count(*) DESC, 1 ASC NULLS LAST LIMIT $most"
        )
        sources = [(self.lines, "item")] * (kind_of(self.item_type) == "text") + [
            (self.labels, "label")
        ] * bool(self.labels)
        names = [
            str(row["name"])
            for rows, name in sources
            for row in self._fetch(query, rows=rows, name=raw(name), most=_MOST_CANDIDATES)
        ]
        return nearest(given, (name for name in names if name != given))

    def _fetch(self, template: str, **values: object) -> list[dict[str, object]]:
        return self.job.rows(bind(template, **values))
