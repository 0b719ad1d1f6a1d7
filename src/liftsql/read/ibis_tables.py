"""Ibis tables as the names or queries that they stand for, so that they are read where they live."""

from dataclasses import fields, replace
from typing import Any

from liftsql.engines.wrappers import behind_ibis, is_a, unwrapped
from liftsql.errors import LiftsqlError
from liftsql.options.option import Request
from liftsql.options.source import SourceOptions
from liftsql.query.text import identifier_text


def in_their_backend(request: Request) -> Request:
    """The request with SQL in place of each Ibis table, and with their backend as `con`."""
    given = {field.name: getattr(request, field.name) for field in fields(request)}
    tables = {name: one for name, one in given.items() if is_a(one, "ibis", "Expr")}
    if not tables or not isinstance(request, SourceOptions):
        return request
    for name, table in tables.items():
        if not is_a(table, "ibis", "Table"):
            raise LiftsqlError(f"{name} takes an Ibis table, not this {type(table).__name__}.")
    backend = _backend(list(tables.values()), request.con)
    own = behind_ibis(backend)
    with unwrapped(request.con) as asked:
        if request.db is not None or not (asked is None or asked is own):
            raise LiftsqlError("An Ibis table is read in its own backend. Leave out db= and con=.")
    texts: dict[str, Any] = {name: _as_sql(table, backend) for name, table in tables.items()}
    return replace(request, con=backend, **texts)


def _backend(tables: list[Any], con: Any) -> Any:
    """Tables that belong to none are read in `con`, or else in Ibis's default one."""
    import ibis
    from ibis.expr.operations import DatabaseTable, SQLQueryResult

    homes = [node.source for table in tables for node in table.op().find((DatabaseTable, SQLQueryResult))]
    if any(home is not homes[0] for home in homes):
        raise LiftsqlError("The Ibis tables are in different backends. Copy them into one first.")
    return homes[0] if homes else con if is_a(con, "ibis", "BaseBackend") else ibis.get_backend()


def _as_sql(table: Any, backend: Any) -> str:
    node = table.op()
    if is_a(node, "ibis", "DatabaseTable") or is_a(node, "ibis", "UnboundTable"):
        parts = filter(None, (node.namespace.catalog, node.namespace.database, node.name))
        return ".".join(part if part.isidentifier() else identifier_text(part) for part in parts)
    try:
        # Ibis tells the backend of a query's in-memory tables and functions only when it runs the query.
        backend.to_pyarrow(table.limit(0))
    # Each backend has its own errors.
    except Exception as error:
        raise LiftsqlError(
            f"Ibis can't run this table: {str(error).strip().partition(chr(10))[0]}"
        ) from error
    return str(backend.compile(table))
