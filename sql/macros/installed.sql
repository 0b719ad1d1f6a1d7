-- A row is a macro in the current database's schema `liftsql`, with its version if it is one of ours.
SELECT DISTINCT
    function_name AS name,
    function_type = 'table_macro' AS is_table,
    nullif(regexp_extract(comment, $signature, 1), '') AS version
FROM duckdb_functions()
WHERE database_name = current_database() AND lower(schema_name) = 'liftsql'
