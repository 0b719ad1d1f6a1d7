"""Take one query from DuckDB's dialect to PostgreSQL's or Spark's."""

import sqlglot
from sqlglot import ErrorLevel, exp

from liftsql.engines.postgres import rewrites as postgres
from liftsql.engines.spark import rewrites as spark
from liftsql.errors import LiftsqlError
from liftsql.query.portable import unportable
from liftsql.query.rewrite import rewritten

ENGINE_NAMES = {"postgres": "PostgreSQL", "spark": "Spark"}
_REWRITES = {"postgres": postgres.REWRITES, "spark": spark.REWRITES}


def translated(query: str, dialect: str) -> exp.Expr:
    """The query as a tree that is ready to be written in `dialect`."""
    tree = sqlglot.parse_one(query, "duckdb")
    if (part := unportable(tree)) is not None:
        raise LiftsqlError(
            f"{ENGINE_NAMES[dialect]} can't run this job, which needs SQL that only DuckDB has:"
            f" {part.sql('duckdb')[:60]}\nRun it on a file or a DuckDB database."
        )
    return rewritten(tree, _REWRITES[dialect])


def written(tree: exp.Expr, dialect: str, pretty: bool = False) -> str:
    return tree.sql(dialect, copy=False, comments=False, pretty=pretty, unsupported_level=ErrorLevel.RAISE)
