"""Settle the layout and the columns: as the user named them, else as the values bear out."""

import os
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.option import as_tuple
from liftsql.options.source import SourceOptions
from liftsql.query.sql import Sql, bind, identifier
from liftsql.read.bands import band_of
from liftsql.read.first_lines import with_keys_filled, with_traits_filled
from liftsql.read.keys import guess_basket, guess_item, possible_baskets
from liftsql.read.kinds import NUMERIC
from liftsql.read.names import as_flags, find_column, match_column
from liftsql.read.reuse import DAY, refuse_rounded, with_days
from liftsql.read.shape import Shape
from liftsql.read.table import Table
from liftsql.read.vocabulary import best_matches, names_product
from liftsql.read.wide import Wide
from liftsql.wording import listed

# A quantity of zero or less, as programs and accountants write it.
_NOT_POSITIVE = r"[-(].*\d.*|.*\d-|0+([.,]0+)?"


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
        conditions, value = " ".join(as_tuple(request.filter)), str(getattr(request, "value", None) or "")
        asked = [name for name in table.columns if name in taken or name.lower() in conditions.lower()]
        # The columns by which baskets are kept or split.
        self.used = [name for name in asked if name.lower() not in value.lower()]
        # A macro reads the same table by these names alone, and must give the same rows.
        self.as_named = bool(request.basket) and not table.typed_by_people
        is_name = isinstance(request.source, str | os.PathLike)
        self.may_fill = job.dialect.is_native and not (self.as_named and is_name)
        self.may_look = bool(table.columns) and not (self.as_named and table.slow)
        named = [*self._key_columns(), *self.choice.items, *self.used]
        self.shape = Shape(job, table, dict.fromkeys(named) if self.as_named and request.item else None)
        self.wide = Wide(self.shape, self._free(), self.choice.basket, guessing=self.guessing)

    def choose(self) -> Choice:
        choice, table, layout = self.choice, self.table, self.request.layout
        if choice.basket == choice.items != ():
            raise LiftsqlError(
                f"--basket and --item are both {choice.items[0]!r}. Name two different columns."
            )
        # Where the reader has set a layout, it has already made a list of each row's items.
        choice.layout = "baskets" if table.layout else layout or self.wide.layout((*choice.items, None)[0])
        if choice.layout == "long":
            self._settle_long()
        else:
            self._settle_wide()
        if table.columns:
            choice.table = with_days(self.job, choice.table, choice.basket)
        return choice

    def _settle_long(self) -> None:
        choice, shape, free = self.choice, self.shape, self._free()
        if self.guessing and not choice.basket:
            likely = [*choice.items, *best_matches("label", free), *best_matches("item", free), None][0]
            choice.basket = guess_basket(shape, [n for n in free if not best_matches("item", [n])], likely)
            choice.guessed += [("basket", key) for key in choice.basket]
        for key in self._doubtful_keys():
            refuse_rounded(shape, key)
        if self._doubtful_keys() and (self.may_fill or not self.as_named):
            self.shape = shape = with_keys_filled(shape, self._key_columns(), allowed=self.may_fill)
        if self.guessing and not choice.items:
            choice.items = guess_item(shape, self._free(), self._key_columns())
            choice.guessed += [("item", name) for name in choice.items]
        if not choice.basket or not choice.items:
            raise self._not_plain()
        if self.guessing and not choice.label and names_product(choice.items[0]):
            self._guess_label(choice.items[0])
        if self.guessing and not choice.quantity:
            self._guess_quantity()
        if self.may_look:
            of_line = (*self._key_columns(), *choice.items, choice.label, choice.quantity)
            used = [name for name in self.used if name not in of_line]
            witnesses = used if self.as_named else self._free()
            choice.table = with_traits_filled(shape, choice.basket, used, witnesses, allowed=self.may_fill)

    def _guess_label(self, item: str) -> None:
        labels = [name for name in self._free() if self.shape.kind(name) in ("text", "enum")]
        if self.table.typed_by_people:
            labels = [name for name in labels if not self.shape.numbers(name)]
        # An item that is already a name needs no description beside it.
        by_id = names_product(item, by_id=True) or self.shape.kind(item) in NUMERIC
        if by_id or any(name.lower().endswith("name") for name in best_matches("label", labels)):
            self.choice.label = self._guess("label", labels)

    def _guess_quantity(self) -> None:
        choice, shape, is_typed = self.choice, self.shape, self.table.typed_by_people
        amounts = [name for name in self._free() if shape.kind(name) in NUMERIC]
        if is_typed:
            amounts = list(filter(shape.holds_amounts, best_matches("quantity", self._free())))
        choice.quantity = self._guess("quantity", amounts)
        if choice.quantity and (is_typed or not self.request.basket):
            self._check_signs(choice.quantity)

    def _check_signs(self, quantity: str) -> None:
        """A stock ledger counts what was sold as negative, and netting would leave nothing."""
        cells, cell = self.shape.values(quantity), identifier(quantity)
        if len(cells) < 10 or 2 * sum(bool(re.fullmatch(_NOT_POSITIVE, c)) for c in cells) <= len(cells):
            return
        # The first rows may be all the returns.
        query = (
            "SELECT avg(CASE WHEN TRY_CAST($cell AS DOUBLE) > 0 THEN 1 ELSE 0 END) AS share FROM $rows AS t"
        )
        if self.job.row(bind(query, cell=cell, rows=self.table.step))["share"] < 0.5:
            named = [*(("basket", key) for key in self.choice.basket), ("item", self.choice.items[0])]
            raise self.shape.question(
                f"Most of the {quantity} in {self.table.name} is zero or less, and would count as returns.",
                f"Give {as_flags([*named, ('filter', f'{cell.text()} <= 0')])} --no-guess if those are sales,"
                f" or {as_flags([('quantity', quantity)])} if they are returns.",
            )

    def _settle_wide(self) -> None:
        choice, table, layout = self.choice, self.table, self.choice.layout
        if choice.label or choice.quantity:
            option = "--label" if choice.label else "--quantity"
            raise LiftsqlError(
                f"{option} needs a row for each item, and the layout of {table.name} is {layout}."
            )
        if choice.items and layout != "baskets":
            raise LiftsqlError(f"--item doesn't go with --layout {layout}, where the columns give the items.")
        if not self.request.layout and (self.guessing or table.layout):
            choice.guessed.append(("layout", table.layout or layout))
        if not choice.basket:
            ids = table.row_key or (() if table.layout else self.wide.basket())
            # Each row is a basket, even if another file has a row with its id.
            choice.basket = (*ids, table.part) if ids and table.part else ids
            choice.guessed += [("basket", key) for key in choice.basket if not table.row_key]
        for key in self._doubtful_keys():
            refuse_rounded(self.shape, key)
        if table.layout:
            choice.items = ("items",)
        elif not choice.items:
            choice.items = tuple(
                self.wide.listing_columns() if layout == "baskets" else self.wide.columns(layout)
            )
            if layout == "baskets" and len(choice.items) == 1 and self.guessing:
                choice.guessed.append(("item", choice.items[0]))
        if not choice.items:
            raise LiftsqlError(f"{table.name} has no column left to hold items. Check --layout.")
        if layout == "baskets" and len(choice.items) == 1 and self.shape.kind(choice.items[0]) == "text":
            choice.separator = self.shape.separator(choice.items[0])
        for name in filter(self.shape.is_measure, choice.items if layout == "categorical" else ()):
            choice.bands[name] = band_of(self.job, table, name, self.request.decimal_mark)

    def _doubtful_keys(self) -> list[str]:
        """In a typed table, only text and floats can be rounded, or blank below a first line."""
        keys = self._key_columns() if self.may_look else []
        return [key for key in keys if not self.as_named or self.shape.kind(key) in ("text", "float")]

    def _guess(self, role: str, among: Sequence[str]) -> str | None:
        if len(found := best_matches(role, among)) != 1:
            return None
        self.choice.guessed.append((role, found[0]))
        return found[0]

    def _not_plain(self) -> LiftsqlError:
        choice, columns = self.choice, self.table.columns
        missing = [role for role, given in (("basket", choice.basket), ("item", choice.items)) if not given]
        advice = f"Give {' and '.join(f'--{role}' for role in missing)}"
        if not columns:
            return LiftsqlError(f"Without a connection the columns can't be guessed. {advice}.")
        if not (self.request.basket or self.request.item or self.request.layout):
            advice += (
                ", if each row is an item. If each row is a basket, give --layout baskets where its cells are"
                f" items, or {self.wide.as_categorical()} where they are answers"
            )
        keys = choice.basket or possible_baskets(self.shape, self._free(), (*choice.items, None)[0])[:1]
        if keys and not self.request.basket:
            advice += f". The basket may be {as_flags(('basket', key) for key in keys)}"
        return self.shape.question(f"{self.table.name} has the columns {listed(columns)}.", f"{advice}.")

    def _free(self) -> list[str]:
        choice = self.choice
        used = {*self._key_columns(), *choice.items, choice.label, choice.quantity, self.table.part}
        used |= {*self.dropped, *self.taken}
        return [name for name in self.table.columns if name not in used]

    def _key_columns(self) -> list[str]:
        return [key if key in self.table.columns else key.removesuffix(DAY) for key in self.choice.basket]

    def _find(self, given: str, option: str) -> str:
        return find_column(given, self.table.columns, f"--{option}", self.table.name)

    def _find_key(self, given: str) -> str:
        is_day = self.table.columns and given.endswith(DAY) and not match_column(given, self.table.columns)
        return self._find(given.removesuffix(DAY), "basket") + DAY if is_day else self._find(given, "basket")
