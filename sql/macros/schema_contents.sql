-- A row is an object in the current database's schema `liftsql`.
SELECT schema_name
FROM (
    SELECT database_name, schema_name FROM duckdb_tables()
    UNION ALL SELECT database_name, schema_name FROM duckdb_views()
    UNION ALL SELECT database_name, schema_name FROM duckdb_functions()
    UNION ALL SELECT database_name, schema_name FROM duckdb_sequences()
    UNION ALL SELECT database_name, schema_name FROM duckdb_types() WHERE NOT internal
)
WHERE database_name = current_database() AND lower(schema_name) = 'liftsql'
