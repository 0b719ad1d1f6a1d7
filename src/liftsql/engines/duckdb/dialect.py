"""What DuckDB's SQL can do."""

from liftsql.engines.dialect import Dialect
from liftsql.query.sql import Sql, bind


class DuckDBDialect(Dialect):
    name, title = "duckdb", "DuckDB"
    addresses = ("a DuckDB file",)
    driver, connection_class, connection_title = "duckdb", "DuckDBPyConnection", "a DuckDB connection"
    is_native = has_bitmaps = recurses = True

    def translate(self, query: str, pretty: bool = False) -> str:
        return query

    def by_code_point(self, text: Sql) -> Sql:
        """Going through bytes leaves a column's collation behind."""
        return bind("decode(encode($text))", text=text)
