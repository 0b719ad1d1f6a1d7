"""Take one query from DuckDB's dialect to PostgreSQL's or Spark's."""

import sqlglot
from sqlglot import ErrorLevel, exp

from liftsql.errors import LiftsqlError
from liftsql.query import postgres, spark
from liftsql.query.portable import unportable
from liftsql.query.rewrite import rewritten

ENGINE_NAMES = {"postgres": "PostgreSQL", "spark": "Spark"}
_REWRITES = {"postgres": postgres.REWRITES, "spark": spark.REWRITES}


def translated(query: str, dialect: str) -> exp.Expr:
    """The query as a tree that is ready to be written in `dialect`."""
    tree = sqlglot.parse_one(query, "duckdb")
    if (part := unportable(tree)) is not None:
        raise LiftsqlError(
            f"These options need SQL that only DuckDB has, and {ENGINE_NAMES[dialect]} lacks:"
            f" {part.sql('duckdb')[:60]}\nLeave them out, or run on a DuckDB file or an export."
        )
    return rewritten(tree, _REWRITES[dialect])


def written(tree: exp.Expr, dialect: str, pretty: bool = False) -> str:
    return tree.sql(dialect, copy=False, comments=False, pretty=pretty, unsupported_level=ErrorLevel.RAISE)
