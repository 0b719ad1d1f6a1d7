"""Tell the layout of a table from its first rows, and the ids from the items where each row is a basket."""

from collections.abc import Sequence
from functools import cached_property

from liftsql.read.grid import TOTAL, roam
from liftsql.read.keys import ENOUGH_ROWS
from liftsql.read.names import as_flags
from liftsql.read.shape import Shape
from liftsql.read.vocabulary import best_matches, matching
from liftsql.wording import counted, listed

# The column in which pandas keeps an unnamed index in Parquet.
_SAVED_INDEX = "__index_level_0__"


class Wide:
    """`free` are the columns that have no role yet, and `keys` those that the user named as the basket."""

    def __init__(self, shape: Shape, free: Sequence[str], keys: Sequence[str], *, guessing: bool) -> None:
        self.shape, self.table, self.keys, self.guessing = shape, shape.table, keys, guessing
        self.free = [name for name in free if name not in (*self.table.row_key, _SAVED_INDEX)]

    def layout(self, item: str | None) -> str:
        shape = self.shape
        items = [item] if item else best_matches("item", self.free) * self.guessing
        if len(items) == 1 and shape.kind(items[0]) == "list":
            return "baskets"
        if not self.guessing:
            return "long"
        keys = self.keys or best_matches("basket", self.free)[:1]
        if len(items) == 1 and self._lists_items(items[0], keys):
            return "baskets"
        if item or (len(keys) == 1 and keys[0] in self.table.columns and shape.heads_its_lines(keys[0])):
            return "long"
        grouped = bool(keys) and not (
            len(keys) == 1 and keys[0] in self.table.columns and shape.is_unique(keys[0])
        )
        if items and grouped:
            return "long"
        wide = self.columns("onehot")
        if shape.are_flags(wide) or ((counts := shape.count_columns(wide)) and counts == wide):
            return "onehot"
        if len(numbered := best_matches("numbered item", wide)) > 1 and not self._are_answers(numbered):
            return "baskets"
        lists = [name for name in wide if shape.kind(name) == "list"]
        if not items and (len(lists) == 1 or (len(wide) == 1 and self._lists_items(wide[0], keys))):
            return "baskets"
        if (keys and items) or (grouped and (self.keys or keys[0] in self.ids or shape.clumps(keys[0]))):
            return "long"
        if shape.share_items(self.columns("baskets")):
            return "baskets"
        return self._categorical(wide, counts, has_item=bool(items))

    def columns(self, layout: str) -> list[str]:
        """Those that are left once a row's own id or number, and its total, are set aside."""
        wide = [name for name in self.free if name not in self.ids and name != self._index]
        if layout != "baskets" and self.table.typed_by_people and not all(map(self._is_unnamed, self.free)):
            # A trailing delimiter leaves a column with no name.
            wide = [name for name in wide if not self._is_unnamed(name)]
        has_total = layout == "onehot" and wide and TOTAL.fullmatch(wide[-1])
        return wide[:-1] if has_total and self.shape.is_sum(wide[-1], wide[:-1]) else wide

    def listing_columns(self) -> list[str]:
        """Those that hold the items in the layout `baskets`."""
        wide = self.columns("baskets")
        lists = [name for name in wide if self.shape.kind(name) == "list"]
        lists = best_matches("item", lists) or lists
        if len(lists) > 1:
            doubt = f"{self.table.name} has the lists {listed(lists)}."
            raise self.shape.question(doubt, "Name the one to mine with --item.")
        headed = best_matches("numbered item", wide) or best_matches("item", wide)
        return lists or ([*headed, *filter(self._is_unnamed, wide)] if headed else wide)

    def basket(self) -> tuple[str, ...]:
        """The id of each row, where it has one that is its own or that a header calls a basket."""
        ids = best_matches("basket", self.ids) or filter(self.shape.is_unique, self.ids)
        return tuple(name for name in ids if name != self._index)[:1]

    def as_categorical(self) -> str:
        """The flags that make each row a basket of its columns' values."""
        return _without("categorical", self._too_varied(self.columns("categorical")))

    @cached_property
    def ids(self) -> list[str]:
        """The columns that say which row this is, and would otherwise count as items."""
        shape, free = self.shape, self.free
        if not self.guessing:
            return []
        # A shop may sell something called a basket or a ticket.
        headed = matching(["basket", "any id", "customer"], free)
        found = [
            name
            for name in headed
            if not shape.is_flag(name)
            and (len(matching(["any id"], matching(["basket"], [name]))) or shape.is_row_id(name, 0.9))
        ]
        if found or self.keys or len(free) < 2 or self._index or shape.kind(free[0]) == "list":
            return found
        first, *rest = free
        # Whole numbers in no order may be a measure, such as an income, unless the rest are plainly items.
        numbers, beside_items = shape.numbers(first) or [], shape.are_flags(rest) or shape.count_columns(rest)
        is_id = shape.is_row_id(first) and set(shape.cells(first)).isdisjoint(shape.cells(rest[0]))
        may_be = shape.n_rows >= 10 and all(map(float.is_integer, numbers)) and numbers == sorted(numbers)
        return [first] if (is_id and may_be) or (shape.is_row_id(first) and beside_items) else []

    @cached_property
    def _index(self) -> str | None:
        """The first column, if it is a number that a program gave each row."""
        first, second = [*self.free, "", ""][:2]
        is_corner = self.guessing and second and self._is_unnamed(first) and not self._is_unnamed(second)
        return (
            first if best_matches("row id", [first]) or (is_corner and self.shape.is_unique(first)) else None
        )

    def _categorical(self, wide: Sequence[str], counts: Sequence[str], *, has_item: bool) -> str:
        """That layout if the columns bear it out, or else `long`."""
        shape, name = self.shape, self.table.name
        if 3 * len(counts) >= 2 * len(wide) > 0:
            rest = [column for column in wide if column not in counts]
            raise shape.question(
                f"{name} has {counted(len(counts), 'column')} of counts, beside {listed(rest)}.",
                f"Give {_without('onehot', rest)} to mine the counts, "
                f"or {self.as_categorical()} to mine every column's values.",
            )
        others = self._too_varied(wide)
        categories = [column for column in wide if shape.is_category(column) and shape.n_distinct(column) > 1]
        if (
            len(wide) - len(others) < 3
            or len(categories) < (2 if len(wide) < 4 else 1)
            or shape.n_rows < ENOUGH_ROWS
            or (has_item and not self.ids)
            or any(map(self._may_be_key, wide))
            or (all(map(self._is_unnamed, wide)) and roam(shape.rows(wide), 0.5))
        ):
            return "long"
        if others:
            raise shape.question(
                f"{name} has too many different values in {listed(others)} for categories.",
                f"Give {self.as_categorical()} if each row is a basket of its columns' values, "
                "or --basket and --item if each row is an item.",
            )
        return "categorical"

    def _too_varied(self, wide: Sequence[str]) -> list[str]:
        shape = self.shape
        return [name for name in wide if shape.n_distinct(name) > 30 and not shape.is_measure(name)]

    def _may_be_key(self, column: str) -> bool:
        """Ids that recur are baskets or products, however much they look like a category or a measure."""
        shape, numbers = self.shape, set(self.shape.numbers(column) or ())
        if shape.n_distinct(column) < 8 or shape.is_unique(column):
            return shape.heads_its_lines(column) and shape.numbers(column) == sorted(numbers)
        counts_up = len(numbers) > max(120, 0.9 * (max(numbers, default=0) - min(numbers, default=0)))
        is_named = bool(numbers and matching(["any id", "customer"], [column])) and shape.is_measure(column)
        return shape.clumps(column) or is_named or (counts_up and all(map(float.is_integer, numbers)))

    def _are_answers(self, numbered: Sequence[str]) -> bool:
        """A questionnaire numbers its items too, and gives several of them the same answer."""
        alike = sum(len(set(row)) < len(row) == len(numbered) for row in self.shape.rows(numbered))
        return self.shape.n_rows >= ENOUGH_ROWS and 2 * alike > self.shape.n_rows

    def _lists_items(self, column: str, keys: Sequence[str]) -> bool:
        shape = self.shape
        # Once a typed table's basket is named, only a plural such as `items` is worth a look at the rows.
        is_worth = self.table.typed_by_people or not self.keys or column.lower().endswith("s")
        if not is_worth or len(keys) > 1 or shape.kind(column) != "text" or not shape.lists_items(column):
            return False
        return all(key in self.table.columns and shape.is_row_key(key) for key in keys)

    def _is_unnamed(self, column: str) -> bool:
        return self.table.headers.get(column, column) is None


def _without(layout: str, columns: Sequence[str]) -> str:
    return as_flags([("layout", layout), *(("drop", name) for name in columns)])
