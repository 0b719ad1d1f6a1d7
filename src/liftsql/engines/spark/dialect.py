"""What Spark's SQL can do."""

from collections.abc import Collection, Mapping
from typing import Any

from liftsql.engines.dialect import Database, Dialect
from liftsql.errors import LiftsqlError
from liftsql.query.fold import Translate, n_scans
from liftsql.query.sql import Relation, Sql

_MOST_SCANS = 600


class SparkDialect(Dialect):
    name, title = "spark", "Spark"
    schemes, addresses = ("sc", "spark"), ("sc://...", "spark://local")
    driver, connection_class, connection_title = "pyspark", "SparkSession", "a SparkSession"
    # The limit of Hive's metastore.
    longest_name = 128
    keeps_ctes = False
    is_distributed = True

    def translate(self, query: str, pretty: bool = False, small_tables: Collection[str] = ()) -> str:
        from liftsql.engines.spark.rewrites import with_broadcasts
        from liftsql.engines.translate import translated

        return translated(query, self.name, self.title, with_broadcasts(small_tables), pretty)

    def statement(
        self, sql: Sql, ready: Mapping[Relation, str] | None, translate: Translate, is_whole_job: bool
    ) -> str:
        if is_whole_job and n_scans(sql) > _MOST_SCANS:
            raise LiftsqlError(
                "As one statement this job is more than Spark can plan, because it repeats a step wherever it"
                " is read.\nAsk for less, or leave out --sql and run it with --db and --output-table."
            )
        return super().statement(sql, ready, translate, is_whole_job)

    def path_as_table(self, name: str) -> str | None:
        return f"parquet.{self.quoted(name)}" if "/" in name or name.lower().endswith(".parquet") else None

    def connection_of(self, source: Any, database: Database) -> Any:
        if type(source).__module__.partition(".")[0] != self.driver:
            return None
        if database.db is not None or not (database.con is None or database.con is source.sparkSession):
            raise LiftsqlError("A Spark DataFrame is read in its own session. Leave out db= and con=.")
        return source.sparkSession
