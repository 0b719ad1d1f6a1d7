-- What `register` finds on a connection.

-- view places(marker)
-- One row: what is called `liftsql` already. A database and a schema of that name make `liftsql.rules` ambiguous.
SELECT
    EXISTS (FROM duckdb_schemas() WHERE lower(schema_name) = 'liftsql') AS has_schema,
    (SELECT coalesce(list(lower(database_name)), []) FROM duckdb_databases()) AS databases,
    (SELECT coalesce(list(database_name), []) FROM duckdb_sequences() WHERE sequence_name = $marker) AS registered;

-- view search_path(ours)
-- One row: the search path, with the current database's schema `liftsql`, if it has one, and then ours.
SELECT if($ours IN string_split(path, ','), path, concat_ws(',', path, theirs, $ours))
FROM (SELECT coalesce(nullif(current_setting('search_path'), ''), 'main') AS path)
LEFT JOIN (
    SELECT '"' || replace(database_name, '"', '""') || '".liftsql' AS theirs
    FROM duckdb_schemas()
    WHERE database_name = current_database() AND lower(schema_name) = 'liftsql'
) ON true;
