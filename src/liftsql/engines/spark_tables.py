"""Write a result into the user's tables on Spark."""

from collections.abc import Mapping
from contextlib import ExitStack

from liftsql.engines.spark import SparkEngine
from liftsql.engines.translating import spark_files
from liftsql.errors import LiftsqlError
from liftsql.query.text import table_parts


def write_tables(engine: SparkEngine, queries: Mapping[str, str], replace: bool) -> int:
    """Spark has no transactions, so each table takes its name only once all of them are written."""
    drafts = {}
    with ExitStack() as undo:
        for name, query in queries.items():
            if spark_files(name):
                raise LiftsqlError("--output-table takes a table's name. For a file, use --output.")
            *schema, _ = parts = table_parts(name)
            if schema and not engine.spark.catalog.databaseExists(engine.quoted(*schema)):
                engine.spark.sql(f"CREATE SCHEMA {engine.quoted(*schema)}")
            drafts[engine.quoted(*parts)] = draft = engine.quoted(*schema, engine.scratch_name("draft"))
            undo.callback(engine.spark.sql, f"DROP TABLE IF EXISTS {draft}")
            engine.spark.sql(f"CREATE TABLE {draft} AS\n{query}")
        for table, draft in drafts.items():
            if replace:
                engine.spark.sql(f"DROP TABLE IF EXISTS {table}")
            engine.spark.sql(f"ALTER TABLE {draft} RENAME TO {table}")
    return int(engine.spark.table(next(iter(drafts))).count())
