"""What DuckDB's SQL can do."""

from liftsql.engines.dialect import Dialect


class DuckDBDialect(Dialect):
    name, title = "duckdb", "DuckDB"
    is_native = has_bitmaps = recurses = True
