"""DuckDB, in whose dialect every step is written."""
