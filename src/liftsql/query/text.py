"""The one place where users' names and values become SQL text."""

import csv
import datetime
import decimal
import math
import numbers
import uuid
from functools import lru_cache
from itertools import accumulate

from sqlglot import Dialect, TokenType, exp
from sqlglot.errors import SqlglotError

from liftsql.errors import LiftsqlError
from liftsql.filenames import looks_like_file

_DUCKDB = Dialect.get_or_raise("duckdb")


@lru_cache(maxsize=1 << 14)
def identifier_text(*parts: str, dialect: str = "duckdb") -> str:
    """A quoted, possibly qualified name."""
    return ".".join(exp.to_identifier(part, quoted=True).sql(dialect) for part in parts)


def literal_text(value: object) -> str:
    """A Python value as a constant in DuckDB's dialect."""
    return _DUCKDB.generate(_literal(value), copy=False)


def _literal(value: object) -> exp.Expr:
    if value is None or isinstance(value, bool | datetime.date):
        return exp.convert(value)
    if isinstance(value, numbers.Integral | decimal.Decimal):
        number = exp.Literal(this=str(value), is_string=False)
        return exp.Paren(this=number) if str(value).startswith("-") else number
    if isinstance(value, numbers.Real):
        # Through text, because engines read a bare 0.1 as a decimal and may round it twice.
        digits = repr(float(value)) if math.isfinite(value) else str(value).replace("inf", "Infinity")
        return exp.Cast(this=exp.Literal.string(digits), to=exp.DataType(this=exp.DataType.Type.DOUBLE))
    if isinstance(value, list | tuple):
        return exp.Array(expressions=[_literal(element) for element in value])
    if isinstance(value, str | uuid.UUID):
        if "\0" in str(value):
            raise LiftsqlError(f"{value!r} holds a NUL character, which SQL text can't carry.")
        return exp.Literal.string(str(value))
    raise LiftsqlError(f"{value!r} can't be used here: give text, a number or a date.")


def table_parts(name: str) -> list[str]:
    """Split `sales.order_lines` at its dots; double quotes keep a dot inside a name."""
    parts = next(csv.reader([name], delimiter="."), [])
    if not parts or not all(parts) or len(parts) > 3:
        raise LiftsqlError(f"{name!r} is not a table name. Write it as table or schema.table.")
    return parts


def query_text(query: str, dialect: str) -> str:
    """The operator's own query, checked to be one whole statement, without its semicolon."""
    try:
        tokens = Dialect.get_or_raise(dialect).tokenize(query)
    except SqlglotError:
        raise LiftsqlError("The query opens a quote or a comment that it doesn't close.") from None
    while tokens[-1].token_type == TokenType.SEMICOLON:
        query = query[: tokens.pop().start]
    kinds = [token.token_type for token in tokens]
    if TokenType.SEMICOLON in kinds:
        raise LiftsqlError("A source is one query, and this has several statements. Keep only the SELECT.")
    depths = list(accumulate((kind == TokenType.L_PAREN) - (kind == TokenType.R_PAREN) for kind in kinds))
    if min(depths) < 0 or depths[-1]:
        raise LiftsqlError("The query's brackets don't match.")
    # The line break ends a trailing comment.
    return f"(\n{query}\n)"


def sources_in(query: str, dialect: str) -> list[str]:
    """The tables and files that a query names. Its engine may understand a query that we can't."""
    try:
        tree = Dialect.get_or_raise(dialect).parse(query_text(query, dialect))[0]
    except (SqlglotError, LiftsqlError):
        return []
    assert tree
    own = {cte.alias.lower() for cte in tree.find_all(exp.CTE)}
    tables = [[part.name for part in table.parts] for table in tree.find_all(exp.Table) if table.name]
    texts = [node.name for node in tree.find_all(exp.Literal, exp.Table)]
    return [
        *(identifier_text(*parts) for parts in tables if ".".join(parts).lower() not in own),
        *filter(looks_like_file, texts),
    ]


def condition_text(condition: str, dialect: str = "duckdb") -> str:
    """The operator's own `--filter`, checked to be one expression and otherwise left as typed."""
    hint = """Write one condition, such as --filter "country = 'France'"."""
    try:
        statements = Dialect.get_or_raise(dialect).parse_into(exp.Condition, condition)
    except SqlglotError:
        raise LiftsqlError(f"--filter {condition!r} is not a SQL condition. {hint}") from None
    if len(statements) != 1 or statements[0] is None or condition.rstrip().endswith(";"):
        raise LiftsqlError(f"--filter must be exactly one SQL condition. {hint}")
    # The line break ends a trailing comment.
    return f"({condition}\n)"
