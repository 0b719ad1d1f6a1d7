"""Find the basket and the item of a table with a row for each item.

Headers only put the candidates in order. The values decide, and where they can't the user is asked.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.sql import Relation, Sql, bind, identifier, join, raw
from liftsql.query.steps import Steps
from liftsql.read.cells import ROUNDED_ID, basket_key, key_value
from liftsql.read.kinds import kind_of
from liftsql.read.names import as_flags
from liftsql.read.shape import Shape
from liftsql.read.table import Table
from liftsql.read.vocabulary import best_matches, ranked_matches
from liftsql.wording import counted, harmless, listed, shortened

STEPS = Steps("read/keys")
DAY = ":day"
# A visit may run past midnight, so a few baskets that span two days prove nothing.
_MOST_SPANNING = 0.05
# Long ids with only the 6 digits that a spreadsheet shows, or the 15 that it keeps.
_CUT_SHORT = r"[1-9]\d{5}0{6,}(\.0)?|[1-9]\d{14}0+(\.0)?"


class Keys:
    def __init__(self, job: Job, table: Table, shape: Shape) -> None:
        self.job, self.table, self.shape = job, table, shape

    def basket(self, free: Sequence[str], item: str | None) -> tuple[str, ...]:
        """The columns that say which basket a row is in; none if nothing does."""
        shape = self.shape
        free = [name for name in free if kind_of(self.table.columns[name]) not in ("boolean", "list")]
        tiers = [[name for name in tier if shape.values(name)] for tier in ranked_matches("basket", free)]
        named = [name for tier in tiers for name in tier]
        filled = [[name for name in tier if self._is_filled(name)] for tier in tiers]
        for tier in filled:
            if grouping := [name for name in tier if not shape.is_unique(name)]:
                steady = len(grouping) > 1 and [name for name in grouping if not self._reused([name])]
                return self._one_of(steady or grouping, "basket")
        # Without a telling header, a column must look like a basket in every way.
        others = [name for name in self.look_like_baskets(free, item) if name not in named]
        starts = [name for name in free if name in named or best_matches("row id", [name])]
        vouched = [name for name in others if any(self.is_on_first_lines([name], one) for one in starts)]
        ids = vouched or [name for name in others if best_matches("any id", [name])]
        is_sparse = not any(self._is_filled(name, 0.5) for name in named)
        if ids and (vouched or is_sparse):
            return self._one_of(best_matches("any id", ids) or ids, "basket")
        if single := next(filter(None, filled), None):
            if ids and len(shape.cells(ids[0])) >= 20:
                raise self._either([*ids, *single], "basket")
            return self._one_of(single, "basket")
        if heads := [name for name in named or free[:1] if self.heads_its_lines(name)]:
            return (heads[0],)
        if named and (ids or is_sparse):
            raise shape.question(
                f"{named[0]!r} is blank in many rows of {self.table.name}, which would be left out.",
                f"Give {_choices('basket', [*others, named[0]])}.",
            )
        if named or not shape.cells(next(iter(self.table.columns))):
            return tuple(named or best_matches("basket", free))[:1]
        visit = [best_matches(role, free)[:1] for role in ("customer", "date")]
        if not (item and all(visit)) or others:
            return ()
        return visit[0][0], self._day_of(visit[1][0])

    def look_like_baskets(self, free: Sequence[str], item: str | None) -> list[str]:
        """The columns that are filled, come in runs that seldom repeat an item, and describe nothing else."""
        shape, traits = self.shape, self.traits()
        return [
            name
            for name in free
            if name not in traits
            and self._is_filled(name)
            and shape.comes_in_runs(name)
            and not best_matches("quantity", [name])
            and (item is None or self._holds_sets([name], item))
        ]

    def item(self, free: Sequence[str], baskets: Sequence[str]) -> tuple[str, ...]:
        """The column that names the product: it recurs, is no line number, and is filled where any is."""
        shape = self.shape
        tiers = ranked_matches("item", free)
        named = [name for tier in tiers for name in tier]
        labels = best_matches("label", named)
        n_rows = len(shape.cells(named[0])) if named else 0
        # Three rows can't tell the products 1 and 2 from line numbers.
        telling = n_rows >= 20 and len(free) > 1
        fit = [
            n for n in named if not ((telling or n not in labels != []) and shape.is_line_number(n, baskets))
        ]
        if named and not fit:
            others = [name for name in free if name not in named and shape.numbers(name) is None]
            raise shape.question(
                f"{named[0]!r} numbers the lines of each basket in {self.table.name}.",
                f"Name the products' column: {_choices('item', others or named)}.",
            )
        if len(fit) > 1:
            recurring = [name for name in fit if not shape.is_unique(name)]
            fit = [n for n in fit if n in recurring or not recurring or not self._is_row_key(n, recurring)]
        if len(fit) > 1:
            # A product with a name and no code must not vanish. A free description is no name.
            counts = self._filled_counts(fit)
            names = [n for n in fit if not best_matches("description", [n]) or self._names_items(n)]
            fit = [name for name in fit if counts[name] >= max(counts[n] for n in names or fit)]
        best = next(filter(None, ([name for name in tier if name in fit] for tier in tiers)), [])
        found = self._one_of(best, "item") if best else ()
        labels = best_matches("label", [name for name in fit if name not in found])
        for label in labels[:1] if found and telling and not best_matches("description", labels) else ():
            if min(shape.disagreement(found[0], label), shape.disagreement(label, found[0])) > 0.5:
                raise self._either([label, found[0]], "item")
        return found

    def check_reuse(self, keys: Sequence[str]) -> None:
        """Tills restart their numbers each day and in each store, and exports in each file."""
        whole, doubt = list(keys), ""
        while (found := self._reused(whole)) and found[0] not in whole:
            whole.append(found[0])
            doubt = doubt or found[1]
        if doubt:
            raise self.shape.question(
                f"The values of {listed(keys)} are reused in {self.table.name}: {doubt}.",
                f"Give {as_flags(('basket', key) for key in whole)} to keep those apart, "
                f"or {as_flags(('basket', key) for key in keys)} if they are one basket.",
            )

    def refuse_rounded(self, column: str) -> None:
        cells = set(self.shape.values(column))
        found = [cell for cell in cells if re.fullmatch(ROUNDED_ID, cell)]
        # A count of nanoseconds has trailing zeros too, and more of them.
        if len(cells) > 9 and all(re.fullmatch(_CUT_SHORT, cell) for cell in cells):
            found = [c for c in cells if len(c.removesuffix(".0").rstrip("0")) in (6, 15)]
        if not found and self.table.may_be_rounded and kind_of(self.table.columns[column]) == "text":
            rows = self.job.rows(STEPS.rounded_id(self.table.step, identifier(column), ROUNDED_ID))
            found = [row["id"] for row in rows]
        if found:
            raise LiftsqlError(
                f"The column {column!r} of {self.table.name} holds {shortened(min(found))}: a spreadsheet "
                "has rounded these long ids, so different baskets share one. Export the column again as text."
            )

    def traits(self) -> dict[str, Sql]:
        """The columns that a basket has one value of, each as it is compared."""
        table = self.table
        found = {
            name: bind("CAST($cell AS VARCHAR)", cell=key_value(self.job, table, name)[0])
            for role in ("store", "till", "customer")
            for name in best_matches(role, table.columns)[:1]
        }
        for name in best_matches("date", table.columns)[:1]:
            # A count of seconds may tick on during one sale.
            if max(self.shape.numbers(name) or [0]) < 1e8:
                found = {name: day_of(self.job, table, name), **found}
        return found | ({table.part: identifier(table.part)} if table.part else {})

    def spanning(self, keys: Sequence[str], rows: Relation) -> tuple[int, int, str, str]:
        """The baskets in `rows`, those of them that span some trait, its column, and an example."""
        table = with_days(self.job, self.table, keys)
        traits = {name: cell for name, cell in self.traits().items() if not {name, name + DAY} & {*keys}}
        if not (traits and keys):
            return 0, 0, "", ""
        key = basket_key(self.job, table, tuple(keys))[0]
        wanted = STEPS.basket_ids(with_days(self.job, replace(self.table, step=rows), keys).step, key)
        lines = STEPS.trait_lines(table.step, key, wanted, traits=_numbered("$x AS trait$n", traits))
        ranges = _numbered("min(trait$n) AS low$n, max(trait$n) AS high$n", traits)
        example = "CAST(basket AS VARCHAR) || ' has both ' || low$n || ' and ' || high$n"
        spans = f"count(*) FILTER (WHERE low$n <> high$n) AS n$n, min(CASE WHEN low$n <> high$n THEN {example} END) AS example$n"  # noqa: E501
        seen = self.job.row(STEPS.spanning_baskets(lines, ranges, spans=_numbered(spans, traits)))
        if table.part in traits and len(traits) > 1 and not seen["n0"]:
            # Files that share baskets, with nothing else amiss, are parts of one export.
            seen[f"n{len(traits) - 1}"] = 0
        place, name = max(enumerate(traits), key=lambda trait: seen[f"n{trait[0]}"])
        example = f"{harmless(seen[f'example{place}'])[:120]} as its {name}"
        column = self._day_of(name) if best_matches("date", [name]) else name
        return seen["n_baskets"], seen[f"n{place}"], column, example

    def heads_its_lines(self, column: str) -> bool:
        """Whether each value stands once, on the first of its lines, as in a pivot table."""
        cells = self.shape.cells(column)
        return bool(cells and cells[0]) and cells.count("") > 2 and self.shape.is_unique(column)

    def is_on_first_lines(self, baskets: Sequence[str], column: str, least: int = 2) -> bool:
        """Whether only a basket's first line fills this column, and at least `least` baskets show that."""
        longer = [cells for cells in self.shape.groups(baskets, column) if len(cells) > 1]
        return not any(any(cells[1:]) for cells in longer) and sum(bool(c[0]) for c in longer) >= least

    def _reused(self, keys: Sequence[str]) -> tuple[str, str] | None:
        """The column that the key lacks, and the evidence."""
        first_rows = self.table.step.select("SELECT * FROM $rows AS head LIMIT 20000")
        with self.job.engine.tuned(preserve_insertion_order=True):
            n_baskets, n_spanning, name, example = self.spanning(keys, first_rows)
        if n_spanning < max(2, _MOST_SPANNING * n_baskets):
            return None
        if name == self.table.part and not (self.table.typed_by_people or self.shape.comes_in_runs(keys[0])):
            return None
        return name, f"{example}, like {counted(n_spanning - 1, 'other')} of {n_baskets:,}"

    def _day_of(self, date: str) -> str:
        return date + DAY if any(":" in cell for cell in self.shape.cells(date)) else date

    def _one_of(self, rivals: Sequence[str], role: str) -> tuple[str, ...]:
        """Columns that sort the rows alike are one reading."""
        first, shape = rivals[0], self.shape
        if any(shape.disagreement(first, other) or shape.disagreement(other, first) for other in rivals[1:]):
            raise self._either(rivals, role)
        return (first,)

    def _either(self, rivals: Sequence[str], role: str) -> LiftsqlError:
        doubt = f"Any of {listed(rivals)} could be the {role} in {self.table.name}."
        return self.shape.question(doubt, f"Give {_choices(role, rivals)}.")

    def _is_filled(self, column: str, share: float = 0.95) -> bool:
        return len(self.shape.values(column)) >= share * len(self.shape.cells(column))

    def _holds_sets(self, keys: Sequence[str], item: str) -> bool:
        groups = self.shape.groups(keys, item)
        return sum(len(set(cells)) for cells in groups) >= 0.8 * sum(map(len, groups))

    def _is_row_key(self, column: str, recurring: Sequence[str]) -> bool:
        """It never recurs, though names do far more often than namesakes would."""
        return any(
            2 * len(set(self.shape.values(n))) <= len(self.shape.values(column)) for n in recurring
        ) or (self._n_distinct(column) > 1.5 * self._n_distinct(recurring[0]))

    def _names_items(self, column: str) -> bool:
        return not self.shape.is_unique(column)

    def _n_distinct(self, column: str) -> int:
        query = bind("SELECT count(DISTINCT $c) AS n FROM $rows", c=identifier(column), rows=self.table.step)
        return int(self.job.row(query)["n"])

    def _filled_counts(self, columns: Sequence[str]) -> dict[str, int]:
        cells = {name: key_value(self.job, self.table, name)[0] for name in columns}
        counts = _numbered("count(nullif(CAST($x AS VARCHAR), '')) AS n$n", cells)
        seen = self.job.row(bind("SELECT $counts FROM $rows", counts=counts, rows=self.table.step))
        return dict(zip(columns, seen.values(), strict=True))


def day_of(job: Job, table: Table, column: str) -> Sql:
    """A date as text, without the time of day."""
    text = bind("trim(CAST($cell AS VARCHAR))", cell=identifier(column))
    if kind_of(table.columns[column]) == "date" or not job.dialect.is_native:
        return bind("left($text, 10)", text=text)
    return bind(r"nullif(regexp_replace($text, '(^|,? |T)\d+:\d\d.*', ''), '')", text=text)


def with_days(job: Job, table: Table, keys: Sequence[str]) -> Table:
    """The table with a column for each key such as `sold_at:day`."""
    days = {key: day_of(job, table, key.removesuffix(DAY)) for key in keys if key not in table.columns}
    if not days:
        return table
    added = join(bind("$day AS $name", day=day, name=identifier(key)) for key, day in days.items())
    step = table.step.select("SELECT source.*, $added FROM $rows AS source", added=added)
    return replace(
        table, step=step, columns={**table.columns, **dict.fromkeys(days, "VARCHAR")}, integers=None
    )


def filled_down(table: Table, column: str) -> Table:
    step = STEPS.filled_down(table.step, identifier(column))
    return replace(table, step=step, slow=True, integers=None)


def spread_over_baskets(job: Job, table: Table, keys: tuple[str, ...], columns: Collection[str]) -> Table:
    """The table with what a basket's first line says in these columns on all of its lines."""
    cells = join(STEPS.basket_cell(key_value(job, table, name)[0], identifier(name)).sql for name in columns)
    step = STEPS.spread_over_baskets(table.step, cells, basket_key(job, table, keys)[0])
    return replace(table, step=step, slow=True, integers=None)


def _choices(option: str, columns: Sequence[str]) -> str:
    return " or ".join(as_flags([(option, name)]) for name in columns[:4])


def _numbered(template: str, cells: Mapping[str, Sql]) -> Sql:
    """The template once for each cell, with the cell as `$x` and its place as `$n`."""
    given = (
        {"n": raw(str(n))} | ({"x": x} if "$x" in template else {}) for n, x in enumerate(cells.values())
    )
    return join(bind(template, **values) for values in given)
