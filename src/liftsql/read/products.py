"""Join a catalog's products to the source's keys."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.sql import Relation, Sql, bind, identifier, join, raw
from liftsql.query.steps import Steps
from liftsql.read.catalog import Catalog
from liftsql.read.cells import as_columns, float_as_id, folded, key_value, plain_value, with_roles
from liftsql.read.choice import Choice
from liftsql.read.items import STEPS as ITEM_STEPS
from liftsql.read.kinds import NUMERIC, kind_of
from liftsql.read.labels import with_one_label
from liftsql.read.layouts import item_list
from liftsql.read.names import match_column
from liftsql.read.spellings import merge_spellings
from liftsql.read.table import Table
from liftsql.read.vocabulary import names_product
from liftsql.wording import counted, nearest, shortened

STEPS = Steps("read/catalog")


@dataclass(frozen=True)
class Products:
    """A catalog, ready to join on keys of `key_type`."""

    job: Job
    catalog: Catalog
    key_type: str
    # Whether the source's keys were typed by people, and whether spellings are kept apart all the same.
    are_typed: bool
    exact: bool
    # The columns that the source borrows, for --filter, --by and the like.
    borrowed: Sequence[str] = ()

    @cached_property
    def _own_key(self) -> tuple[Sql, str]:
        return key_value(self.job, self.catalog.table, self.catalog.key)

    @cached_property
    def _folds(self) -> bool:
        folds = self.are_typed and not self.exact and kind_of(self.key_type) == "text"
        key, type_name = self._own_key
        if not (folds and type_name == "VARCHAR" and names_product(self.catalog.key, by_id=True)):
            return folds
        # Ids that the catalog lists in two cases are two products.
        query = "SELECT count(DISTINCT $folded) = count(DISTINCT $key) AS is_safe FROM $rows"
        return bool(
            self.job.row(bind(query, folded=folded(key), key=key, rows=self.catalog.table.step))["is_safe"]
        )

    def _joinable(self, cell: Sql, type_name: str) -> Sql:
        types = (self.key_type, self._own_key[1])
        kinds = set(map(kind_of, types))
        if not (all(types) and (len(kinds) == 1 or kinds <= set(NUMERIC))):
            is_float = kind_of(type_name) == "float"
            cell = float_as_id(cell) if is_float else bind("CAST($cell AS VARCHAR)", cell=cell)
        return folded(cell) if self._folds else cell

    def _cells(self, columns: Mapping[str, str]) -> dict[str, tuple[Sql, str]]:
        return {role: key_value(self.job, self.catalog.table, name) for role, name in columns.items()}

    @cached_property
    def roles(self) -> dict[str, tuple[Sql, str]]:
        """The cell and the type of the item, the label and the family, where the catalog gives them."""
        return with_one_label(self._cells(self.catalog.columns))

    def _one_row_each(self, values: Mapping[str, tuple[Sql, str]]) -> tuple[Relation, Relation | None]:
        table, spellings = self.catalog.table, None
        cells = {"product": self._joinable(*self._own_key)} | {role: one[0] for role, one in values.items()}
        rows = with_roles("catalog", table.step, cells)
        if "item" in values and table.typed_by_people and kind_of(values["item"][1]) == "text":
            rows, spellings = merge_spellings(self.job, rows, exact=self.exact)
        order = join(raw(f"{role} ASC NULLS LAST") for role in cells)
        return STEPS.catalog_products(rows, join(map(raw, cells)), order), spellings

    @cached_property
    def _borrowed(self) -> dict[str, str]:
        return {f"trait_{place}": name for place, name in enumerate(self.borrowed, 1)}

    @cached_property
    def _rows(self) -> tuple[Relation, Relation | None]:
        """All that is read of a product comes from one of its rows."""
        return self._one_row_each(self.roles | self._cells(self._borrowed))

    @property
    def spellings(self) -> Relation | None:
        """The merged spellings of the catalog's items."""
        return self._rows[1]

    def matches(self, lines: Relation) -> Relation:
        """A row for each `item` of `lines`, as `product`, with its item and its other roles."""
        cells = {"item": raw("sold.item")} | {role: raw(f"products.{role}") for role in self.roles}
        key = self._joinable(raw("sold.item"), self.key_type)
        return STEPS.catalog_matches(lines, as_columns(cells), self._rows[0], key)

    def lend(self, table: Table, column: str) -> Table:
        """`table` with the borrowed columns, joined on its `column`."""
        own_type, theirs = table.columns[column], self.catalog.table
        keys = {"item": plain_value(self.job, identifier(column), own_type)[0]}
        self.note(self.matches(with_roles("source_keys", table.step, keys)))
        key = self._joinable(plain_value(self.job, identifier("line", column), own_type)[0], self.key_type)
        cells = (bind(f"products.{role} AS $n", n=identifier(name)) for role, name in self._borrowed.items())
        rows = STEPS.rows_with_products(table.step, join(cells), self._rows[0], key)
        types = {name: key_value(self.job, theirs, name)[1] for name in self.borrowed}
        return replace(
            table,
            # The user's own SQL will be written around this, so it must need no translation.
            step=Relation("source", bind("SELECT * FROM $rows", rows=rows), native=True),
            columns={**table.columns, **types},
            typed_columns=tuple(self.borrowed) if theirs.typed_by_people else (),
            decimal_mark=table.decimal_mark or theirs.decimal_mark,
            integers=None,
        )

    def items_with(self, matches: Relation, column: str, value: str, option: str) -> Relation | None:
        """The items that have this value in a column. None if the catalog has no such column."""
        if (name := match_column(column, self.catalog.table.columns)) is None:
            return None
        products, _ = self._one_row_each(self._cells({"trait": name}))
        items = STEPS.group_items(matches, products, value)
        if self.job.live and not self.job.size(items):
            known = self.job.rows(ITEM_STEPS.commonest_names(products, raw("trait")))
            near = nearest(value, (row["name"] for row in known if row["name"] != value))
            hint = f" Did you mean {near!r}?" if near else ""
            raise LiftsqlError(f"{option}: no basket holds a product whose {name} is {value!r}.{hint}")
        return items

    def note(self, matches: Relation) -> None:
        """Say which keys the catalog lacks or contradicts itself on."""
        job, catalog = self.job, self.catalog
        if not job.live:
            return
        seen = job.row(STEPS.catalog_summary(matches=matches))
        if seen["n_unmatched"] and seen["n_unmatched"] == seen["n_keys"]:
            raise LiftsqlError(
                f"None of the source's keys, such as {shortened(seen['unmatched'])}, is in the column "
                f"{catalog.key!r} of {catalog.table.name}. Check --catalog-key."
            )
        if seen["n_unmatched"]:
            keys, rows = counted(seen["n_unmatched"], "key"), counted(int(seen["n_unmatched_lines"]), "row")
            lacking = ["an item"] if "item" in catalog.columns else self.borrowed
            job.summary.note(
                f"The catalog lacks {keys}, such as {shortened(seen['unmatched'])}"
                + (f", which leaves {rows} without {' or '.join(lacking)}." if lacking else "."),
                unmatched_keys=seen["n_unmatched"],
            )
        if seen["n_ambiguous"]:
            job.summary.note(
                f"The catalog has conflicting rows for {counted(seen['n_ambiguous'], 'key')}, such as"
                f" {shortened(seen['ambiguous'])}; the commonest row counts, or on a tie the first in sort"
                " order.",
                ambiguous_keys=seen["n_ambiguous"],
            )


def with_borrowed(
    job: Job, catalog: Catalog, table: Table, choice: Choice, borrowed: Sequence[str], *, exact: bool
) -> tuple[Table, Choice, Products]:
    """The source with a row for each item, and with these columns of the catalog."""
    if choice.layout != "long":
        table, choice = _lengthened(job, table, choice)
    key_type = key_value(job, table, choice.items[0])[1]
    products = Products(job, catalog, key_type, table.typed_by_people, exact, borrowed)
    return products.lend(table, choice.items[0]), choice, products


def _lengthened(job: Job, table: Table, choice: Choice) -> tuple[Table, Choice]:
    items, item_type = item_list(job, table, choice)
    rows = table.step if choice.basket else STEPS.with_basket_numbers(table.step)
    columns = {**table.columns, "liftsql_basket": "BIGINT", "liftsql_item": item_type}
    return (
        replace(table, step=STEPS.with_listed_items(rows, items), columns=columns, slow=True, unpadded=False),
        replace(choice, layout="long", basket=choice.basket or ("liftsql_basket",), items=("liftsql_item",)),
    )


def with_catalog_items(lines: Relation, roles: Iterable[str], matches: Relation) -> Relation:
    """`lines`, whose columns are `roles`, with the catalog's item in place of each key."""
    return STEPS.lines_by_catalog(
        lines, join(raw(f"line.{role}") for role in roles if role != "item"), matches
    )
