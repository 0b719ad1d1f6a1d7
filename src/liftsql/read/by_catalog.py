"""Read a table whose columns a server looks up when a function is called.

Each cell is written for every kind of type, by the code that a connected job uses, and the call picks one.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from liftsql.engines.translate_deferred import written_cell
from liftsql.filenames import QUERY
from liftsql.job import Job
from liftsql.options.option import as_tuple
from liftsql.options.source import SourceOptions
from liftsql.query.deferred import (
    among,
    as_list,
    called,
    choose,
    coalesce,
    distinct,
    each,
    either,
    given,
    isnt,
    joined,
    kept,
    length,
    lower,
    matches,
    nth,
    refuse,
    replaced,
    when,
)
from liftsql.query.sql import Relation, Sql, bind, identifier, join, raw
from liftsql.read import by_name
from liftsql.read.cells import as_columns, commonest, plain_value, sized_text
from liftsql.read.dates import CUT_SUFFIX, CUTS, cut_date, typed_date
from liftsql.read.kinds import NUMERIC, is_of_kind
from liftsql.read.labels import joined_label
from liftsql.read.omissions import without_large_baskets, without_returns
from liftsql.read.recognised import MAY_SHARE, recognised_cell, suits, with_days
from liftsql.read.roles import EMPTY, option_of
from liftsql.read.saved_rules import SavedRules
from liftsql.read.segments import further_parts, headings_of, segment_columns, with_segment_key
from liftsql.read.transactions import Roles, Transactions
from liftsql.read.vocabulary import patterns_of, price_kinds

_NO_TEXT = raw("CAST(NULL AS VARCHAR)")
# A type of each kind that reading treats in a way of its own.
_EXAMPLES = {"text": "TEXT", "enum": "ENUM", "printed": "INET", "float": "DOUBLE", "integer": "INTEGER"}
# As 20110325, whatever the session's DateStyle.
_DAY_DIGITS = (
    "CAST(CAST(extract(year FROM $day) * 10000 + extract(month FROM $day) * 100 + extract(day FROM $day)"
    " AS INTEGER) AS VARCHAR)"
)


@dataclass(frozen=True)
class Catalogued:
    """A table, and what the server's catalog says of it. Every name here is deferred."""

    job: Job
    name: str
    sql: str
    columns: Sequence[str]

    @classmethod
    def open(cls, job: Job, name: str) -> "Catalogued":
        refuse(
            matches(QUERY, name), "Here the source is a name. Make a view of the query, and give its name."
        )
        sql = called("table_called", str, name)
        refuse(isnt(given(sql)), f"{job.dialect.title} has no table or view {name!r}.")
        return cls(job, name, sql, called("column_names", list, sql))

    @property
    def rows(self) -> Relation:
        return Relation("source", raw(f"SELECT * FROM {self.sql}"), native=True)

    def match(self, name: str) -> str:
        """The one column that a name means, whatever its case, spaces and punctuation. NULL if none does."""
        found = choose(among(name, self.columns), name, None)
        for fold in (lower, _plain):
            alike = kept(self.columns, lambda one, fold=fold: fold(one) == fold(name))  # type: ignore[misc]
            found = coalesce(
                found, choose((length(alike) == 1) & (fold(name) != ""), nth(alike, 0, ""), None)
            )
        return found  # type: ignore[return-value]

    def find(self, name: str, option: str) -> str:
        found, known = self.match(name), joined(each(self.columns, repr), ", ")
        refuse(
            given(name) & isnt(given(found)),
            f"{option}: {self.name} has no column {name!r}. Its columns are {known}.",
        )
        is_list = is_of_kind(self.type_of(found), "list")
        refuse(is_list, f"{option}: the column {found!r} holds lists. Unnest them in a view.")
        return found

    def find_all(self, names: Sequence[str], option: str) -> list[str]:
        return each(names, lambda name: self.find(name, option))

    def split_cut(self, name: str) -> tuple[str, str]:
        """A column, and `:month` or the like if it is cut. A column's own name may end like a cut."""
        is_cut = matches(CUT_SUFFIX, name) & isnt(among(name, self.columns))
        return choose(is_cut, replaced(CUT_SUFFIX, "", name), name), choose(
            is_cut, lower(replaced("^.*:", ":", name)), ""
        )

    def recognise(self, role: str, taken: Sequence[str]) -> str:
        """The one free column that suits a role best. NULL if there is none."""

        def fits(name: str) -> bool:
            kind = self.type_of(name)
            return isnt(among(name, taken)) & (
                is_of_kind(kind, *NUMERIC) if role == "quantity" else suits(role, kind)
            )

        free, best = kept(self.columns, fits), None
        for pattern in reversed(patterns_of(role)):
            found = kept(free, lambda name, whole=f"^({pattern})$": matches(whole, _plain(name)))  # type: ignore[misc]
            best = choose(length(found) == 1, nth(found, 0, ""), choose(length(found) > 1, None, best))
        return best  # type: ignore[return-value]

    def type_of(self, column: str) -> str:
        kind: str = called("column_type", str, self.sql, column)
        return kind

    def by_type(self, column: str, cell_for: Callable[[str], Sql]) -> Sql:
        cell = other = cell_for("UUID")
        for kind, example in _EXAMPLES.items():
            if (special := cell_for(example)) != other:
                cell = choose(is_of_kind(self.type_of(column), kind), special, cell)  # type: ignore[arg-type]
        return cell

    def key(self, column: str) -> Sql:
        return self.by_type(column, lambda example: plain_value(self.job, identifier(column), example)[0])

    def written(self, cell: Sql) -> str:
        """A cell in the server's own SQL, for a list of them."""
        return written_cell(self.job.dialect, cell)


def read_lines(job: Job, request: SourceOptions, roles: Roles, recognise: Sequence[str]) -> Transactions:
    """A role whose column is neither named nor recognised is NULL."""
    refuse(isnt(given(request.source)), "Give the name of a table or view.")
    table = Catalogued.open(job, request.source)
    basket = table.find_all(choose(given(request.basket), as_tuple(request.basket), ("basket",)), "--basket")
    by, parts = _segments(table, as_list(roles.get("segment")))
    named: dict[str, Any] = {
        "item": coalesce(request.item, "item"),
        "quantity": request.quantity,
    }
    named |= {role: name for role, name in roles.items() if name is not None and role != "segment"}
    value = named.pop("value", None)
    names, cells = {}, {"basket": _basket(table, basket), "family": _NO_TEXT}
    for role, name in named.items():
        names[role], cells[role] = _read(table, role, name)
    label = table.find_all(as_tuple(request.label), "--label")
    several = joined_label(each(label, lambda name: table.written(table.key(name))))
    cells["label"] = choose(
        length(label) > 1, several, choose(given(label), table.key(nth(label, 0, "")), _NO_TEXT)
    )
    if value is not None:
        names["value"] = table.match(value)
    filled = {role: given(name) for role, name in named.items()}

    def sought(role: str, taken: list[str]) -> str:
        is_sought = isnt(request.no_guess | filled.get(role, False))
        return choose(is_sought, table.recognise(role, taken), None)  # type: ignore[return-value]

    quantity = coalesce(names["quantity"], sought("quantity", basket + by + label + _listed(names)))
    units = _number(table, quantity, "--quantity")
    # A line is one unit if it has no quantity, unless the quantity's column was named.
    cells["quantity"] = choose(filled["quantity"], units, bind("coalesce($units, 1)", units=units))
    if value is not None:
        cells["value"] = _amount(table, value, cells["quantity"], given(quantity))
    taken = _listed({role: name for role, name in names.items() if role not in MAY_SHARE} | {"": quantity})
    for role in recognise:
        column = sought(role, taken + label)
        seen = choose(given(column), _recognised(table, role, column), _NO_TEXT)
        cells[role] = choose(filled[role], cells[role], seen) if role in filled else seen
        filled[role] = filled.get(role, False) | given(column)

    # The operator's own SQL is not translated. A view may give other rows each time, so it is read once.
    conditions = joined(each(as_tuple(request.filter), lambda condition: f"({condition}\n)"), " AND ")
    rows = table.rows.where("$conditions", conditions=raw(choose(given(request.filter), conditions, "true")))
    columns = join([as_columns(cells), further_parts(parts)], "")
    lines = with_segment_key(by_name.STEPS.named_columns(rows, columns), by).held()
    names["segment"], filled["segment"] = joined(by, ", "), given(by)
    labels, families = commonest(lines, "label"), commonest(lines, "family")
    segmented, most = given(by), coalesce(request.max_basket_size, 0)
    lines = when(given(quantity), lambda: without_returns(job, lines, "", segmented=segmented), lines)
    lines = when(most > 0, lambda: without_large_baskets(job, lines, most, segmented=segmented), lines)
    if "date" in recognise and "date" not in named:
        kept_cells = (role for role in (*cells, EMPTY) if role != "date")
        lines, _ = with_days(job, lines, join([*map(raw, kept_cells), segment_columns(by)]), "", None)
    finder = partial(by_name.find_among, job, by_name.STEPS.known_items(lines, labels))
    return Transactions(
        lines,
        names,
        {"item": ""},
        finder,
        labels,
        given(request.label),
        families,
        filled=filled,
        segment_names=by,
    )


def read_rule_table(job: Job, name: str, by: Sequence[str]) -> SavedRules:
    """A table of rules with lists. Only `by` can tell that it has segments."""
    table = Catalogued.open(job, name)
    columns = table.find_all(headings_of(distinct(by)), "--by")
    return by_name.checked_rules(
        job, table.rows, columns, each(columns, lambda one: table.written(table.key(one)))
    )


def _plain(name: str) -> str:
    word: str = called("plain_name", str, name)
    return word


def _listed(names: Mapping[str, str]) -> list[str]:
    found: list[str] = called("list_value", list, *(coalesce(name, "") for name in names.values()))
    return found


def _basket(table: Catalogued, columns: Sequence[str]) -> Sql:
    composite = joined(each(columns, lambda name: table.written(sized_text(identifier(name)))), " || ")
    return choose(length(columns) > 1, raw(composite), table.key(nth(columns, 0, "")))


def _segments(table: Catalogued, by: Sequence[str]) -> tuple[list[str], list[str]]:
    """The heading and the SQL of each. A column that is given twice in one way counts once."""

    def spelled(name: str) -> str:
        column, cut = table.split_cut(name)
        return f"{table.find(column, '--by')}{cut}"

    by = distinct(each(by, spelled))
    cells = each(by, lambda name: table.written(_cut_cell(table, *table.split_cut(name), "--by")))
    return headings_of(by), cells


def _read(table: Catalogued, role: str, name: str) -> tuple[str, Sql]:
    """A role's column and its cell."""
    option = option_of(role)
    typed, cut = table.split_cut(name) if role in MAY_SHARE else (name, "")
    column = table.find(typed, option)
    return column, choose(given(name), _cut_cell(table, column, cut, option), _NO_TEXT)


def _cut_cell(table: Catalogued, column: str, cut: str, option: str) -> Sql:
    return when(cut != "", lambda: _period(table, column, replaced(":", "", cut), option), table.key(column))


def _period(table: Catalogued, column: str, cut: str, option: str) -> Sql:
    kind = table.type_of(column)
    is_typed = is_of_kind(kind, "text", "enum", "integer")
    refuse(
        isnt(is_typed | is_of_kind(kind, "date")),
        f"{option}: the column {column!r} is of type {kind}, and only dates can be cut by {cut}.",
    )
    text = bind("CAST($cell AS VARCHAR)", cell=identifier(column))
    typed = typed_date(table.job, table.rows, text, f"{option}: the column", None)
    date = choose(is_typed, typed, identifier(column))
    cell = cut_date(date, CUTS[0])
    for period in CUTS[1:]:
        cell = choose(cut == period, cut_date(date, period), cell)
    return cell


def _number(table: Catalogued, column: str, option: str) -> Sql:
    kind = table.type_of(column)
    refuse(
        given(column) & isnt(is_of_kind(kind, *NUMERIC, "text", "enum")),
        f"{option}: the column {column!r} is of type {kind}. Name a column of numbers.",
    )
    return bind("CAST($cell AS DOUBLE)", cell=choose(given(column), table.key(column), raw("NULL")))


def _amount(table: Catalogued, name: str, quantity: Sql, has_quantity: bool) -> Sql:
    """A line's value, from a column or an expression. A unit price is multiplied by the quantity."""

    def of_column() -> Sql:
        column = table.find(name, "--value")
        amount, (is_per_unit, is_unclear) = _number(table, column, "--value"), price_kinds(_plain(column))
        refuse(is_unclear & has_quantity, f"--value: {by_name.UNCLEAR_PRICE}")
        return choose(is_per_unit, bind("$amount * $quantity", amount=amount, quantity=quantity), amount)

    is_expression = matches(by_name.EXPRESSION, name) & isnt(among(lower(name), each(table.columns, lower)))
    computed = choose(is_expression, f"({name}\n)", "NULL")
    return either(is_expression, lambda: bind("CAST($value AS DOUBLE)", value=raw(computed)), of_column)


def _recognised(table: Catalogued, role: str, column: str) -> Sql:
    """As text, also if it is a date."""

    def cell_for(example: str) -> Sql:
        return recognised_cell(table.job, identifier(column), example, role)[0]

    cell = table.by_type(column, cell_for)
    day = bind(_DAY_DIGITS, day=cell_for("DATE"))
    return choose(is_of_kind(table.type_of(column), "date"), day, cell) if role == "date" else cell
