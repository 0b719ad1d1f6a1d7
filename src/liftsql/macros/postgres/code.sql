-- What deferred code asks of PostgreSQL's catalogue. Its queries have `caller.path`, the caller's schemas in order.

-- expression table_called(name)
-- The table or view that a name means, as typed or else in lower case, as quoted SQL. NULL if there is none.
(
    SELECT format('%I.%I', nspname, relname)
    FROM (VALUES (1, $name), (2, lower($name))) AS spelling (rank, name)
    CROSS JOIN LATERAL (
        SELECT array_agg(coalesce(replace(part[1], '""', '"'), part[2]) ORDER BY place DESC) AS parts
        FROM regexp_matches(spelling.name, '"((?:[^"]|"")*)"(?=[.]|$)|([^.]+)', 'g') WITH ORDINALITY AS found (part, place)
    ) AS typed
    JOIN pg_catalog.pg_class ON relname = CAST(parts[1] AS name) AND relkind IN ('r', 'p', 'v', 'm', 'f')
    JOIN pg_catalog.pg_namespace AS namespace ON namespace.oid = relnamespace
    WHERE CASE cardinality(parts)
        WHEN 1 THEN nspname = ANY(caller.path)
        WHEN 2 THEN nspname = parts[2] OR (parts[2] = 'pg_temp' AND namespace.oid = pg_my_temp_schema())
        WHEN 3 THEN nspname = parts[2] AND parts[3] = current_database()
    END
    ORDER BY spelling.rank ASC, array_position(caller.path, nspname) ASC
    LIMIT 1
)

-- expression column_names(table)
-- The names of a table's columns, in order.
ARRAY(
    SELECT CAST(attname AS text) COLLATE "default"
    FROM pg_catalog.pg_attribute
    WHERE attrelid = to_regclass($table) AND attnum > 0 AND NOT attisdropped
    ORDER BY attnum ASC
)

-- expression column_type(table, column)
-- A column's type, or the one beneath its domain, as a connected job names it.
(
    WITH RECURSIVE types (oid) AS (
        SELECT atttypid FROM pg_catalog.pg_attribute WHERE attrelid = to_regclass($table) AND attname = $column
        UNION ALL
        SELECT typbasetype FROM types JOIN pg_catalog.pg_type USING (oid) WHERE typtype = 'd'
    )
    SELECT CASE typtype WHEN 'e' THEN 'ENUM' ELSE upper(regexp_replace(format_type(oid, NULL), '^.*[.]', '')) END
    FROM types JOIN pg_catalog.pg_type USING (oid)
    WHERE typtype <> 'd'
)

-- expression plain_name(name)
-- A header without case, accents, spaces or punctuation.
regexp_replace(
    lower(CASE WHEN getdatabaseencoding() = 'UTF8' THEN normalize($name, NFKD) ELSE $name END), '[^[:alnum:]]', '', 'g'
)
