"""Open a product table, and settle its key and which of its columns serve as item, label or family."""

from dataclasses import dataclass, replace

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.option import as_tuple
from liftsql.options.source import SourceOptions
from liftsql.read.kinds import kind_of
from liftsql.read.labels import label_roles
from liftsql.read.names import find_column, match_column
from liftsql.read.table import Reading, Table
from liftsql.read.tables import open_source
from liftsql.read.vocabulary import best_matches, names_product
from liftsql.wording import listed


@dataclass(frozen=True)
class Catalog:
    table: Table
    key: str
    # The source's column that holds the key; None where the source's items do, in whatever layout.
    source_key: str | None
    # Role -> the catalog's column, among item, label and family.
    columns: dict[str, str]
    guessed: list[tuple[str, str]]

    def left_to_source(self, request: SourceOptions, source: Table) -> SourceOptions:
        """The request as the source sees it: until the join, its items are the keys."""
        labels = [name for name in as_tuple(request.label) if match_column(name, source.columns)]
        return replace(request, item=self.source_key, label=() if "label" in self.columns else labels)

    def beside(self, source: Table) -> Table:
        """The source with the catalog's other columns, for looking up names."""
        if not source.columns:
            return source
        own = {name.casefold() for name in source.columns}
        others = {name: kind for name, kind in self.table.columns.items() if name.casefold() not in own}
        return replace(source, columns={**source.columns, **others}, name=f"{source.name} with its catalog")


def open_catalog(job: Job, request: SourceOptions, source: Table, family: str | None) -> Catalog | None:
    if request.catalog is None:
        if request.catalog_key is not None:
            raise LiftsqlError("--catalog-key goes with --catalog, which names the product table.")
        return None
    asked = {role: name for role, name in (("item", request.item), ("family", family)) if name}
    labels = as_tuple(request.label)
    keys = (request.catalog_key or "").split("=")
    reading = Reading(
        companion_encoding=request.encoding, names=(*asked.values(), *labels, *filter(None, keys))
    )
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
    if not (request.no_guess or labels or "item" in columns) and (label := _likely_label(table, key, source)):
        labels = (label,)
        guessed.append(("label", label))
    # Where the source has some of a label's columns, it borrows the others.
    found = [match_column(name, table.columns) if table.columns else name for name in labels]
    columns |= label_roles(list(filter(None, found))) if all(found) else {}
    return Catalog(table, key, source_key, columns, guessed)


def _likely_label(table: Table, key: str, source: Table) -> str | None:
    """A product's name. Its type is better than an id, unless the source has a name."""
    if not (names_product(key, by_id=True) or best_matches("row id", [key])):
        return None
    others = [name for name in table.columns if name != key]
    texts = [name for name in others if kind_of(table.columns[name]) in ("text", "enum")]
    types = [] if best_matches("label", source.columns) else best_matches("product type", texts)
    return next(iter(best_matches("catalog label", others) or types), None)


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
