"""Write a statement for PostgreSQL or Spark without connecting to either."""

from typing import NoReturn

from liftsql.engines.postgres.dialect import PostgresDialect
from liftsql.engines.spark.dialect import SparkDialect
from liftsql.engines.translating import TranslatingEngine, spark_files
from liftsql.errors import LiftsqlError
from liftsql.query.text import table_parts
from liftsql.read.paths import looks_like_file


class OfflineEngine(TranslatingEngine):
    can_store = False
    prints = True

    def __init__(self, dialect: str) -> None:
        super().__init__()
        self.dialect = {"postgres": PostgresDialect, "spark": SparkDialect}[dialect]()

    def table(self, name: str) -> str:
        if self.dialect.name == "spark" and (files := spark_files(name)):
            return files
        if looks_like_file(name):
            raise LiftsqlError(
                f"--dialect {self.dialect.name} needs the name of a table there, not the file {name}."
            )
        return self.quoted(*table_parts(name))

    def locate(self, name: str) -> None:
        return None

    def columns(self, query: str) -> dict[str, str]:
        return {}

    def fetch(self, query: str) -> NoReturn:
        raise LiftsqlError("These options need a look at the data. Give --db as well as --sql.")

    def arrow(self, query: str) -> NoReturn:
        self.fetch(query)

    def drop(self, table: str) -> None:
        """Nothing was stored."""

    def store(self, name: str, query: str) -> NoReturn:
        self.fetch(query)

    def close(self) -> None:
        """Nothing was opened."""
