"""Find the basket and the item of a table with a row for each item.

Headers only put the candidates in order. The values decide, and where they can't the user is asked.
"""

from collections.abc import Sequence

from liftsql.errors import LiftsqlError
from liftsql.read.names import as_flags
from liftsql.read.reuse import day_key, refuse_rounded, reused
from liftsql.read.shape import Shape
from liftsql.read.vocabulary import best_matches, matching
from liftsql.wording import listed

# Fewer rows can't contradict a header: three can't tell the products 1 and 2 from line numbers.
ENOUGH_ROWS = 20


def guess_basket(shape: Shape, free: Sequence[str], item: str | None) -> tuple[str, ...]:
    """The columns that say which basket a row is in; none if nothing does. `item` is the likeliest one."""
    free = [name for name in free if shape.kind(name) not in ("boolean", "list", "nested")]
    if not shape.n_rows:
        return tuple(best_matches("basket", free)[:1])
    headed = matching(["basket"], filter(shape.values, free))
    others = [name for name in possible_baskets(shape, free, item) if name not in headed]
    rivals = [name for name in others if _looks_like_basket(shape, name, item)]
    visit = _visit(shape, free) if item else ()
    if fit := [name for name in headed if shape.is_filled(name) and not shape.is_unique(name)]:
        best = best_matches("basket", fit)
        steady = best[1:] and [name for name in best if not reused(shape, [name], item)]
        return (_checked(shape, _one_of(shape, steady or best, "basket"), rivals, item),)
    # A web shop writes what is true of a whole order on its first line, which shows where orders begin.
    starts = matching(["basket", "row id"], free)
    ids = best_matches("any id", rivals)
    vouched = [name for name in rivals if any(shape.is_on_first_lines([name], one) for one in starts)]
    is_sparse = not any(shape.is_filled(name, 0.5) for name in headed)
    if vouched or (headed and ids and is_sparse):
        return (_one_of(shape, best_matches("any id", vouched) or vouched or ids, "basket"),)
    if single := best_matches("basket", filter(shape.is_filled, headed)):
        groupings = [*([name] for name in ids), *filter(None, [visit])]
        if groupings and shape.n_rows >= ENOUGH_ROWS and shape.is_row_key(single[0]):
            doubt = f"Each row of {shape.table.name} has its own {single[0]!r}, so no basket holds two items."
            raise shape.question(doubt, _either("basket", [*groupings, single[:1]]))
        return (_one_of(shape, single, "basket"),)
    if any(map(shape.heads_its_lines, headed or free[:1])):
        return (_head(shape, [*headed, *free], item),)
    if headed and (rivals or is_sparse):
        doubt = f"{headed[0]!r} is blank in many rows of {shape.table.name}, which would be left out."
        raise shape.question(doubt, _either("basket", [[name] for name in (*others[:3], headed[0])]))
    if found := headed[:1] or ids or rivals:
        return (_checked(shape, _one_of(shape, found, "basket"), [], item),)
    if visit and matching(["customer"], visit):
        return visit
    if visit:
        doubt = f"No column of {shape.table.name} names the basket."
        raise shape.question(doubt, f"Give {_flags('basket', visit)} if the rows of one moment are a basket.")
    return ()


def possible_baskets(shape: Shape, free: Sequence[str], item: str | None) -> list[str]:
    """The filled columns with no other meaning whose groups seldom repeat an item, the likeliest first."""
    found = [name for name in _groupings(shape, free) if item is None or shape.varies([name], item)]
    return sorted(found, key=lambda name: (not shape.clumps(name), -shape.n_distinct(name)))


def _groupings(shape: Shape, free: Sequence[str]) -> list[str]:
    # Where there are dates, a customer has a basket on each of them.
    meanings = ["date", "time", "store", "till", "quantity", "unit price"]
    meant = matching(meanings + ["customer"] * bool(best_matches("date", free)), free)
    meant = [*meant, *filter(shape.is_date, free)] if len(shape.table.columns) > 2 else []
    return [
        name for name in free if name not in meant and shape.is_filled(name) and not shape.is_unique(name)
    ]


def _looks_like_basket(shape: Shape, column: str, item: str | None) -> bool:
    """It comes in runs, and not as the items do in a list of pairs or in one that is sorted by item."""
    first, *rest = names = list(shape.table.columns)
    others = [name for name in names if name != column and not shape.is_unique(name)]
    return (
        shape.comes_in_runs(column)
        and not any(shape.share_words(column, other) for other in others)
        and (
            (column == first and len(rest) == 1)
            or bool(shape.numbers(column) or matching(["any id", "customer"], [column]))
            or all(
                shape.n_distinct(column) >= shape.n_distinct(other) for other in ([item] if item else others)
            )
        )
    )


def _head(shape: Shape, free: Sequence[str], item: str | None) -> str:
    """The id that stands on each basket's first line only. One that fewer baskets have would join them."""
    head = max(filter(shape.heads_its_lines, free), key=shape.n_distinct)
    finer = [
        name
        for name in _groupings(shape, free)
        if shape.clumps(name) and shape.is_on_first_lines([name], head)
    ]
    if finer := [name for name in finer if len(shape.runs([name], name)) > shape.n_distinct(head)]:
        raise _ambiguous(shape, [_checked(shape, finer[0], [], item), *finer[1:], head], "basket")
    return head


def guess_item(shape: Shape, free: Sequence[str], baskets: Sequence[str]) -> tuple[str, ...]:
    """The column that names the product; none if nothing does."""
    headed = matching(["item"], free)
    rivals = _look_like_items(shape, [name for name in free if name not in headed], baskets)
    if not headed:
        return tuple(rivals) if len(rivals) == 1 else ()
    recurring = [name for name in (*headed, *rivals) if not shape.is_unique(name)]
    faults = {name: _fault(shape, name, baskets, recurring) for name in headed}
    fit = [name for name in headed if not faults[name]]
    words = [name for name in rivals if shape.numbers(name) is None]
    if not fit and words and shape.n_rows >= ENOUGH_ROWS:
        doubt = f"In {shape.table.name}, {headed[0]!r} {faults[headed[0]]}."
        raise shape.question(doubt, _either("item", [[name] for name in (*words[:3], headed[0])]))
    if fit[1:]:
        # A product with a name and no code must not vanish. A free description is no name.
        counts = shape.filled_counts(fit)
        names = [name for name in fit if name in recurring or not best_matches("description", [name])]
        fit = [name for name in fit if counts[name] >= max(counts[other] for other in names or fit)]
    item = _one_of(shape, best_matches("item", fit or headed), "item")
    for name in () if shape.is_filled(item, 1) or shape.n_rows < ENOUGH_ROWS else words:
        if not (shape.disagreement(item, name) or shape.disagreement(name, item)):
            doubt = f"{item!r} is blank in rows of {shape.table.name} that have a {name!r}."
            raise shape.question(doubt, _either("item", [[name], [item]]))
    for label in best_matches("label", [name for name in fit if name != item])[:1]:
        clash = min(shape.disagreement(item, label), shape.disagreement(label, item))
        if clash > 0.5 and shape.n_rows >= ENOUGH_ROWS and not best_matches("description", [label]):
            raise _ambiguous(shape, [label, item], "item")
    return (item,)


def _look_like_items(shape: Shape, free: Sequence[str], baskets: Sequence[str]) -> list[str]:
    """The columns that differ within a basket and recur in others, and are no amounts."""
    free = [name for name in free if not matching(["quantity", "unit price", "amount"], [name])]
    if not baskets or len(shape.table.columns) == 2:
        return free if baskets else []
    return [
        name
        for name in free
        if shape.is_filled(name)
        and not (shape.is_unique(name) or shape.is_date(name) or shape.is_flag(name))
        and all(map(float.is_integer, shape.numbers(name) or ()))
        and shape.varies(baskets, name)
        and not shape.is_line_number(name, baskets)
    ]


def _fault(shape: Shape, column: str, baskets: Sequence[str], recurring: Sequence[str]) -> str | None:
    """Why a column is not the item, if another may be."""
    others = [name for name in recurring if name != column]
    if shape.is_line_number(column, baskets) and (others or shape.n_rows >= ENOUGH_ROWS):
        return "numbers the lines of each basket"
    if others and shape.n_distinct(column) == 1:
        return "is the same in every row"
    # A few namesakes don't make the ids beside them a row key.
    if any(1.5 * shape.n_distinct(name) < shape.n_rows for name in others) and shape.is_row_key(column):
        return "is different in every row"
    return None


def _checked(shape: Shape, key: str, rivals: Sequence[str], item: str | None) -> str:
    """`key`, unless the data shows that one of its values may stand for several baskets."""
    # Rounded ids span days too, and no other column would mend them.
    refuse_rounded(shape, key)
    name, others = shape.table.name, [[rival] for rival in rivals[:3]]
    # A bare word such as Purchase or Bill may head an amount.
    if rivals and not best_matches("any id", [key]) and not (shape.clumps(key) or shape.comes_in_runs(key)):
        raise _ambiguous(shape, [*rivals[:3], key], "basket")
    whole, example = [key], ""
    while span := reused(shape, whole, item):
        whole.append(span.column)
        example = example or span.example
    if example:
        raise shape.question(
            f"The values of {key!r} are reused in {name}: {example}.",
            f"Give {_flags('basket', whole)} to keep those apart, "
            f"or {_flags('basket', [key])} if they are one basket.",
        )
    if item and shape.n_rows >= ENOUGH_ROWS and shape.comes_back(key, item):
        raise shape.question(
            f"The values of {key!r} come back further down {name}, with some of the same items.",
            _either("basket", [*others, [key]])
            if others
            else f"Add a column that tells those baskets apart, or give {_flags('basket', [key])} if they "
            "are one basket.",
        )
    return key


def _visit(shape: Shape, free: Sequence[str]) -> tuple[str, ...]:
    """A customer and a day, or else a day and a time that group the rows."""
    customer, date, time = (best_matches(role, free)[:1] for role in ("customer", "date", "time"))
    if customer and date:
        return (*customer, day_key(shape, date[0]))
    return (*date, *time) if date and time and len(shape.groups(date + time, time[0])) < shape.n_rows else ()


def _one_of(shape: Shape, rivals: Sequence[str], role: str) -> str:
    """Columns that sort the rows alike are one reading."""
    first = rivals[0]
    if any(shape.disagreement(first, other) or shape.disagreement(other, first) for other in rivals[1:]):
        raise _ambiguous(shape, rivals, role)
    return first


def _ambiguous(shape: Shape, rivals: Sequence[str], role: str) -> LiftsqlError:
    doubt = f"Any of {listed(rivals)} could be the {role} in {shape.table.name}."
    return shape.question(doubt, _either(role, [[name] for name in rivals[:4]]))


def _either(option: str, readings: Sequence[Sequence[str]]) -> str:
    return f"Give {', or '.join(_flags(option, columns) for columns in readings)}."


def _flags(option: str, columns: Sequence[str]) -> str:
    return as_flags((option, name) for name in columns)
