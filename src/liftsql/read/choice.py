"""Settle the layout and the columns: as the user named them, else as the headers or the shape make plain."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.option import as_tuple
from liftsql.options.source import SourceOptions
from liftsql.read.kinds import NUMERIC, kind_of
from liftsql.read.names import as_flags, find_column
from liftsql.read.shape import Shape
from liftsql.read.table import Table
from liftsql.read.vocabulary import best_matches, names_product
from liftsql.wording import listed

# The column in which pandas keeps an unnamed index in Parquet.
_SAVED_INDEX = "__index_level_0__"


@dataclass
class Choice:
    layout: str = "long"
    # Empty where each row is a basket.
    basket: tuple[str, ...] = ()
    # One column, or all those of a wide layout.
    items: tuple[str, ...] = ()
    label: str | None = None
    quantity: str | None = None
    # What lies between the items in one cell of text.
    separator: str | None = None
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
        self.table, self.request, self.shape = table, request, Shape(job, table)
        self.guessing = bool(table.columns) and not request.no_guess
        self.choice = Choice(
            basket=tuple(dict.fromkeys(self._find(name, "basket") for name in as_tuple(request.basket))),
            items=() if request.item is None else (self._find(request.item, "item"),),
            label=None if request.label is None else self._find(request.label, "label"),
            quantity=None if request.quantity is None else self._find(request.quantity, "quantity"),
        )
        self.taken = taken

    def choose(self) -> Choice:
        choice = self.choice
        if choice.basket == choice.items != ():
            raise LiftsqlError(
                f"--basket and --item are both {choice.items[0]!r}. Name two different columns."
            )
        if self.table.layout:
            # The reader has already made a list of each row's items.
            choice.layout, choice.items = "baskets", tuple(self.table.columns)
            if not self.request.layout:
                choice.guessed.append(("layout", self.table.layout))
        else:
            self._settle()
        if choice.layout != "long" and (choice.label or choice.quantity):
            option = "--label" if choice.label else "--quantity"
            raise LiftsqlError(
                f"{option} needs a row for each item, and the layout of {self.table.name} is {choice.layout}."
            )
        return choice

    def _settle(self) -> None:
        choice, layout = self.choice, self.request.layout
        if self.guessing and not choice.basket:
            choice.basket = self._guess("basket")
        if self.guessing and not choice.basket and not choice.items and layout in (None, "onehot"):
            self._guess_onehot_key()
        choice.layout = layout or self._layout()
        if choice.layout != "long" and not choice.basket:
            choice.basket = tuple(name for name in self.table.row_key if name in self._free())
        if not layout and choice.layout != "long" and self.guessing:
            choice.guessed.insert(0, ("layout", choice.layout))
        if choice.layout == "long":
            self._settle_long()
        elif choice.layout == "baskets":
            self._settle_baskets()
        else:
            if choice.items:
                raise LiftsqlError(
                    f"--item doesn't go with --layout {choice.layout}, where the columns give the items."
                )
            choice.items = self._wide_columns(choice.layout)
        if not choice.items:
            raise LiftsqlError(f"{self.table.name} has no column left to hold items. Check --layout.")

    def _guess_onehot_key(self) -> None:
        """A first column of ids, whatever its name, would otherwise count as an item."""
        first, *rest = self._free() or [""]
        if len(rest) < 2 or first not in self._wide_columns("onehot") or best_matches("item", [first, *rest]):
            return
        is_flagged = self.shape.are_flags(rest)
        if (is_flagged or self.request.layout) and self.shape.is_row_id(first, 2 if is_flagged else 10):
            self.choice.basket = (first,)
            self.choice.guessed.append(("basket", first))

    def _layout(self) -> str:
        choice, shape = self.choice, self.shape
        if self.guessing and not choice.items and len(best_matches("numbered item", self._free())) > 1:
            return "onehot" if shape.are_flags(self._wide_columns("onehot")) else "baskets"
        items = choice.items or (best_matches("item", self._free()) if self.guessing else [])
        if len(items) == 1 and self._kind(items[0]) == "list":
            return "baskets"
        if not self.guessing:
            return "long"
        # A basket column beside an item column makes it plain without a look at the rows.
        if not choice.items and not (items and choice.basket):
            wide = self._wide_columns("onehot")
            if shape.are_flags(wide):
                return "onehot"
            if not items and len(self._lists()) == 1:
                return "baskets"
            if not items and not choice.basket and shape.are_categories(wide):
                return "categorical"
        if len(items) == 1 and self._kind(items[0]) == "text" and self._has_row_per_basket(items[0]):
            return "baskets"
        return "long"

    def _has_row_per_basket(self, item: str) -> bool:
        keys = self.choice.basket
        # In a typed table only a plural, such as `items`, is worth a look at the rows.
        if len(keys) > 1 or not (self.table.typed_by_people or item.lower().endswith("s")):
            return False
        shape = self.shape
        return all(map(shape.is_unique, keys)) and shape.lists_items(item) and all(map(shape.is_key, keys))

    def _settle_long(self) -> None:
        choice, free = self.choice, self._free()
        if self.guessing and not choice.items:
            choice.items = self._guess("item")
        if self.guessing and len(self.table.columns) == 2 and not (choice.basket and choice.items):
            self._settle_pair(free)
        if not choice.basket or not choice.items:
            raise self._not_plain()
        if not self.guessing:
            return
        if not choice.label and names_product(choice.items[0]):
            labels = [name for name in self._free() if self._kind(name) in ("text", "enum")]
            # An item that is already a name needs no description beside it.
            by_id = names_product(choice.items[0], by_id=True) or self._kind(choice.items[0]) in NUMERIC
            if by_id or any(name.lower().endswith("name") for name in best_matches("label", labels)):
                choice.label = next(iter(self._guess("label", labels)), None)
        if not choice.quantity:
            kinds = (*NUMERIC, "text") if self.table.typed_by_people else NUMERIC
            amounts = [name for name in self._free() if self._kind(name) in kinds]
            if self.table.typed_by_people:
                amounts = [name for name in best_matches("quantity", amounts) if any(self.shape.cells(name))]
            choice.quantity = next(iter(self._guess("quantity", amounts)), None)

    def _settle_pair(self, free: Sequence[str]) -> None:
        """Of two columns, one is the basket and the other the item."""
        choice, (first, second) = self.choice, self.table.columns
        if not choice.basket and not choice.items:
            orders = [
                pair for pair in ((first, second), (second, first)) if self.shape.is_basket_then_item(*pair)
            ]
            if len(orders) == 1 and len(free) == 2:
                choice.basket, choice.items = orders[0][:1], orders[0][1:]
                choice.guessed += [("basket", choice.basket[0]), ("item", choice.items[0])]
        elif (rest := self._free()) and not best_matches("quantity", rest):
            if choice.basket:
                choice.items = (rest[0],)
                choice.guessed.append(("item", rest[0]))
            elif self.shape.is_basket_then_item(rest[0], choice.items[0]):
                choice.basket = (rest[0],)
                choice.guessed.insert(0, ("basket", rest[0]))

    def _settle_baskets(self) -> None:
        choice = self.choice
        if not choice.items:
            wide = self._wide_columns("baskets")
            named = best_matches("item", wide)
            unnamed = [name for name in wide if self.table.headers.get(name, name) is None]
            numbered = best_matches("numbered item", wide)
            lists = [name for name in self._lists() if name in named] or self._lists()
            if len(lists) > 1:
                raise LiftsqlError(
                    f"{self.table.name} has the lists {listed(lists)}. Name the one to mine with --item."
                )
            headed = numbered or named
            choice.items = tuple(lists or (headed + unnamed if headed else wide))
            if len(choice.items) == 1 and self.guessing:
                choice.guessed.append(("item", choice.items[0]))
        if len(choice.items) == 1 and self._kind(choice.items[0]) == "text":
            choice.separator = self.shape.separator(choice.items[0])

    def _wide_columns(self, layout: str) -> tuple[str, ...]:
        """The columns that are left once a row's own id or number is set aside."""
        free = self._free()
        ids = best_matches("row id", free[:1])
        if free and not ids and self.guessing and len(free) > 1:
            unnamed = self.table.headers.get(free[0], free[0]) is None and self.table.headers.get(
                free[1], free[1]
            )
            if unnamed and self.shape.is_unique(free[0]):
                ids = free[:1]
        if (
            layout != "baskets"
            and self.table.typed_by_people
            and any(self.table.headers.get(n, n) for n in free)
        ):
            # A trailing delimiter leaves a column with no name.
            ids += [name for name in free if self.table.headers.get(name, name) is None]
        return tuple(name for name in free if name not in (*ids, *self.table.row_key, _SAVED_INDEX))

    def _guess(self, role: str, among: Sequence[str] | None = None) -> tuple[str, ...]:
        found = best_matches(role, self._free() if among is None else among)
        if len(found) != 1 or (role == "basket" and self._kind(found[0]) in ("boolean", "list")):
            return ()
        if role == "basket" and self.request.layout != "long" and self._is_all_onehot():
            return ()
        self.choice.guessed.append((role, found[0]))
        return (found[0],)

    def _is_all_onehot(self) -> bool:
        """A shop may sell something called a basket or a ticket."""
        free = self._free()
        return not self.choice.items and not best_matches("item", free) and self.shape.are_flags(free)

    def _not_plain(self) -> LiftsqlError:
        missing = [
            role for role, given in (("basket", self.choice.basket), ("item", self.choice.items)) if not given
        ]
        flags = " and ".join(f"--{role}" for role in missing)
        if not self.table.columns:
            return LiftsqlError(f"Without a connection the columns can't be guessed. Give {flags}.")
        for role in missing if self.guessing else ():
            if len(rivals := best_matches(role, self._free())) > 1:
                return LiftsqlError(
                    f"Any of {listed(rivals)} could be the {role} in {self.table.name}. Give {flags}."
                )
        other = ", or --layout if it doesn't have a row for each item" if len(missing) == 2 else ""
        return LiftsqlError(
            f"{self.table.name} has the columns {listed(self.table.columns)}.\nGive {flags}{other}."
        )

    def _free(self) -> list[str]:
        used = {*self.choice.basket, *self.choice.items, self.choice.label, self.choice.quantity, *self.taken}
        return [name for name in self.table.columns if name not in used]

    def _lists(self) -> list[str]:
        return [name for name in self._free() if self._kind(name) == "list"]

    def _kind(self, column: str) -> str:
        return kind_of(self.table.columns.get(column, ""))

    def _find(self, given: str, option: str) -> str:
        return find_column(given, self.table.columns, f"--{option}", self.table.name)
