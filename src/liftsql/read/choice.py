"""Settle the layout and the columns: as the user named them, else as the values bear out."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.option import as_tuple
from liftsql.options.source import SourceOptions
from liftsql.query.sql import Sql, bind, identifier
from liftsql.read.bands import band_of
from liftsql.read.grid import TOTAL
from liftsql.read.keys import DAY, Keys, filled_down, spread_over_baskets, with_days
from liftsql.read.kinds import NUMERIC, kind_of
from liftsql.read.names import as_flags, find_column, match_column
from liftsql.read.shape import Shape
from liftsql.read.table import Table
from liftsql.read.vocabulary import best_matches, names_product
from liftsql.wording import counted, listed

# The column in which pandas keeps an unnamed index in Parquet.
_SAVED_INDEX = "__index_level_0__"


@dataclass
class Choice:
    # The source, with the cells filled in that it leaves to a basket's first line.
    table: Table
    layout: str = "long"
    # Empty where each row is a basket.
    basket: tuple[str, ...] = ()
    # One column, or all those of a wide layout.
    items: tuple[str, ...] = ()
    label: str | None = None
    quantity: str | None = None
    # What lies between the items in one cell of text.
    separator: str | None = None
    # For each numeric column of categorical data, the name of a row's band.
    bands: dict[str, Sql] = field(default_factory=dict)
    # The options and values that would repeat the guess.
    guessed: list[tuple[str, str]] = field(default_factory=list)

    def note_guess(self, job: Job) -> None:
        if self.guessed:
            job.summary.note(f"Guessed {as_flags(self.guessed)}", guessed=as_flags(self.guessed))


def choose(job: Job, table: Table, request: SourceOptions, taken: Collection[str]) -> Choice:
    """`taken` are the columns that have other roles, such as --by."""
    return _Chooser(job, table, request, taken).choose()


class _Chooser:
    def __init__(self, job: Job, table: Table, request: SourceOptions, taken: Collection[str]) -> None:
        self.job, self.table, self.request, self.taken = job, table, request, taken
        self.guessing = bool(table.columns) and not request.no_guess
        self.choice = Choice(
            table,
            basket=tuple(dict.fromkeys(map(self._find_key, as_tuple(request.basket)))),
            items=() if request.item is None else (self._find(request.item, "item"),),
            label=next((self._find(name, "label") for name in as_tuple(request.label)), None),
            quantity=None if request.quantity is None else self._find(request.quantity, "quantity"),
        )
        self.dropped = {self._find(name, "drop") for name in as_tuple(request.drop)}
        self.shape = Shape(job, table)
        self.keys = Keys(job, table, self.shape)

    def choose(self) -> Choice:
        choice, table = self.choice, self.table
        if choice.basket == choice.items != ():
            raise LiftsqlError(
                f"--basket and --item are both {choice.items[0]!r}. Name two different columns."
            )
        # Where the reader has set a layout, it has already made a list of each row's items.
        choice.layout = "baskets" if table.layout else self.request.layout or self._layout()
        if choice.layout == "long":
            self._settle_long()
        elif choice.label or choice.quantity:
            option = "--label" if choice.label else "--quantity"
            raise LiftsqlError(
                f"{option} needs a row for each item, and the layout of {table.name} is {choice.layout}."
            )
        else:
            self._settle_wide()
            if not self.request.layout and (self.guessing or table.layout):
                choice.guessed.insert(0, ("layout", table.layout or choice.layout))
        if choice.layout != "long" and table.part and choice.basket and not self.request.basket:
            # Each row is a basket, even if another file has a row with its id.
            choice.basket += (table.part,)
            choice.guessed += [("basket", table.part)] * (not table.layout)
        if table.columns:
            choice.table = with_days(self.job, choice.table, choice.basket)
            self._check_key()
        return choice

    def _layout(self) -> str:
        choice, shape = self.choice, self.shape
        items = choice.items or (best_matches("item", self._free()) if self.guessing else [])
        if len(items) == 1 and self._kind(items[0]) == "list":
            return "baskets"
        if not self.guessing:
            return "long"
        keys = choice.basket or best_matches("basket", self._free())[:1]
        if not choice.items:
            wide = self._wide_columns("onehot")
            if shape.are_flags(wide) and not (items and keys and not shape.is_unique(keys[0])):
                return "onehot"
            if len(best_matches("numbered item", wide)) > 1 and not self._are_answers(wide):
                return "onehot" if len(shape.count_columns(wide)) == len(wide) else "baskets"
            if not items and len(self._lists()) == 1:
                return "baskets"
        if len(items) == 1 and self._kind(items[0]) == "text" and self._lists_items(items[0], keys):
            return "baskets"
        if choice.items or (keys and (items or not all(map(shape.is_unique, self._own(keys))))):
            return "long"
        return self._wide_layout(self._wide_columns("baskets"), wide, has_item=bool(items)) or "long"

    def _wide_layout(self, places: Sequence[str], wide: Sequence[str], *, has_item: bool) -> str | None:
        """The layout of a table whose headers name no basket and item, if each row is a basket."""
        shape, counts = self.shape, self.shape.count_columns(wide)
        if counts and len(counts) == len(wide):
            return "onehot"
        if shape.share_items(places):
            return "baskets"
        categories = [name for name in wide if shape.is_category(name)]
        others = [name for name in wide if name not in categories and not shape.is_measure(name)]
        if 3 * len(counts) >= 2 * len(wide) > 0:
            rest = [name for name in wide if name not in counts]
            raise shape.question(
                f"{self.table.name} has {counted(len(counts), 'column')} of counts, beside {listed(rest)}.",
                f"Give {_without('onehot', rest)} to mine the counts, "
                f"or {_without('categorical', others)} to mine every column's values.",
            )
        # Ids that recur are baskets or products, however much they look like a measure.
        recurring = [name for name in wide if name not in categories and not shape.is_unique(name)]
        if (
            len(wide) - len(others) < 3
            or len(categories) < (2 if len(wide) < 4 else 1)
            or len(shape.cells(wide[0])) < 20
            or (has_item and not self._row_ids("categorical"))
            or any(shape.comes_in_runs(name) or self._is_id(name) for name in recurring)
        ):
            return None
        if others:
            raise shape.question(
                f"{self.table.name} has too many different values in {listed(others)} for categories.",
                f"Give {_without('categorical', others)} if each row is a basket of its columns' values, "
                "or --basket and --item if each row is an item.",
            )
        return "categorical"

    def _are_answers(self, wide: Sequence[str]) -> bool:
        """A questionnaire numbers its items too, and gives several of them the same answer."""
        numbered = best_matches("numbered item", wide)
        rows = list(zip(*map(self.shape.cells, numbered), strict=True))
        return len(rows) >= 20 and 2 * sum(all(row) and len(set(row)) < len(row) for row in rows) > len(rows)

    def _is_id(self, column: str) -> bool:
        numbers = set(self.shape.numbers(column) or ())
        counts_up = len(numbers) > 120 and len(numbers) > 0.9 * (max(numbers) - min(numbers))
        is_named = any(best_matches(role, [column]) for role in ("any id", "customer"))
        return (is_named and bool(numbers)) or (counts_up and all(map(float.is_integer, numbers)))

    def _lists_items(self, item: str, keys: Sequence[str]) -> bool:
        # In a typed table only a plural, such as `items`, is worth a look at the rows.
        if len(keys) > 1 or not (self.table.typed_by_people or item.lower().endswith("s")):
            return False
        if not all(map(self.shape.is_unique, self._own(keys))) or not self.shape.lists_items(item):
            return False
        # The first rows of a file that is sorted by item have a basket each, too.
        query = "SELECT count($name) = count(DISTINCT $name) AS is_key FROM $rows"
        tests = (bind(query, name=identifier(key), rows=self.table.step) for key in self._own(keys))
        return all(self.job.row(test)["is_key"] for test in tests)

    def _settle_long(self) -> None:
        choice = self.choice
        if self.guessing and not (choice.basket and choice.items):
            self._guess_keys()
        if not choice.basket or not choice.items:
            raise self._not_plain()
        if not self.guessing:
            return
        if not choice.label and names_product(choice.items[0]):
            labels = [name for name in self._free() if self._kind(name) in ("text", "enum")]
            if self.table.typed_by_people:
                labels = [name for name in labels if not self.shape.numbers(name)]
            # An item that is already a name needs no description beside it.
            by_id = names_product(choice.items[0], by_id=True) or self._kind(choice.items[0]) in NUMERIC
            if by_id or any(name.lower().endswith("name") for name in best_matches("label", labels)):
                choice.label = self._guess("label", labels)
        if not choice.quantity:
            amounts = [name for name in self._free() if self._kind(name) in NUMERIC]
            if self.table.typed_by_people:
                amounts = [name for name in best_matches("quantity", self._free()) if self.shape.values(name)]
            choice.quantity = self._guess("quantity", amounts)
            if choice.quantity and (self.table.typed_by_people or not self.request.basket):
                self._check_signs(choice.quantity)

    def _guess_keys(self) -> None:
        choice, keys, free = self.choice, self.keys, self._free()
        had = {"basket": choice.basket, "item": choice.items}
        if not choice.basket:
            likely = [*choice.items, *best_matches("label", free), *best_matches("item", free), None]
            choice.basket = keys.basket([n for n in free if not best_matches("item", [n])], likely[0])
        choice.items = choice.items or keys.item(self._free(), self._own(choice.basket))
        rest = [name for name in self._free() if not best_matches("quantity", [name])]
        if len(free) + len(had["basket"] + had["item"]) == 2:
            # Of two columns, one is the basket and the other the item.
            if not choice.basket:
                pair = (*rest, *choice.items)
                runs = [n for n in rest if keys.look_like_baskets([n], pair[pair[0] == n if pair[1:] else 0])]
                # Pairs of items share their words, as a basket and an item don't.
                shared = set.intersection(*(set(self.shape.values(n)) for n in pair or free))
                choice.basket = tuple(runs) if len(runs) == 1 and all(map(str.isdigit, shared)) else ()
            if choice.basket and not choice.items:
                choice.items = tuple(name for name in rest if name not in choice.basket)
        if choice.basket and choice.items and not had["basket"] and len(choice.basket) == 1:
            keys.refuse_rounded(choice.basket[0])
            keys.check_reuse(choice.basket)
        for role, names in (("basket", choice.basket), ("item", choice.items)):
            choice.guessed += [(role, name) for name in names if not had[role]]

    def _check_signs(self, quantity: str) -> None:
        """A stock ledger counts what was sold as negative, and netting would leave nothing."""
        cells, cell = self.shape.values(quantity), identifier(quantity)
        if len(cells) < 10 or 2 * sum(text.startswith("-") for text in cells) <= len(cells):
            return
        share = "SELECT avg(CASE WHEN left(trim(CAST($cell AS VARCHAR)), 1) = '-' THEN 1 ELSE 0 END) AS share"
        if self.job.row(bind(share + " FROM $rows", cell=cell, rows=self.table.step))["share"] > 0.5:
            named = [*(("basket", key) for key in self.choice.basket), ("item", self.choice.items[0])]
            raise self.shape.question(
                f"Most of the {quantity} in {self.table.name} is negative, and would count as returns.",
                f"Give {as_flags([*named, ('filter', f'{cell.text()} < 0')])} --no-guess if those are sales, "
                f"or {as_flags([('quantity', quantity)])} if they are returns.",
            )

    def _check_key(self) -> None:
        """What holds for any basket column, named or not."""
        choice, table, request = self.choice, self.table, self.request
        own = self._own(choice.basket)
        # A macro reads the same table by these names alone, and must give the same rows.
        as_named = bool(request.basket) and not table.typed_by_people
        mends = self.job.dialect.is_native and not (
            as_named and isinstance(request.source, str | os.PathLike)
        )
        conditions = " ".join(as_tuple(request.filter)).lower()
        used = [name for name in table.columns if name in self.taken or name.lower() in conditions]
        if as_named:
            own = [name for name in own if self._kind(name) in ("text", "float")]
            self.keys = Keys(self.job, table, Shape(self.job, table, {*self._own(choice.basket), *used}))
            if table.slow or not self.job.engine.is_connected:
                return
        if request.basket or choice.layout != "long":
            for name in own:
                self.keys.refuse_rounded(name)
        if choice.layout != "long" or len(self._own(choice.basket)) < len(choice.basket):
            return
        if len(own) == 1 and (mends or not request.basket) and self.keys.heads_its_lines(own[0]):
            self._mend(mends, own, filled_down(choice.table, own[0]))
            self.keys = Keys(self.job, choice.table, Shape(self.job, choice.table))
        of_line = {*choice.basket, *choice.items, choice.label, choice.quantity}
        value = str(getattr(request, "value", None) or "").lower()
        asked = [name for name in used if name not in of_line and name.lower() not in value]
        # A rare cell may be blank in all the first rows, and then the other columns speak for it.
        others = asked if as_named else self._free()
        shown = bool(asked) and any(self.keys.is_on_first_lines(choice.basket, name) for name in others)
        if found := [n for n in asked if self.keys.is_on_first_lines(choice.basket, n, 0 if shown else 2)]:
            self._mend(mends, found, spread_over_baskets(self.job, choice.table, choice.basket, found))

    def _mend(self, allowed: bool, columns: Sequence[str], mended: Table) -> None:
        if not allowed:
            raise LiftsqlError(
                f"Only the first line of each basket in {self.table.name} fills {listed(columns)}. "
                "Give a view or a query that fills every line, as max(...) OVER (PARTITION BY basket) does."
            )
        self.choice.table = mended
        self.job.summary.note(f"Took {listed(columns)} from each basket's first line for all of its lines.")

    def _settle_wide(self) -> None:
        choice, layout = self.choice, self.choice.layout
        if choice.items and layout != "baskets":
            raise LiftsqlError(f"--item doesn't go with --layout {layout}, where the columns give the items.")
        if self.table.layout:
            choice.basket, choice.items = choice.basket or self.table.row_key, ("items",)
            return
        if not choice.basket:
            choice.basket = self.table.row_key or tuple(self._row_ids(layout)[:1] if self.guessing else ())
            choice.guessed += [("basket", key) for key in choice.basket if key not in self.table.row_key]
        if layout == "baskets":
            self._settle_baskets()
        else:
            choice.items = self._wide_columns(layout)
        if not choice.items:
            raise LiftsqlError(f"{self.table.name} has no column left to hold items. Check --layout.")
        for name in filter(self.shape.is_measure, choice.items if layout == "categorical" else ()):
            choice.bands[name] = band_of(self.job, self.table, name, self.request.decimal_mark)

    def _settle_baskets(self) -> None:
        choice = self.choice
        if not choice.items:
            wide = self._wide_columns("baskets")
            named = best_matches("item", wide)
            lists = [name for name in self._lists() if name in named] or self._lists()
            if len(lists) > 1:
                raise LiftsqlError(
                    f"{self.table.name} has the lists {listed(lists)}. Name the one to mine with --item."
                )
            headed = best_matches("numbered item", wide) or named
            choice.items = tuple(
                lists or (headed + [n for n in wide if self._is_unnamed(n)] if headed else wide)
            )
            if len(choice.items) == 1 and self.guessing:
                choice.guessed.append(("item", choice.items[0]))
        if len(choice.items) == 1 and self._kind(choice.items[0]) == "text":
            choice.separator = self.shape.separator(choice.items[0])

    def _row_ids(self, layout: str) -> list[str]:
        """The columns that say which row this is, and would otherwise count as items."""
        shape, free = self.shape, self._free()
        # A shop may sell something called a basket or a ticket.
        named = [name for name in best_matches("basket", free) if not shape.are_flags([name, name])]
        if layout == "categorical":
            named = [name for name in named if not (shape.is_category(name) or shape.is_measure(name))] or [
                name for name in named if shape.is_unique(name)
            ]
            ids = (n for n in free if any(best_matches(role, [n]) for role in ("any id", "customer")))
            named += [name for name in ids if shape.is_row_id(name, 10)]
        if named or len(free) < 3 or self._is_index(free[0]) or self._kind(free[0]) == "list":
            return named
        numbers = shape.numbers(free[0]) or []
        if layout == "categorical" and not (
            all(map(float.is_integer, numbers)) and numbers == sorted(numbers)
        ):
            return []
        return (
            free[:1]
            if shape.is_row_id(free[0], 2 if shape.are_flags(free[1:]) else 10)
            and (layout != "baskets" or set(shape.cells(free[0])).isdisjoint(shape.cells(free[1])))
            else []
        )

    def _is_index(self, first: str) -> bool:
        """Whether the first column is a number that a program gave each row."""
        rest = self._free()[1:2]
        is_corner = self._is_unnamed(first) and rest != [] and not self._is_unnamed(rest[0])
        return bool(best_matches("row id", [first])) or (
            self.guessing and is_corner and self.shape.is_unique(first)
        )

    def _wide_columns(self, layout: str) -> tuple[str, ...]:
        """The columns that are left once a row's own id or number, and its total, are set aside."""
        free = self._free()
        aside = {*self.table.row_key, _SAVED_INDEX, *filter(self._is_index, free[:1])}
        if self.guessing and not self.choice.basket:
            aside.update(self._row_ids(layout)[:1] or self._row_ids("categorical"))
        if self.guessing and layout == "categorical":
            aside.update(name for name in self._row_ids(layout) if name != free[0])
        if layout != "baskets" and self.table.typed_by_people and not all(map(self._is_unnamed, free)):
            # A trailing delimiter leaves a column with no name.
            aside.update(filter(self._is_unnamed, free))
        *wide, last = [name for name in free if name not in aside] or [""]
        is_total = (TOTAL.fullmatch(last) or last == "All") and self.shape.is_sum(last, wide)
        return (*wide, last) if last and not (is_total and layout == "onehot") else tuple(wide)

    def _guess(self, role: str, among: Sequence[str]) -> str | None:
        if len(found := best_matches(role, among)) != 1:
            return None
        self.choice.guessed.append((role, found[0]))
        return found[0]

    def _not_plain(self) -> LiftsqlError:
        choice = self.choice
        missing = [role for role, given in (("basket", choice.basket), ("item", choice.items)) if not given]
        flags = " and ".join(f"--{role}" for role in missing)
        if not self.table.columns:
            return LiftsqlError(f"Without a connection the columns can't be guessed. Give {flags}.")
        other = ", or --layout if it doesn't have a row for each item" if len(missing) == 2 else ""
        likely = [] if choice.basket else self.keys.look_like_baskets(self._free(), (*choice.items, None)[0])
        hint = f" The rows are grouped as by {as_flags([('basket', likely[0])])}." if likely else ""
        doubt = f"{self.table.name} has the columns {listed(self.table.columns)}."
        return self.shape.question(doubt, f"Give {flags}{other}.{hint}")

    def _free(self) -> list[str]:
        choice = self.choice
        used = {*choice.basket, *choice.items, choice.label, choice.quantity, self.table.part, *self.dropped}
        return [name for name in self.table.columns if name not in used and name not in self.taken]

    def _own(self, keys: Sequence[str]) -> list[str]:
        return [key for key in keys if key in self.table.columns]

    def _lists(self) -> list[str]:
        return [name for name in self._free() if self._kind(name) == "list"]

    def _is_unnamed(self, column: str) -> bool:
        return self.table.headers.get(column, column) is None

    def _kind(self, column: str) -> str:
        return kind_of(self.table.columns.get(column, ""))

    def _find(self, given: str, option: str) -> str:
        return find_column(given, self.table.columns, f"--{option}", self.table.name)

    def _find_key(self, given: str) -> str:
        is_day = self.table.columns and given.endswith(DAY) and not match_column(given, self.table.columns)
        return self._find(given.removesuffix(DAY), "basket") + DAY if is_day else self._find(given, "basket")


def _without(layout: str, columns: Sequence[str]) -> str:
    return as_flags([("layout", layout), *(("drop", name) for name in columns)])
