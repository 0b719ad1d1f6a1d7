"""Take one query from DuckDB's dialect to another engine's."""

import sqlglot
from sqlglot import ErrorLevel, exp

from liftsql.engines.portable import unportable
from liftsql.engines.rewrite import Rewrites, rewritten
from liftsql.errors import LiftsqlError


def translated(query: str, name: str, title: str, rewrites: Rewrites, pretty: bool) -> str:
    """The query in the dialect that sqlglot knows by `name`, and messages by `title`."""
    tree: exp.Expr = sqlglot.parse_one(query, "duckdb")
    if (part := unportable(tree)) is not None:
        raise LiftsqlError(
            f"{title} can't run this job, which needs SQL that only DuckDB has:"
            f" {part.sql('duckdb')[:60]}\nRun it on a file or a DuckDB database."
        )
    tree = rewritten(tree, rewrites)
    return tree.sql(name, copy=False, comments=False, pretty=pretty, unsupported_level=ErrorLevel.RAISE)
