"""Read the columns that a job asked for, each as its role needs it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.source import SourceOptions
from liftsql.query.sql import Relation, Sql, bind, identifier, join, raw
from liftsql.query.steps import Steps
from liftsql.read.cells import basket_key, key_value, plain_value, with_roles
from liftsql.read.choice import Choice
from liftsql.read.dates import cut_date, split_cut, typed_date
from liftsql.read.kinds import NUMERIC, kind_of
from liftsql.read.labels import with_one_label
from liftsql.read.layouts import item_list
from liftsql.read.names import as_flags, find_column, plain
from liftsql.read.numbers import NotNumbersError, typed_number
from liftsql.read.omissions import counted_lines
from liftsql.read.recognised import recognised_cell
from liftsql.read.segments import parts_of
from liftsql.read.table import Table
from liftsql.read.vocabulary import price_kinds

STEPS = Steps("read/lines")
_OPTIONS = {"segment": "--by", "stratum": "--adjust-for"}
EMPTY = "is_empty_basket"
_AMOUNTS = ("quantity", "value")


@dataclass(frozen=True)
class Column:
    name: str
    # One of `dates.CUTS`.
    cut: str | None = None
    # Found by its name alone, and so read leniently.
    is_recognised: bool = False

    def __str__(self) -> str:
        return f"{self.name}:{self.cut}" if self.cut else self.name


def option_of(role: str) -> str:
    return _OPTIONS.get(whole_role(role), f"--{whole_role(role)}")


def whole_role(role: str) -> str:
    """A role that several columns share numbers them: `segment_2` is a part of `segment`."""
    return role.partition("_")[0]


def find_roles(table: Table, roles: Mapping[str, str]) -> dict[str, Column]:
    found = {}
    for role, given in roles.items():
        name, cut = (
            split_cut(given, table.columns, option_of(role))
            if whole_role(role) in _OPTIONS
            else (given, None)
        )
        found[role] = Column(find_column(name, table.columns, option_of(role), table.name), cut)
    return found


def find_segments(table: Table, by: Sequence[str]) -> dict[str, Column]:
    """A column that is given twice in one way counts once."""
    found = find_roles(table, dict(zip(parts_of(by), by, strict=True)))
    columns = list(dict.fromkeys(found.values()))
    return dict(zip(found, columns, strict=False))


def read_roles(
    job: Job, table: Table, choice: Choice, columns: Mapping[str, Column], request: SourceOptions
) -> tuple[Relation, dict[str, str]]:
    """A row for each line and a column for each role, and the types of those columns."""
    if choice.layout != "long" and "value" in columns:
        raise LiftsqlError(
            f"--value needs a row for each item, and the layout of {table.name} is {choice.layout}."
        )
    step, types = _read_cells(job, table, choice, columns)
    converted = {
        role: _amount(job, table, step, role, column, choice, request)
        if role in _AMOUNTS
        else _period(job, table, step, role, column, request)
        for role, column in columns.items()
        if role in _AMOUNTS or column.cut
    }
    if ("quantity", choice.quantity) in choice.guessed:
        # A guessed quantity only nets returns, so a blank one is one unit.
        converted["quantity"] = bind("coalesce($units, 1)", units=converted["quantity"])
    if "value" in columns and _is_per_unit(job, columns["value"].name, choice.quantity):
        converted["value"] = bind(
            "($value) * ($quantity)", value=converted["value"], quantity=converted["quantity"]
        )
    if not converted:
        return step, types
    parsed = any(kind_of(types[role]) == "text" for role in converted)
    cells = {role: converted.get(role, raw(role)) for role in types}
    lines = replace(with_roles("converted_lines", step, cells), stored=parsed and step.stored)
    if job.live and lines.stored:
        job.size(lines)
        job.release(step)
    periods = {role: "DATE" if column.cut == "day" else "VARCHAR" for role, column in columns.items()}
    return lines, types | {role: "DOUBLE" if role in _AMOUNTS else periods[role] for role in converted}


def _is_per_unit(job: Job, value: str, quantity: str | None) -> bool:
    """Whether a line's amount is its `value` times its `quantity`."""
    is_unit_price, is_unclear = price_kinds(plain(value))
    if quantity is None:
        if is_unit_price:
            job.summary.note(f"No quantity is read, so each line is worth its {value} once.")
        return False
    price, units = identifier(value).text(), identifier(quantity).text()
    multiplied, as_it_is = (as_flags([("value", f"{factor} * {price}")]) for factor in (units, 1))
    if is_unclear:
        raise LiftsqlError(
            f"--value: {value!r} may be the price of one unit or of the whole line."
            f" Give {multiplied} for the first, or {as_it_is} for the second."
        )
    if is_unit_price:
        job.summary.note(
            f"Multiplied {value} by {quantity} for each line's amount. If it is the amount already,"
            f" give {as_it_is}."
        )
    return is_unit_price


def _read_cells(
    job: Job, table: Table, choice: Choice, columns: Mapping[str, Column]
) -> tuple[Relation, dict[str, str]]:
    read = {
        "basket": basket_key(job, table, choice.basket)
        if choice.basket
        else (raw("row_number() OVER ()"), "BIGINT")
    }
    if choice.layout == "long":
        # Left as typed: spellings are tidied once for each item, not once for each row.
        read["item"] = plain_value(job, identifier(choice.items[0]), table.columns.get(choice.items[0], ""))
    else:
        read["item"] = item_list(job, table, choice)
    read |= {
        role: recognised_cell(job, identifier(column.name), table.columns[column.name], role)
        if column.is_recognised
        else key_value(job, table, column.name)
        for role, column in columns.items()
    }
    for role, (_, type_name) in read.items():
        if role != "basket" and kind_of(type_name) in ("list", "nested"):
            name = columns[role].name if role in columns else choice.items[0]
            raise LiftsqlError(
                f"{option_of(role)}: the column {name!r} holds lists or records. Name a plain column."
            )
    read = with_one_label(read)
    cells = {role: cell for role, (cell, _) in read.items()}
    types = {role: type_name for role, (_, type_name) in read.items()}
    types[EMPTY] = "BOOLEAN"
    if choice.layout == "long":
        cells[EMPTY] = raw("false")
        lines = with_roles("source_lines", table.step, cells)
    else:
        item, types["item"] = plain_value(job, raw("item"), types["item"])
        others = join(raw(role) for role in cells if role != "item")
        lines = STEPS.listed_items(with_roles("item_lists", table.step, cells), others, item)
    return lines.held(f"Reading {table.name}") if table.slow or choice.layout != "long" else lines, types


def _amount(
    job: Job, table: Table, lines: Relation, role: str, column: Column, choice: Choice, request: SourceOptions
) -> Sql:
    type_name, what = table.columns.get(column.name, ""), f"{option_of(role)}: the column {column.name!r}"
    # Where the type is unknown, a --decimal-mark says that the column is text.
    if kind_of(type_name) in ("text", "enum") or (not type_name and request.decimal_mark):
        # A total's row, which has no basket or no item, may hold anything.
        rows = counted_lines(lines)
        try:
            return typed_number(job, rows, raw(role), what, request.decimal_mark, table.decimal_mark)
        except NotNumbersError as error:
            guessed = (role, column.name) in choice.guessed
            fix = (
                "name the other columns and give --no-guess"
                if guessed
                else "leave its rows out with --filter"
            )
            raise LiftsqlError(f"{error} Mend it, or {fix}.") from None
    if type_name and kind_of(type_name) not in NUMERIC:
        raise LiftsqlError(f"{what} is of type {type_name}. Name a column of numbers.")
    return bind("CAST($cell AS DOUBLE)", cell=raw(role))


def _period(
    job: Job, table: Table, lines: Relation, role: str, column: Column, request: SourceOptions
) -> Sql:
    type_name, what = table.columns.get(column.name, ""), f"{option_of(role)}: the column {column.name!r}"
    assert column.cut
    date = raw(role)
    if kind_of(type_name) in ("text", "enum", "integer") or (not type_name and request.date_order):
        rows = counted_lines(lines)
        text = bind("CAST($date AS VARCHAR)", date=date)
        date = typed_date(job, rows, text, what, request.date_order, column.cut)
    elif type_name and kind_of(type_name) != "date":
        raise LiftsqlError(f"{what} is of type {type_name}, and only dates can be cut by {column.cut}.")
    if date.parts != (role,) and job.dialect.is_native:
        # The lambda's argument is parsed once, however often the cut reads it.
        return bind(
            "list_transform([$date], lambda moment: $cut)[1]",
            date=date,
            cut=cut_date(raw("moment"), column.cut),
        )
    return cut_date(date, column.cut)
