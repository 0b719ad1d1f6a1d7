"""Flatten records that hold their lines as a list, as a shop's API gives orders."""

from dataclasses import replace

from liftsql.job import Job
from liftsql.options.option import as_tuple
from liftsql.options.source import SourceOptions
from liftsql.query.sql import Relation, Sql, bind, identifier, join
from liftsql.read.kinds import kind_of
from liftsql.read.names import match_column, plain
from liftsql.read.table import Table, unique_names
from liftsql.read.vocabulary import best_matches

_DEEPEST = 4
# Fields that say nothing without the name of what they belong to.
_BARE = ("id", "name", "title", "code", "number")
_LINE_LISTS = ("items", "lineitems", "lines", "orderlines", "orderitems", "products")


def flattened(job: Job, table: Table, request: SourceOptions) -> Table:
    """Open one level after another until an item column shows."""
    for _ in range(_DEEPEST if job.dialect.is_native else 0):
        nested = {
            name: type_name for name, type_name in table.columns.items() if type_name.startswith("STRUCT(")
        }
        if not nested:
            break
        flat = [name for name in table.columns if name not in nested]
        if match_column(request.item, flat) if request.item else best_matches("item", flat):
            break
        lists = [name for name, type_name in nested.items() if kind_of(type_name) == "list"]
        lists = [name for name in lists if plain(name) in _LINE_LISTS] or lists
        opened = {
            name: name in lists for name in nested if kind_of(nested[name]) != "list" or lists == [name]
        }
        if not opened:
            break
        keyed = bool(as_tuple(request.basket) or best_matches("basket", flat))
        table = _open_level(job, table, opened, numbered=not keyed and plain("".join(lists)) in _LINE_LISTS)
    return table


def _open_level(job: Job, table: Table, opened: dict[str, bool], *, numbered: bool) -> Table:
    """`opened` says of each column whether it is a list. `numbered` makes each record a basket."""
    cells = [(name, identifier(name)) for name in table.columns if name not in opened]
    rows = table.step.sql
    if numbered:
        own_id = match_column("id", [name for name, _ in cells])
        key = identifier(own_id) if own_id else bind("row_number() OVER ()")
        rows = bind("SELECT *, $key AS liftsql_record FROM ($rows)", key=key, rows=rows)
        cells.append(("basket_id", bind("liftsql_record")))
    for name, is_list in opened.items():
        column = identifier(name)
        if is_list:
            rows = bind(
                "SELECT * REPLACE (unnest($column) AS $column) FROM ($rows)", column=column, rows=rows
            )
        for field in _columns(job, bind("SELECT unnest($column) FROM ($rows)", column=column, rows=rows)):
            alone = is_list and plain(field) not in _BARE and not match_column(field, table.columns)
            value = bind("struct_extract($column, $field)", column=column, field=field)
            cells.append((field if alone else f"{name}.{field}", value))
    names = unique_names(name for name, _ in cells)
    columns = join(
        bind("$value AS $name", value=value, name=identifier(name))
        for name, (_, value) in zip(names, cells, strict=True)
    )
    query = bind("SELECT $columns FROM ($rows)", columns=columns, rows=rows)
    step = Relation("records", query, native=True)
    return replace(table, step=step, columns=_columns(job, query), slow=True)


def _columns(job: Job, query: Sql) -> dict[str, str]:
    return job.engine.columns(query.text())
