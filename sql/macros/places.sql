-- One row: what is called `liftsql` already. A database and a schema of that name make `liftsql.rules` ambiguous.
SELECT
    EXISTS (FROM duckdb_schemas() WHERE lower(schema_name) = 'liftsql') AS has_schema,
    (SELECT coalesce(list(lower(database_name)), []) FROM duckdb_databases()) AS databases,
    (SELECT coalesce(list(database_name), []) FROM duckdb_sequences() WHERE sequence_name = $marker) AS registered
