"""Apply the user's SQL, in --filter and --value, to the source's own columns."""

import re
from collections.abc import Collection
from dataclasses import replace

import duckdb
import sqlglot
from sqlglot import exp

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.option import as_tuple
from liftsql.options.source import SourceOptions
from liftsql.query.sql import Relation, Sql, bind, identifier, join, raw
from liftsql.query.text import condition_text
from liftsql.read.cells import key_value
from liftsql.read.dates import NotDatesError, typed_date
from liftsql.read.kinds import kind_of
from liftsql.read.names import match_column
from liftsql.read.numbers import NotNumbersError, typed_number
from liftsql.read.table import Table, first_line, local_engine, try_out
from liftsql.wording import listed, nearest

COMPUTED_VALUE = "liftsql_value"
_EQUALITIES = (exp.EQ, exp.NEQ, exp.NullSafeEQ, exp.NullSafeNEQ, exp.In)
_ORDERINGS = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)
_ARITHMETIC = (exp.Add, exp.Sub, exp.Mul, exp.Div, exp.IntDiv, exp.Mod, exp.Neg, exp.Pow)
_OF_NUMBERS = re.compile(r"abs|round|floor|ceil|sign|sqrt|ln|log")
_OF_DATES = re.compile(
    r"year|quarter|month|week|day|hour|minute|isodow|extract|date|timestamp|time_to_str|strftime"
)
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d.*)?")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


def filtered(job: Job, table: Table, request: SourceOptions) -> Table:
    if not request.filter:
        return table
    text = " AND ".join(condition_text(one, job.dialect.name) for one in as_tuple(request.filter))
    text, is_random = _fitted(job, table, request, text, "--filter")
    query = bind("SELECT * FROM ($rows) AS source WHERE $condition", rows=table.step.sql, condition=raw(text))
    if len(table.step.sql.parts) == 1 and not table.typed_by_people:
        # A bare table keeps its own name, which the condition may use.
        query = raw(f"{table.step.sql.text()} WHERE {text}")
    step = Relation("source", query, native=True)
    return replace(table, step=step, integers=None, slow=table.slow or is_random)


def columns_in(job: Job, table: Table, code: str, option: str) -> set[str]:
    """The names that a condition or an expression uses, in lower case. A wrong one is an error."""
    tree = sqlglot.parse_one(condition_text(code, job.dialect.name), job.dialect.name)
    _check_names(job, tree, table, option)
    return {column.name.lower() for column in tree.find_all(exp.Column)}


def is_expression(given: str, columns: Collection[str], dialect: str) -> bool:
    """Whether --value is SQL, rather than a column's name such as `unit-price` or `Total (EUR)`."""
    if given.casefold() in map(str.casefold, columns):
        return False
    try:
        tree = sqlglot.parse_one(condition_text(given, dialect), dialect).unnest()
    except LiftsqlError:
        return False
    if isinstance(tree, exp.Column):
        return False
    if not columns:
        return tree.find(exp.Mul, exp.Div, exp.Add) is not None
    used = {column.name.lower() for column in tree.find_all(exp.Column)}
    return used <= {name.lower() for name in columns} or not match_column(given, columns)


def with_computed_value(job: Job, table: Table, request: SourceOptions, expression: str) -> Table:
    """The table with the result of a --value expression as the column `COMPUTED_VALUE`."""
    dialect = job.dialect.name
    # The product asks for a number, so text columns are read as numbers and anything else is refused.
    text, is_random = _fitted(job, table, request, f"(1 * {condition_text(expression, dialect)})", "--value")
    query = bind(
        "SELECT source.*, CAST($value AS $double) AS $name FROM ($rows) AS source",
        value=raw(text),
        double=raw(exp.DataType.build("double").sql(dialect)),
        name=raw(COMPUTED_VALUE),
        rows=table.step.sql,
    )
    return replace(
        table,
        step=Relation("source", query, native=True),
        columns={**table.columns, COMPUTED_VALUE: "DOUBLE"},
        integers=None,
        slow=table.slow or is_random,
    )


def _fitted(job: Job, table: Table, request: SourceOptions, text: str, option: str) -> tuple[str, bool]:
    """The user's SQL, checked and ready to run on the table, and whether it is random."""
    dialect = job.dialect.name
    tree = sqlglot.parse_one(text, dialect)
    _check_names(job, tree, table, option)
    if table.typed_by_people or table.typed_columns:
        text = _Typing(job, table, request, option).applied_to(tree).sql("duckdb")
    if job.dialect.is_native:
        _check_binding(job, table, text, option)
        _check_rows(job, table, text, option)
    return text, tree.find(exp.Rand, exp.Uuid) is not None


def _check_names(job: Job, tree: exp.Expr, table: Table, option: str) -> None:
    if not job.dialect.is_native or tree.find(exp.Query):
        return
    known = {name.lower() for name in table.columns}
    for column in tree.find_all(exp.Column):
        if (
            column.table
            or column.name.lower() in known
            or column.find_ancestor(exp.Lambda, exp.Comprehension)
        ):
            continue
        near = match_column(column.name, table.columns) or nearest(column.name, table.columns)
        hint = (
            f"Did you mean {identifier(near).text()}?"
            if near
            else f"Its columns are {listed(table.columns)}."
        )
        if not near and isinstance(column.parent, _EQUALITIES) and column.arg_key != "this":
            hint = f"Text goes in single quotes: '{column.name}'."
        raise LiftsqlError(f"{option}: {table.name} has no column {column.name!r}. {hint}")


def _trial(job: Job, table: Table, condition: str) -> None:
    """Try the condition on a row of NULLs, so that a mistake doesn't abort the caller's transaction."""
    nulls = join(
        bind("CAST(NULL AS $type) AS $name", type=raw(type_name), name=identifier(name))
        for name, type_name in table.columns.items()
    )
    query = bind("SELECT 1 FROM (SELECT $nulls) WHERE $condition", nulls=nulls, condition=raw(condition))
    try_out(job, query)


def _check_rows(job: Job, table: Table, condition: str, option: str) -> None:
    """A row on which the condition fails would abort the caller's transaction too, so look for one first."""
    if not (job.live and local_engine(job, table.name).in_transaction):
        return
    fails = f"TRY(({condition}) IS NULL) IS NULL"
    try:
        _trial(job, table, fails)
    except duckdb.Error:
        # TRY takes no subquery and no volatile function.
        return
    query = bind("SELECT 1 FROM ($rows) WHERE $fails LIMIT 1", rows=table.step.sql, fails=raw(fails))
    if job.rows(query):
        raise LiftsqlError(f"{option} fails on some rows of {table.name}. If it casts, use TRY_CAST.")


def _check_binding(job: Job, table: Table, condition: str, option: str) -> None:
    try:
        _trial(job, table, condition)
    except duckdb.Error as error:
        # The trial sees neither the table's name nor the caller's temporary objects.
        unseen = isinstance(error, duckdb.CatalogException) or "Referenced table" in str(error)
        if not (unseen and job.engine.has_database):
            raise LiftsqlError(f"{option} can't be applied: {first_line(error)}.") from None


class _Typing:
    """Reads a text column as numbers or dates wherever the condition uses it as such."""

    def __init__(self, job: Job, table: Table, request: SourceOptions, option: str) -> None:
        self.job, self.table, self.request, self.option = job, table, request, option
        self.texts = {
            name.lower(): name
            for name in (table.columns if table.typed_by_people else table.typed_columns)
            if kind_of(table.columns[name]) == "text"
        }
        self.readings: dict[tuple[str, str], Sql] = {}

    def applied_to(self, tree: exp.Expr) -> exp.Expr:
        columns = [column for column in tree.find_all(exp.Column) if not column.find_ancestor(exp.Query)]
        ours = [
            (column, self.texts[column.name.lower()])
            for column in columns
            if column.name.lower() in self.texts
        ]
        for column, value in [(column, self._value(column, name)) for column, name in ours]:
            column.replace(exp.Var(this=f"({value.text()})"))
        return tree

    def _value(self, column: exp.Column, name: str) -> Sql:
        use, others = _use_of(column)
        wanted, needed = _kinds_for(use, others)
        failure = None
        for kind in wanted:
            try:
                return self._read_as(kind, name)
            except (NotNumbersError, NotDatesError) as error:
                failure = failure or error
        if failure and needed:
            raise failure
        if isinstance(use, _EQUALITIES):
            # StockCode = 22423, in a column that also holds 85123A.
            for other in others:
                if other.is_number:
                    other.replace(exp.Literal.string(other.sql()))
        return identifier(name) if self.request.exact_items else key_value(self.job, self.table, name)[0]

    def _read_as(self, kind: str, name: str) -> Sql:
        if (kind, name) not in self.readings:
            job, rows, cell, what = (
                self.job,
                self.table.step,
                identifier(name),
                f"{self.option}: the column {name!r}",
            )
            if kind == "number":
                value = typed_number(
                    job, rows, cell, what, self.request.decimal_mark, self.table.decimal_mark
                )
            elif kind == "date":
                value = typed_date(job, rows, cell, what, self.request.date_order)
            else:
                value = bind("TRY_CAST(trim($cell) AS BOOLEAN)", cell=cell)
            self.readings[kind, name] = value
        return self.readings[kind, name]


def _use_of(column: exp.Expr) -> tuple[exp.Expr | None, list[exp.Expr]]:
    """The operation that a column's value goes into, and its other operands."""
    node = column
    while node.parent and _is_passed_on(node):
        node = node.parent
    use = node.parent
    return use, [other.unnest() for other in use.iter_expressions() if other is not node] if use else []


def _is_passed_on(node: exp.Expr) -> bool:
    """Whether the node's value may become its parent's."""
    if isinstance(node.parent, exp.If | exp.Case):
        return node.arg_key != "this"
    return isinstance(node.parent, exp.Paren | exp.Coalesce | exp.Nullif | exp.Greatest | exp.Least)


def _kinds_for(use: exp.Expr | None, others: list[exp.Expr]) -> tuple[tuple[str, ...], bool]:
    """The kinds to try in turn, and whether it is an error for none to fit."""
    if isinstance(use, exp.Cast):
        is_date = use.to.is_type(*exp.DataType.TEMPORAL_TYPES)
        return ("date",) if is_date else ("number",) if use.to.is_type(
            *exp.DataType.NUMERIC_TYPES
        ) else (), False
    if (
        use is None
        or isinstance(use, exp.Connector | exp.Not)
        or any(isinstance(o, exp.Boolean) for o in others)
    ):
        return ("boolean",), True
    if isinstance(use, _ARITHMETIC):
        return ("number", "date"), True
    if isinstance(use, _EQUALITIES + _ORDERINGS):
        ordering = isinstance(use, _ORDERINGS)
        if all(other.is_string for other in others):
            if all(_ISO_DATE.fullmatch(other.name) for other in others):
                return ("date",), ordering
            return ("number",) if ordering and all(_NUMBER.fullmatch(o.name) for o in others) else (), False
        if all(other.is_number for other in others):
            # A DOUBLE can't tell long ids apart.
            return ("number",) if ordering or all(len(o.sql()) < 16 for o in others) else (), ordering
        if any(_is_date(other) for other in others):
            return ("date",), True
        if ordering or any(isinstance(other, _ARITHMETIC) for other in others):
            return ("number", "date"), False
    if isinstance(use, exp.Func):
        function = (use.name if isinstance(use, exp.Anonymous) else use.sql_name()).lower()
        return ("number",) if _OF_NUMBERS.fullmatch(function) else ("date",) if _OF_DATES.match(
            function
        ) else (), True
    return (), False


def _is_date(node: exp.Expr) -> bool:
    return any(
        isinstance(part, exp.Interval | exp.CurrentDate | exp.CurrentTimestamp)
        or (isinstance(part, exp.Cast) and part.to.is_type(*exp.DataType.TEMPORAL_TYPES))
        for part in node.walk()
    )
