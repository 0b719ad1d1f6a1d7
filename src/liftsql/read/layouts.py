"""The layouts with a basket to a row. Each gives that row's items as a list."""

from collections.abc import Callable

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.sql import Relation, Sql, bind, identifier, join, raw
from liftsql.query.steps import Steps
from liftsql.read.cells import BLANKS, NO_ID, key_value, plain_value, trimmed
from liftsql.read.choice import Choice
from liftsql.read.grid import NO, YES
from liftsql.read.kinds import NUMERIC, kind_of
from liftsql.read.names import as_flags
from liftsql.read.table import Table
from liftsql.wording import shortened

STEPS = Steps("read/lines")


def item_list(job: Job, table: Table, choice: Choice) -> tuple[Sql, str]:
    """A list that may hold NULLs, and the type of its elements. It is NULL where the row is no basket."""
    items, type_name = _LAYOUTS[choice.layout](job, table, choice)
    if table.typed_by_people and table.layout and not table.row_key:
        # A line that lists nothing is a blank line.
        items = bind("nullif($items, [])", items=items)
    elif table.typed_by_people and kind_of(table.columns[choice.items[0]]) != "list":
        cells = join(identifier(name) for name in table.columns if name != table.part)
        items = STEPS.unless_blank(items, identifier(choice.items[0]), cells, BLANKS).sql
    return items, type_name


def _baskets(job: Job, table: Table, choice: Choice) -> tuple[Sql, str]:
    first, types = identifier(choice.items[0]), {table.columns.get(name, "") for name in choice.items}
    type_name = next(iter(types))
    if len(choice.items) == 1 and (kind_of(type_name) == "list" or not type_name):
        cells = first
        type_name = (
            type_name[6:-1] if type_name.upper().startswith("ARRAY<") else type_name.rpartition("[")[0]
        )
    elif choice.separator == "[":
        cells = STEPS.bracketed_list(first).sql
        _refuse_unreadable(job, table, {choice.items[0]: cells}, "a list in brackets")
    elif choice.separator:
        parts = bind("string_split($cell, $mark)", cell=first, mark=choice.separator)
        cells = bind("list_transform($parts, lambda part: nullif(trim(part), ''))", parts=parts)
    else:
        same = len(types) == 1
        values = (plain_value(job, identifier(name), table.columns[name])[0] for name in choice.items)
        cells = bind("[$cells]", cells=join(v if same else bind("CAST($v AS VARCHAR)", v=v) for v in values))
        type_name = type_name if same else "VARCHAR"
        if table.typed_by_people and len(choice.items) > 2 and kind_of(type_name) == "text":
            # R and pandas pad short rows with NA or nan.
            padding = (
                "list_filter($cells, lambda cell, place: place = 1 OR NOT list_contains($missing, cell))"
            )
            cells = bind(padding, cells=cells, missing=NO_ID)
    if table.typed_by_people and kind_of(type_name) == "text":
        kept = trimmed(raw("cell"))
        cells = bind("list_filter($cells, lambda cell: $kept IS NOT NULL)", cells=cells, kept=kept)
    return cells, type_name


def _onehot(job: Job, table: Table, choice: Choice) -> tuple[Sql, str]:
    headers = [
        table.headers.get(name) if table.headers.get(name) is not None else name for name in choice.items
    ]
    numbered = all(isinstance(header, int) for header in headers)
    texts = [name for name in choice.items if kind_of(table.columns[name]) not in (*NUMERIC, "boolean")]
    names = [header if numbered else str(header) for header in headers]
    expected = "0 or 1, true or false"
    if len(texts) == len(names) and job.dialect.is_native:
        # One expression for all columns, since planning thousands of them takes minutes.
        row = bind("[$cells]", cells=join(map(identifier, texts)))
        flag = _flag(job, raw("cell"), "VARCHAR")
        _refuse(job, STEPS.unreadable_flag(table.step, row, texts, flag), expected)
        cells = STEPS.flagged_items(names, row, flag).sql
    else:
        flags = {name: _flag(job, identifier(name), table.columns[name]) for name in choice.items}
        if texts:
            _refuse_unreadable(job, table, {name: flags[name] for name in texts}, expected)
        cases = zip(flags.values(), names, strict=True)
        tests = join(bind("CASE WHEN $flag THEN $item END", flag=flag, item=item) for flag, item in cases)
        cells = bind("[$tests]", tests=tests)
    if numbered:
        return bind("CAST($cells AS BIGINT[])", cells=cells), "BIGINT"
    return cells, "VARCHAR"


def _categorical(job: Job, table: Table, choice: Choice) -> tuple[Sql, str]:
    cells = join(
        bind(
            "$prefix || CAST($value AS VARCHAR)",
            prefix=f"{table.headers.get(name) or name}=",
            value=choice.bands.get(name) or key_value(job, table, name)[0],
        )
        for name in choice.items
    )
    return bind("[$cells]", cells=cells), "VARCHAR"


def _flag(job: Job, cell: Sql, type_name: str) -> Sql:
    """Whether the row holds the column's item. A count above zero is a yes."""
    cell, type_name = plain_value(job, cell, type_name)
    if kind_of(type_name) == "boolean":
        return cell
    if kind_of(type_name) in NUMERIC:
        return bind("$cell > 0", cell=cell)
    text = bind("lower(trim(CAST($cell AS VARCHAR)))", cell=cell)
    return STEPS.flag_cell(text=text, yes=YES, no=NO).sql


def _refuse_unreadable(job: Job, table: Table, readings: dict[str, Sql], expected: str) -> None:
    """Stop at a cell that isn't blank and whose reading is NULL."""
    test = "WHEN ($value) IS NULL AND trim(CAST($cell AS VARCHAR)) <> '' THEN [$name, CAST($cell AS VARCHAR)]"
    tests = join(
        (bind(test, value=value, cell=identifier(name), name=name) for name, value in readings.items()), " "
    )
    _refuse(job, STEPS.unreadable_cell(rows=table.step, tests=tests), expected)


def _refuse(job: Job, unreadable: Relation, expected: str) -> None:
    for row in job.rows(unreadable):
        name, cell = row["unreadable"]
        raise LiftsqlError(
            f"The column {name!r} holds {shortened(cell)}, where this layout has {expected}. "
            f"Mend it, or give {as_flags([('drop', name)])} if the column holds no items."
        )


_LAYOUTS: dict[str, Callable[[Job, Table, Choice], tuple[Sql, str]]] = {
    "baskets": _baskets,
    "onehot": _onehot,
    "categorical": _categorical,
}
