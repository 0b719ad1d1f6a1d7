"""Join a product table, whose columns then serve as the item, the label or the family."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.source import SourceOptions
from liftsql.query.sql import Relation, Sql, bind, join, raw
from liftsql.query.steps import Steps
from liftsql.read.cells import as_columns, float_as_id, folded, key_value, with_roles
from liftsql.read.kinds import NUMERIC, kind_of
from liftsql.read.names import find_column, match_column
from liftsql.read.spellings import merge_spellings
from liftsql.read.table import Reading, Table
from liftsql.read.tables import open_source
from liftsql.read.vocabulary import best_matches, names_product
from liftsql.wording import counted, listed, shortened

STEPS = Steps("read/catalog")


@dataclass(frozen=True)
class Catalog:
    table: Table
    key: str
    # The source's column that holds the key; None where the source's items do, in whatever layout.
    source_key: str | None
    # Role -> the catalog's column, among item, label and family.
    columns: dict[str, str]
    guessed: list[tuple[str, str]]

    def left_to_source(self, request: SourceOptions) -> SourceOptions:
        """The request as the source sees it: until the join, its items are the keys."""
        label = None if "label" in self.columns else request.label
        return replace(request, item=self.source_key, label=label)


def open_catalog(job: Job, request: SourceOptions, source: Table, family: str | None) -> Catalog | None:
    if request.catalog is None:
        if request.catalog_key is not None:
            raise LiftsqlError("--catalog-key goes with --catalog, which names the product table.")
        return None
    asked = {
        role: name
        for role, name in (("item", request.item), ("label", request.label), ("family", family))
        if name
    }
    keys = (request.catalog_key or "").split("=")
    reading = Reading(companion_encoding=request.encoding, names=(*asked.values(), *filter(None, keys)))
    table = open_source(job, request.catalog, reading)
    guessed: list[tuple[str, str]] = []
    key, source_key = _keys(request, source, table, guessed)
    columns = {}
    for role, given in asked.items():
        in_source, in_catalog = match_column(given, source.columns), match_column(given, table.columns)
        if not table.columns:
            # Without a connection: whatever isn't the key comes from the catalog.
            in_source, in_catalog = (given, None) if given == source_key else (None, given)
        if in_catalog and not (role == "item" and in_source):
            columns[role] = in_catalog
        elif not in_source:
            find_column(
                given, [*source.columns, *table.columns], f"--{role}", f"{source.name} with its catalog"
            )
    if request.item and "item" not in columns:
        item = match_column(request.item, source.columns) or request.item
        if source_key not in (None, item):
            raise LiftsqlError(
                f"The catalog joins on {source_key!r}, but --item is {item!r}. "
                f"Mine by {source_key!r} or by a column of the catalog, or change --catalog-key."
            )
        source_key = item
    if not request.no_guess and request.label is None and "item" not in columns:
        others = [name for name in table.columns if name != key and name not in columns.values()]
        labels = best_matches("catalog label", others)
        if len(labels) == 1 and (names_product(key, by_id=True) or best_matches("row id", [key])):
            columns["label"] = labels[0]
            guessed.append(("label", labels[0]))
    return Catalog(table, key, source_key, columns, guessed)


def _keys(
    request: SourceOptions, source: Table, table: Table, guessed: list[tuple[str, str]]
) -> tuple[str, str | None]:
    """The key's column in the catalog, and in the source."""
    given = request.catalog_key
    if given is None:
        shared = [name for name in table.columns if match_column(name, source.columns)]
        found = best_matches("item", shared) or shared or best_matches("item", table.columns)
        if request.no_guess or len(found) != 1:
            raise LiftsqlError(
                f"Give --catalog-key, the column that joins the catalog to the source. "
                f"The catalog has {listed(table.columns)}."
            )
        given = found[0]
        guessed.append(("catalog-key", given))
    if "=" in given and given not in table.columns:
        ours, _, theirs = given.partition("=")
        return (
            find_column(theirs, table.columns, "--catalog-key", table.name),
            find_column(ours, source.columns, "--catalog-key", source.name),
        )
    key = find_column(given, table.columns, "--catalog-key", table.name)
    if source.layout:
        return key, None
    # An `id` in both tables is seldom the same id.
    shared_key = None if best_matches("row id", [key]) else match_column(key, source.columns)
    return key, shared_key if source.columns else key


def match_catalog(
    job: Job, catalog: Catalog, lines: Relation, item_type: str, *, fold: bool, exact: bool
) -> tuple[Relation, dict[str, str], Relation | None]:
    """A row for each of the source's keys, the type of each role, and the catalog's merged spellings."""
    table, spellings = catalog.table, None
    key, key_type = key_value(job, table, catalog.key)
    values = {role: key_value(job, table, name) for role, name in catalog.columns.items()}
    kinds = {kind_of(item_type), kind_of(key_type)}
    comparable = bool(item_type and key_type) and (len(kinds) == 1 or kinds <= set(NUMERIC))

    if fold and key_type == "VARCHAR" and names_product(catalog.key, by_id=True):
        # Ids that the catalog lists in two cases are two products.
        query = "SELECT count(DISTINCT $folded) = count(DISTINCT $key) AS is_safe FROM $rows"
        fold = job.row(bind(query, folded=folded(key), key=key, rows=table.step))["is_safe"]

    def join_key(cell: Sql, type_name: str) -> Sql:
        if not comparable and kind_of(type_name) == "float":
            cell = float_as_id(cell)
        elif not comparable:
            cell = bind("CAST($cell AS VARCHAR)", cell=cell)
        return folded(cell) if fold else cell

    cells = {"product": join_key(key, key_type), **{role: cell for role, (cell, _) in values.items()}}
    rows = with_roles("catalog", table.step, cells)
    if "item" in values and table.typed_by_people and kind_of(values["item"][1]) == "text":
        rows, spellings = merge_spellings(job, rows, exact=exact)
    order = join(raw(f"{role} ASC NULLS LAST") for role in cells)
    products = STEPS.catalog_products(rows, join(map(raw, cells)), order)
    item = {} if "item" in values else {"item": raw("sold.item")}
    columns = as_columns({**item, **{role: raw(f"products.{role}") for role in values}})
    matches = STEPS.catalog_matches(lines, columns, products, key=join_key(raw("sold.item"), item_type))
    if job.live:
        _note_matches(job, catalog, matches)
    return matches, {role: type_name for role, (_, type_name) in values.items()}, spellings


def with_catalog_items(lines: Relation, roles: Iterable[str], matches: Relation) -> Relation:
    """`lines`, whose columns are `roles`, with the catalog's item in place of each key."""
    return STEPS.lines_by_catalog(
        lines, join(raw(f"line.{role}") for role in roles if role != "item"), matches
    )


def _note_matches(job: Job, catalog: Catalog, matches: Relation) -> None:
    seen = job.row(STEPS.catalog_summary(matches=matches))
    if seen["n_unmatched"] and seen["n_unmatched"] == seen["n_keys"]:
        raise LiftsqlError(
            f"None of the source's keys, such as {shortened(seen['unmatched'])}, is in the column "
            f"{catalog.key!r} of {catalog.table.name}. Check --catalog-key."
        )
    if seen["n_unmatched"]:
        rows = counted(int(seen["n_unmatched_lines"]), "row")
        job.summary.note(
            f"The catalog lacks {counted(seen['n_unmatched'], 'key')}, such as {shortened(seen['unmatched'])}"
            + (f", which leaves {rows} without an item." if "item" in catalog.columns else "."),
            unmatched_keys=seen["n_unmatched"],
        )
    if seen["n_ambiguous"]:
        job.summary.note(
            f"The catalog has conflicting rows for {counted(seen['n_ambiguous'], 'key')}, such as "
            f"{shortened(seen['ambiguous'])}; the commonest row counts, or on a tie the first in sort order.",
            ambiguous_keys=seen["n_ambiguous"],
        )
