-- What `install` finds in a database.

-- view schema_contents()
-- A row is an object in the current database's schema `liftsql`.
SELECT schema_name
FROM (
    SELECT database_name, schema_name FROM duckdb_tables()
    UNION ALL SELECT database_name, schema_name FROM duckdb_views()
    UNION ALL SELECT database_name, schema_name FROM duckdb_functions()
    UNION ALL SELECT database_name, schema_name FROM duckdb_sequences()
    UNION ALL SELECT database_name, schema_name FROM duckdb_types() WHERE NOT internal
)
WHERE database_name = current_database() AND lower(schema_name) = 'liftsql';

-- view installed(signature)
-- A row is a macro in the current database's schema `liftsql`, with its version if it is one of ours.
SELECT DISTINCT
    function_name AS name,
    function_type = 'table_macro' AS is_table,
    nullif(regexp_extract(comment, $signature, 1), '') AS version
FROM duckdb_functions()
WHERE database_name = current_database() AND lower(schema_name) = 'liftsql';
