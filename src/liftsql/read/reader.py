"""Read any source as transactions."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.option import as_tuple
from liftsql.options.source import SourceOptions
from liftsql.query.deferred import as_list, is_deferred
from liftsql.query.sql import Relation, bind, join, raw
from liftsql.query.steps import Steps
from liftsql.read import by_catalog, by_name
from liftsql.read.catalog import Catalog, open_catalog
from liftsql.read.cells import commonest, with_roles
from liftsql.read.choice import Choice, choose
from liftsql.read.filters import COMPUTED_VALUE, columns_in, filtered, is_expression, with_computed_value
from liftsql.read.items import item_finder
from liftsql.read.kinds import kind_of
from liftsql.read.labels import label_roles
from liftsql.read.nesting import flattened
from liftsql.read.omissions import without_large_baskets, without_returns
from liftsql.read.products import Products, with_borrowed, with_catalog_items
from liftsql.read.recognised import MAY_SHARE, TYPES, find_recognised, note_recognised, with_days
from liftsql.read.roles import EMPTY, Column, find_roles, find_segments, read_roles, whole_role
from liftsql.read.saved_rules import SavedRules, read_rules
from liftsql.read.segments import headings_of, key_type, with_segment_key
from liftsql.read.spellings import merge_spellings, note_spellings, spellings_of
from liftsql.read.table import Reading, Table
from liftsql.read.tables import open_source
from liftsql.read.text.integers import with_text_items
from liftsql.read.transactions import ItemList, Origin, Roles, Transactions
from liftsql.read.vocabulary import RECOGNISED_ROLES
from liftsql.wording import counted

STEPS = Steps("read/lines")
_PER_ITEM = {"label", "family"}


def read_transactions(
    job: Job,
    request: SourceOptions,
    roles: Roles,
    *,
    recognise: Sequence[str] = (),
    shows_baskets: bool = False,
) -> Transactions:
    """`roles` gives the user's column for any of segment, stratum, customer, value and family.

    Those of customer, store and date that are in `recognise` are otherwise looked for by name.
    Baskets that will be shown keep the source's type.
    """
    if is_deferred(request.source):
        read_lines = by_name.read_lines if job.dialect.is_native else by_catalog.read_lines
        return read_lines(job, request, roles, recognise)
    by = as_list(roles.get("segment"))
    asked = {role: str(name) for role, name in roles.items() if name and role != "segment"}
    table = flattened(job, open_source(job, request.source, _reading(job, request, asked, by)), request)
    if "liftsql_checksum" in table.columns and "cell_id" not in request.basket:
        raise LiftsqlError(
            f"{table.name} holds the cells of track, which only rules and itemsets read, by their name."
            " Give the table of lines."
        )
    catalog = open_catalog(job, request, table, asked.get("family"))
    from_catalog = catalog.columns if catalog else {}
    visible = catalog.beside(table) if catalog else table
    asked |= label_roles(as_tuple(request.label))
    is_computed = is_expression(asked.get("value", ""), visible.columns, job.dialect.name)
    expression = asked.pop("value") if is_computed else None
    columns = find_roles(visible, {role: name for role, name in asked.items() if role not in from_catalog})
    parts = find_segments(visible, by)
    columns, segment_names = parts | columns, headings_of(list(map(str, parts.values())))
    choice = _choose(job, table, request, catalog, columns)
    table = choice.table
    for role, name in (("label", choice.label), ("quantity", choice.quantity)):
        if name:
            columns.setdefault(role, Column(name))
    if not (table.columns or request.no_guess):
        job.summary.facts["not_looked_for"] = [
            role for role in RECOGNISED_ROLES if role in ("quantity", *recognise) and role not in columns
        ]
    sought = [role for role in recognise if role not in columns]
    taken = [
        *choice.items,
        *(column.name for role, column in columns.items() if whole_role(role) not in MAY_SHARE),
    ]
    recognised = {} if request.no_guess else find_recognised(table, sought, taken)
    note_recognised(job, recognised)
    columns |= {role: Column(name, is_recognised=True) for role, name in recognised.items()}

    names = {
        "basket": ", ".join(choice.basket) or "basket",
        "item": choice.items[0] if choice.layout == "long" else "item",
    }
    products = None
    if catalog and (borrowed := _borrowed(job, table, visible, columns, request, expression)):
        table, choice, products = with_borrowed(
            job, catalog, table, choice, borrowed, exact=request.exact_items
        )
    table = filtered(job, table, request)
    if expression:
        table = with_computed_value(job, table, request, expression)
        columns["value"] = Column(COMPUTED_VALUE)
    origin = _read(job, table, choice, columns, request, shows_baskets)
    if job.live and choice.layout != "long":
        _note_empty_baskets(job, origin.respelled)
    lines, spellings, types = origin.respelled, origin.spellings, dict(origin.types)
    if by:
        lines, types["segment"] = with_segment_key(lines, segment_names, types), key_type(types)
    # Names are taken from every line, returns too, unless a catalog is about to change the items.
    named = dict.fromkeys(_PER_ITEM & types.keys(), lines)
    if choice.quantity:
        lines = without_returns(job, lines, choice.quantity, segmented=bool(by))
    catalog_items = None
    if catalog:
        products = products or Products(
            job, catalog, types["item"], origin.compared_spellings, request.exact_items
        )
        matches = products.matches(lines)
        catalog_items = partial(products.items_with, matches)
        if not products.borrowed:
            products.note(matches)
        if "item" in from_catalog:
            lines, spellings = with_catalog_items(lines, types, matches), products.spellings
            named = dict.fromkeys(named, lines)
        named |= dict.fromkeys(_PER_ITEM & from_catalog.keys(), matches)
        types |= {role: type_name for role, (_, type_name) in products.roles.items()}
    if request.max_basket_size:
        lines = without_large_baskets(job, lines, request.max_basket_size, segmented=bool(by))

    per_item = {role: commonest(rows, role) for role, rows in named.items()}
    cells = {role: raw(role) for role in types if role not in (*_PER_ITEM, "quantity")}
    filled = dict.fromkeys([*columns, *from_catalog, *["segment"] * bool(by)], True)
    if "date" in recognised and types["date"] != "DATE":
        others = join(raw(f"line.{role}") for role in cells if role != "date")
        lines, filled["date"] = with_days(job, lines, others, recognised["date"], request.date_order)
    types |= {role: TYPES[role] for role in sought}
    cells |= {role: raw(f"CAST(NULL AS {TYPES[role]})") for role in sought if role not in recognised}
    lines = with_roles("lines", lines, cells)
    names |= {
        **{role: column.name for role, column in columns.items()},
        **from_catalog,
        **({"segment": ", ".join(segment_names)} if by else {}),
    }
    labels = per_item.get("label")
    return Transactions(
        lines,
        names,
        types,
        find_items=item_finder(job, lines.where("basket IS NOT NULL"), labels, types["item"], spellings),
        labels=labels or STEPS.no_labels(lines),
        has_labels=labels is not None,
        families=per_item.get("family"),
        spellings=spellings,
        origin=origin,
        filled=filled,
        segment_names=tuple(segment_names),
        catalog_items=catalog_items,
    )


def read_saved_rules(job: Job, source: Any, by: str | Sequence[str] | None) -> SavedRules:
    """Rules in the types that they were saved in."""
    if is_deferred(source):
        read_rule_table = by_name.read_rule_table if job.dialect.is_native else by_catalog.read_rule_table
        return read_rule_table(job, source, as_list(by))
    return read_rules(job, source, "")


def find_saved_items(
    job: Job, saved: SavedRules, names: Relation, typed: Sequence[object], option: str
) -> ItemList:
    """The items that a user means among those of saved rules. `names` has each `item` with its `label`."""
    if is_deferred(typed):
        return by_name.find_among(job, names, typed, option, must_exist=False)
    find = item_finder(job, names, names, saved.item_type, where=f"no rule of {saved.name} names")
    return find(typed, option, must_exist=False)


def note_similar_items(job: Job, transactions: Transactions, item_rows: Relation) -> None:
    """Say so if keys that look like one item are kept apart. `item_rows` is small, and has each `item`."""
    origin, is_text = transactions.origin, kind_of(transactions.types["item"]) == "text"
    if job.live and job.dialect.is_native and is_text and origin and not origin.compared_spellings:
        note_spellings(job, spellings_of(item_rows, exact=True))


def _borrowed(
    job: Job,
    source: Table,
    visible: Table,
    columns: Mapping[str, Column],
    request: SourceOptions,
    value: str | None,
) -> list[str]:
    """The catalog's columns that the options name and the source lacks."""
    used = {column.name.lower() for column in columns.values()}
    for condition in as_tuple(request.filter):
        used |= columns_in(job, visible, condition, "--filter")
    if value:
        used |= columns_in(job, visible, value, "--value")
    return [name for name in visible.columns if name not in source.columns and name.lower() in used]


def _note_empty_baskets(job: Job, lines: Relation) -> None:
    query = f"SELECT count(*) AS n FROM $rows AS line WHERE {EMPTY} AND basket IS NOT NULL"
    if n_rows := job.row(bind(query, rows=lines))["n"]:
        job.summary.note(f"Kept {counted(n_rows, 'row')} with no item: an empty basket is a basket.")


def _read(
    job: Job,
    table: Table,
    choice: Choice,
    columns: Mapping[str, Column],
    request: SourceOptions,
    shows_baskets: bool,
) -> Origin:
    shows_others = shows_baskets or not columns.keys() <= {"quantity", "value", *TYPES}
    if table.integers and choice.layout == "long" and not shows_others:
        rows, types = read_roles(job, table.integers, choice, columns, request)
        rows = with_text_items(job, rows)
        return Origin(table, choice, rows, rows, types | {"item": "VARCHAR"})
    rows, types = read_roles(job, table, choice, columns, request)
    if not table.typed_by_people or kind_of(types["item"]) != "text":
        return Origin(table, choice, rows, rows, types)
    respelled, spellings = merge_spellings(
        job, rows, exact=request.exact_items, column=choice.items[0], labelled="label" in types
    )
    return Origin(table, choice, rows, respelled, types, compared_spellings=True, spellings=spellings)


def _reading(job: Job, request: SourceOptions, roles: Mapping[str, str], by: Sequence[str]) -> Reading:
    named = [
        *as_tuple(request.basket),
        *as_tuple(request.drop),
        request.quantity,
    ]
    others = [*by, *(name for role, name in roles.items() if role != "family")]
    # With a catalog, any of these may be its columns.
    if request.catalog is None:
        named += [*others, request.item, *as_tuple(request.label), roles.get("family")]
    # An expression is no header to look for.
    expression = roles["value"] if is_expression(roles.get("value", ""), (), job.dialect.name) else None
    names = tuple(name for name in named if name and name != expression)
    return Reading(
        encoding=request.encoding,
        sheet=request.sheet,
        layout=request.layout,
        names=names,
        transactions=True,
        guess=not request.no_guess,
        items_only=not (names or others or request.filter)
        and (request.layout is not None or not request.no_guess),
    )


def _choose(
    job: Job, table: Table, request: SourceOptions, catalog: Catalog | None, columns: Mapping[str, Column]
) -> Choice:
    taken = {column.name for role, column in columns.items() if whole_role(role) != "label"}
    choice = choose(job, table, catalog.left_to_source(request, table) if catalog else request, taken)
    if catalog:
        if catalog.columns.keys() & {"item", "label"}:
            # The catalog has replaced what was guessed, or the item that it described.
            choice.label = choice.label if request.label else None
            choice.guessed = [(option, name) for option, name in choice.guessed if option != "label"]
        if "item" in catalog.columns:
            choice.guessed = [
                ("catalog-key", f"{name}={catalog.key}") if option == "item" else (option, name)
                for option, name in choice.guessed
            ]
        elif catalog.source_key and request.item is None:
            choice.guessed.append(("item", catalog.source_key))
        said = {option for option, _ in choice.guessed}
        choice.guessed += [guess for guess in catalog.guessed if guess[0] not in said]
    choice.note_guess(job)
    return choice
