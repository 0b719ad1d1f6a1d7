"""The macros as PostgreSQL's functions, and as queries that write a dbt model there."""
