"""Define `lines`, the one shape in which every source reaches the rest of a plan."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from liftsql.job import Job
from liftsql.options.option import as_tuple
from liftsql.options.source import SourceOptions
from liftsql.query.sql import Relation, Sql, join, raw
from liftsql.read.catalog import Catalog, match_catalog, open_catalog
from liftsql.read.cells import as_columns
from liftsql.read.choice import Choice, choose
from liftsql.read.filters import COMPUTED_VALUE, filtered, is_expression, with_computed_value
from liftsql.read.items import ItemFinder
from liftsql.read.kinds import kind_of
from liftsql.read.nesting import flattened
from liftsql.read.omissions import without_large_baskets, without_returns
from liftsql.read.roles import EMPTY, Column, find_roles, read_roles
from liftsql.read.spellings import merge_spellings
from liftsql.read.table import Reading, Table
from liftsql.read.tables import open_source
from liftsql.read.text.integers import with_text_items
from liftsql.wording import counted

_PER_ITEM = {"label": "item_labels", "family": "item_families"}


@dataclass(frozen=True)
class Origin:
    """The way from the source to `lines`, for an audit to look back along."""

    table: Table
    choice: Choice
    # Every row, with items as typed; then with spellings merged, and still with returns.
    as_read: Relation
    respelled: Relation
    types: Mapping[str, str]
    # The spelling that stands for each typed one, where spellings are merged.
    spellings: Relation | None


@dataclass(frozen=True)
class Lines:
    # The engine's name for the type, or "" where it isn't known.
    item_type: str
    has_labels: bool
    # Role -> the column as the source spells it, and its type in `lines`.
    names: Mapping[str, str]
    types: Mapping[str, str]
    origin: Origin = field(repr=False)
    finder: ItemFinder = field(repr=False)

    def item_value(self, given: object, option: str, must_exist: bool = True) -> Sql:
        """What a user typed after `option`, an item or its label, as a constant comparable with `item`."""
        return self.finder.value(given, option, must_exist)


def add_lines(job: Job, request: SourceOptions, roles: Mapping[str, str] = {}) -> Lines:
    """Define `lines`, and `item_labels` and `item_families` where there are such.

    `roles` gives the user's column for any of segment, stratum, customer, value and family. `lines` has
    `basket`, `item` and those roles but the last. It may hold duplicates, and NULL baskets and items.
    Its `is_empty_basket` marks a row with no item that stands for a basket all the same.
    The role basket_ids says that baskets will be shown, and so must keep the source's type.
    """
    plan = job.plan
    shows_baskets = "basket_ids" in roles
    roles = {role: name for role, name in roles.items() if role != "basket_ids" and name is not None}
    table = flattened(job, open_source(job, request.source, _reading(job, request, roles)), request)
    catalog = open_catalog(job, request, table, roles.get("family"))
    from_catalog = catalog.columns if catalog else {}
    is_computed = is_expression(roles.get("value", ""), table.columns, plan.dialect)
    expression = roles.pop("value") if is_computed else None
    columns = find_roles(table, {role: name for role, name in roles.items() if role not in from_catalog})
    choice = _choose(job, table, request, catalog, columns)
    columns |= {
        role: Column(name) for role, name in (("label", choice.label), ("quantity", choice.quantity)) if name
    }

    table = filtered(job, table, request)
    if expression:
        table = with_computed_value(job, table, request, expression)
        columns["value"] = Column(COMPUTED_VALUE)
    origin = _read(job, table, choice, columns, request, shows_baskets)
    if plan.live and choice.layout != "long":
        _note_empty_baskets(job, origin.respelled)
    lines, spellings, types = origin.respelled, origin.spellings, dict(origin.types)
    # Names are taken from every line, returns too, unless a catalog is about to change the items.
    named = dict.fromkeys(_PER_ITEM.keys() & columns.keys(), lines)
    if choice.quantity:
        lines = without_returns(plan, lines, choice.quantity, segmented="segment" in columns)
    if catalog:
        matches, catalog_types = match_catalog(
            job, catalog, lines, types["item"], fold=spellings is not None, exact=request.exact_items
        )
        if "item" in from_catalog:
            others = join(raw(f"line.{role}") for role in types if role != "item")
            lines = plan.view("lines/lines_by_catalog", rows=lines, others=others)
            named = dict.fromkeys(named, lines)
            is_merged = "catalog_spellings" in plan.scope and not request.exact_items
            spellings = plan.step("catalog_spellings") if is_merged else None
        named |= dict.fromkeys(_PER_ITEM.keys() & from_catalog.keys(), matches)
        types |= catalog_types
    if request.max_basket_size:
        lines = without_large_baskets(plan, lines, request.max_basket_size, segmented="segment" in columns)

    per_item = {
        role: plan.table("lines/commonest", _PER_ITEM[role], rows=rows, name_column=raw(role))
        for role, rows in named.items()
    }
    kept = {role: raw(role) for role in types if role not in (*_PER_ITEM, "quantity")}
    lines = plan.view("lines/chosen_columns", "lines", rows=lines, columns=as_columns(kept))
    names = {
        "basket": ", ".join(choice.basket) or "basket",
        "item": choice.items[0] if choice.layout == "long" else "item",
        **{role: column.name for role, column in columns.items()},
        **from_catalog,
    }
    finder = ItemFinder(job, lines, per_item.get("label"), spellings, types["item"])
    return Lines(types["item"], "label" in per_item, names, types, origin, finder)


def _note_empty_baskets(job: Job, lines: Relation) -> None:
    query = f"SELECT count(*) AS n FROM $rows AS line WHERE {EMPTY} AND basket IS NOT NULL"
    if n_rows := job.row(job.plan.sql(query, rows=lines))["n"]:
        job.summary.note(f"Kept {counted(n_rows, 'row')} with no item: an empty basket is a basket.")


def _read(
    job: Job,
    table: Table,
    choice: Choice,
    columns: Mapping[str, Column],
    request: SourceOptions,
    shows_baskets: bool,
) -> Origin:
    shows_others = shows_baskets or not columns.keys() <= {"quantity", "value", "customer"}
    if table.integers and choice.layout == "long" and not shows_others:
        rows, types = read_roles(job, table.integers, choice, columns, request)
        rows = with_text_items(job, rows)
        return Origin(table, choice, rows, rows, types | {"item": "VARCHAR"}, None)
    rows, types = read_roles(job, table, choice, columns, request)
    if not table.typed_by_people or kind_of(types["item"]) != "text":
        return Origin(table, choice, rows, rows, types, None)
    respelled = merge_spellings(job, rows, exact=request.exact_items)
    return Origin(
        table,
        choice,
        rows,
        respelled,
        types,
        None if request.exact_items else job.plan.step("item_spellings"),
    )


def _reading(job: Job, request: SourceOptions, roles: Mapping[str, str]) -> Reading:
    named = [
        *as_tuple(request.basket),
        request.quantity,
        *(name for role, name in roles.items() if role != "family"),
    ]
    if request.catalog is None:
        named += [request.item, request.label, roles.get("family")]
    # An expression is no header to look for.
    expression = roles["value"] if is_expression(roles.get("value", ""), (), job.plan.dialect) else None
    names = tuple(name for name in named if name and name != expression)
    return Reading(
        encoding=request.encoding,
        sheet=request.sheet,
        layout=request.layout,
        names=names,
        transactions=True,
        guess=not request.no_guess,
        items_only=not (names or expression or request.filter)
        and (request.layout is not None or not request.no_guess),
    )


def _choose(
    job: Job, table: Table, request: SourceOptions, catalog: Catalog | None, columns: Mapping[str, Column]
) -> Choice:
    taken = {column.name for column in columns.values()}
    choice = choose(job, table, catalog.left_to_source(request) if catalog else request, taken)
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
