-- One row: the search path, with the current database's schema `liftsql`, if it has one, and then ours.
SELECT if($ours IN string_split(path, ','), path, concat_ws(',', path, theirs, $ours))
FROM (SELECT coalesce(nullif(current_setting('search_path'), ''), 'main') AS path)
LEFT JOIN (
    SELECT '"' || replace(database_name, '"', '""') || '".liftsql' AS theirs
    FROM duckdb_schemas()
    WHERE database_name = current_database() AND lower(schema_name) = 'liftsql'
) ON true
