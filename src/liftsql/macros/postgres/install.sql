-- The scripts that store the functions and remove them, and the functions' bodies.

-- expression schema(schema)
-- Create our schema if it is missing. Everyone may use it, because the functions have only their caller's rights.
IF to_regnamespace('$schema') IS NULL THEN
    CREATE SCHEMA $schema;
    GRANT USAGE ON SCHEMA $schema TO PUBLIC;
END IF

-- expression functions(schema, signature)
-- A row is a function in our schema, with its version if it is one of ours.
SELECT
    oid, proname AS name, CAST(oid AS regprocedure) AS function,
    substring(obj_description(oid, 'pg_proc') FROM $signature) AS version
FROM pg_catalog.pg_proc
WHERE pronamespace = to_regnamespace('$schema')

-- expression types(schema, signature)
-- A row is a type or a table in our schema, with its version if it is one of ours.
SELECT typname AS name, CAST(oid AS regtype) AS type, substring(obj_description(oid, 'pg_type') FROM $signature) AS version
FROM pg_catalog.pg_type
WHERE typnamespace = to_regnamespace('$schema')

-- expression check_free(schema, functions, types, function_names, type_names)
-- Refuse to replace anything of the user's.
FOR found_one IN
    SELECT 'function' AS kind, name FROM ($functions) AS known WHERE version IS NULL AND name = ANY(string_to_array($function_names, ' '))
    UNION ALL
    SELECT 'table or type', name FROM ($types) AS known WHERE version IS NULL AND name = ANY(string_to_array($type_names, ' '))
LOOP
    RAISE 'liftsql: The schema $schema has a % % of your own. Rename it or drop it first.', found_one.kind, found_one.name;
END LOOP

-- expression retire(functions, signatures)
-- Drop each function of ours that this release doesn't have with the same parameters, or rename it if a view calls it.
--
-- A view finds it under any name, and it passes its arguments on by name, so the view gets the new release's answer.
FOR found_one IN
    SELECT * FROM ($functions) AS known
    WHERE version IS NOT NULL
        AND name || '(' || pg_get_function_identity_arguments(oid) || ')' <> ALL(string_to_array($signatures, ';'))
LOOP
    BEGIN
        EXECUTE format('DROP FUNCTION %s', found_one.function);
    EXCEPTION WHEN dependent_objects_still_exist THEN
        IF found_one.name !~ '_retired_[0-9]+$' THEN
            EXECUTE format('ALTER FUNCTION %s RENAME TO %I', found_one.function, found_one.name || '_retired_' || found_one.oid);
        END IF;
    END;
END LOOP

-- expression row_type(type, columns)
-- Create a function's type of row, or add the columns that it lacks. Views keep the columns that they have.
IF to_regtype('$type') IS NULL THEN
    CREATE TYPE $type AS ();
END IF;
FOR found_one IN
    SELECT definition FROM string_to_table($columns, ', ') AS definition
    WHERE NOT EXISTS (
        SELECT FROM pg_catalog.pg_attribute
        WHERE attrelid = to_regclass('$type') AND attname = split_part(definition, '"', 2)
    )
LOOP
    EXECUTE 'ALTER TYPE $type ADD ATTRIBUTE ' || found_one.definition;
END LOOP

-- expression removal(schema, functions, types)
-- Drop all that is ours, unless something of the user's depends on it; and the schema, if that leaves it empty.
BEGIN
    FOR found_one IN SELECT * FROM ($functions) AS known WHERE version IS NOT NULL LOOP
        EXECUTE format('DROP FUNCTION %s', found_one.function);
    END LOOP;
    FOR found_one IN SELECT * FROM ($types) AS known WHERE version IS NOT NULL LOOP
        EXECUTE format('DROP TYPE %s', found_one.type);
    END LOOP;
EXCEPTION WHEN dependent_objects_still_exist THEN
    GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL;
    RAISE 'liftsql: Nothing was removed, because %. Drop that first.', split_part(detail, chr(10), 1);
END;
IF found_one IS DISTINCT FROM NULL THEN
    BEGIN
        DROP SCHEMA $schema;
    EXCEPTION WHEN dependent_objects_still_exist THEN
        NULL;
    END;
END IF

-- expression passing_on(runner, names, values)
-- The body of a function that users call. It runs under their search path, so it names each thing in full.
--
-- Views hold on to this function through upgrades. So it does no more than pass its arguments on by name.
BEGIN
    RETURN QUERY SELECT * FROM $runner(
        pg_catalog.jsonb_object(CAST($names AS pg_catalog.text[]), ARRAY[$values]), pg_catalog.current_schemas(true)
    );
END

-- expression running(type, query, lists, speaker)
-- The body of a function that writes an analysis' statement, and returns its rows with the columns of a type.
--
-- The caller's schemas stay on the search path for their own SQL, behind pg_catalog. A schema is left out if it has
-- a namesake of a built-in function or operator that could be a better match for built-in types.
DECLARE
    written record;
    cells text;
    list text;
BEGIN
    FOREACH list IN ARRAY string_to_array($lists, ' ') LOOP
        IF starts_with($1 ->> list, chr(123)) THEN
            $1 := jsonb_set($1, ARRAY[list], to_jsonb(CAST($1 ->> list AS text[])));
        END IF;
    END LOOP;
    WITH arguments AS (SELECT $1 AS given, $2 AS path) $query INTO written;
    IF written.refusal IS NOT NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = written.refusal;
    END IF;
    SELECT string_agg(format(
        'CAST(%s AS %s)', CASE WHEN attname = ANY(written.columns) THEN quote_ident(attname) ELSE 'NULL' END,
        format_type(atttypid, NULL)
    ), ', ' ORDER BY attnum ASC)
    INTO cells FROM pg_attribute WHERE attrelid = to_regclass('$type') AND NOT attisdropped;
    PERFORM set_config('search_path', concat_ws(', ', 'pg_catalog', string_agg(quote_ident(nspname), ', ' ORDER BY place ASC), 'pg_temp'), true)
    FROM unnest($2) WITH ORDINALITY AS path (nspname, place)
    JOIN pg_namespace AS namespace USING (nspname)
    WHERE NOT starts_with(nspname, 'pg_') AND NOT EXISTS (
        SELECT FROM (
            SELECT CAST(proargtypes AS oid[]) AS types FROM pg_proc AS theirs
            WHERE pronamespace = namespace.oid AND pronargs > 0 AND EXISTS (
                SELECT FROM pg_proc WHERE proname = theirs.proname AND pronamespace = to_regnamespace('pg_catalog')
            )
            UNION ALL
            SELECT ARRAY[oprleft, oprright] FROM pg_operator
            WHERE oprnamespace = namespace.oid AND strpos(written.statement, ' ' || oprname || ' ') > 0
                AND (oprname, oprleft) <> ('%', to_regtype('text'))
        ) AS namesake
        WHERE NOT EXISTS (
            SELECT FROM pg_type WHERE oid = ANY(types) AND typnamespace <> to_regnamespace('pg_catalog')
        )
    );
    RETURN QUERY EXECUTE pg_catalog.concat('SELECT ', cells, ' FROM (', written.statement, ') AS result');
EXCEPTION WHEN OTHERS THEN
    -- A statement refuses a job by a cast that fails and quotes the reason.
    IF SQLSTATE = '22P02' AND SQLERRM ~ 'liftsql: ' THEN
        RAISE invalid_parameter_value USING MESSAGE = $speaker || substring(SQLERRM FROM 'liftsql: (.*[.])');
    END IF;
    -- Raised anew, or psql would print the whole statement with it.
    RAISE USING ERRCODE = SQLSTATE, MESSAGE = SQLERRM;
END

-- expression measuring(are_counts, message, measure)
-- The body of a scalar function. `n_both` and the others are the arguments, except in a query that has such columns.
#variable_conflict use_column
BEGIN
    IF NOT ($are_counts AND n_both = floor(n_both) AND n_antecedent = floor(n_antecedent)
        AND n_consequent = floor(n_consequent) AND n_baskets = floor(n_baskets)) THEN
        RAISE invalid_parameter_value USING MESSAGE = $message || concat_ws(', ', n_both, n_antecedent, n_consequent, n_baskets) || '.';
    END IF;
    RETURN $measure;
END
