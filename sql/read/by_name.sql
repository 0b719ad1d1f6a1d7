-- Read a table that is known only by its name, as a macro must.

-- expression basket_id(cell, missing, rounded)
-- A basket's id. The text NULL is none, and ids that a spreadsheet has rounded are refused.
CASE
    WHEN typeof($cell) <> 'VARCHAR' THEN $cell
    WHEN list_contains($missing, CAST($cell AS VARCHAR)) THEN NULL
    WHEN contains(CAST($cell AS VARCHAR), 'E+') AND regexp_full_match(CAST($cell AS VARCHAR), $rounded)
        THEN error('A spreadsheet has rounded these long ids, so different baskets share one. Export the column again as text.')
    ELSE $cell
END;

-- expression key(key)
-- A basket, an item or a segment, with NaN as missing. The type is known before any row, so the tests are free.
CASE
    WHEN typeof($key) LIKE '%]' THEN error('A column of lists must be unnested first, to give a row for each item.')
    WHEN typeof($key) IN ('DOUBLE', 'FLOAT') AND CAST($key AS VARCHAR) LIKE '%nan' THEN NULL
    -- Beside a text, an ENUM becomes text too, and so sorts as in every other job. Other types stay.
    WHEN false THEN '0'
    ELSE $key
END

-- view named_columns(rows, columns)
-- A row of the source, with the columns that the call names, each under the name of its role.
SELECT $columns, false AS is_empty_basket FROM $rows AS source;

-- view keyed_lines(rows.*, keys)
-- A row is a line whose keys can be grouped by.
SELECT * REPLACE ($keys) FROM $rows;

-- view recollated(rows.*, text)
-- A row whose texts have the collation of `text`, in lists and structs too. Other types stay as they are.
--
-- COLLATE is an error on any other type, and a cast from one text to another is skipped, so they go through VARIANT.
SELECT replace_type(replace_type(COLUMNS(*), NULL::VARCHAR, NULL::VARIANT), NULL::VARIANT, $text) AS "\0" FROM $rows;

-- table known_items(lines, labels)
-- A row is an item that some basket holds, with its label if it has one.
SELECT seen.item, named.label
FROM (SELECT DISTINCT item FROM $lines WHERE basket IS NOT NULL AND item IS NOT NULL) AS seen
LEFT JOIN $labels AS named ON named.item = seen.item;

-- expression in_order(items)
-- A list, sorted.
(SELECT list(one ORDER BY one ASC) FROM (SELECT unnest(source.$items) AS one) AS members)

-- table saved_rules(rows, antecedent, consequent, parts)
-- A row is a rule that `recommend` is given, with no measure but its counts.
SELECT
    $antecedent AS antecedent, $consequent AS consequent$parts,
    NULL::VARCHAR[] AS antecedent_label, NULL::VARCHAR[] AS consequent_label,
    n_both::BIGINT AS n_both, n_antecedent::BIGINT AS n_antecedent,
    n_consequent::BIGINT AS n_consequent, n_baskets::BIGINT AS n_baskets
FROM $rows AS source;

-- table given_items(known, names, name, is_item, is_shown_as)
-- One row: the items that a parameter names, and a name that fits no item or several, if there is one.
--
-- An exact spelling wins over one in another case, and then an id wins over a label.
SELECT list_filter(items, lambda one: one IS NOT NULL) AS items, absent
FROM (
    SELECT list(DISTINCT CASE WHEN n_items = 1 THEN items[1] END) AS items, min(CASE WHEN n_items <> 1 THEN name END) AS absent
    FROM (
        SELECT name, list(item) AS items, count(fit) AS n_items
        FROM (
            SELECT *, min(fit) OVER (PARTITION BY name) AS best
            FROM (
                SELECT
                    name, item,
                    CASE
                        WHEN $is_item THEN 1
                        WHEN CAST(label AS VARCHAR) = name THEN 2
                        WHEN lower(trim(CAST(item AS VARCHAR))) = lower(trim(name)) THEN 3
                        WHEN lower(trim(CAST(label AS VARCHAR))) = lower(trim(name)) THEN 4
                        WHEN $is_shown_as THEN 5
                    END AS fit
                FROM (SELECT $name AS name FROM (SELECT unnest($names) AS given) AS listed) AS typed
                LEFT JOIN $known AS known ON true
            ) AS fitted
        ) AS ranked
        WHERE fit IS NOT DISTINCT FROM best
        GROUP BY name
    ) AS named
) AS gathered;

-- expression is_item()
-- Whether `name` is `item` in that one's type. A cast to an integer would round 12.7 to 13.
try(cast_to_type(name, item)) = item
    AND TRY_CAST(name AS DOUBLE) IS NOT DISTINCT FROM TRY_CAST(CAST(item AS VARCHAR) AS DOUBLE)

-- table existing_items(given, message)
-- One row: the items that a parameter names, unless a name is no item, which raises an error.
SELECT items FROM $given AS given WHERE CASE WHEN absent IS NULL THEN true ELSE error($message || absent || '''.') END;

-- view named_table(name)
-- A row of a table, view, CTE or frame, or of Parquet files.
FROM query_table($name);

-- table given_query(text)
-- A row of the caller's own query, which is run only once.
FROM query($text);

-- view parquet_folder(name)
-- A row of the Parquet files in a folder and below it.
FROM read_parquet($name || '/**/*.parquet', union_by_name = true);

-- expression has_no_log(folder, marks)
-- Whether a folder has none of the files that mark a lakehouse table.
(NOT EXISTS (FROM glob(list_transform($marks, lambda mark: $folder || '/' || mark))))

-- expression date(cell)
-- A cell as a date to cut. One with a time zone is cut in UTC, whatever the session's zone.
CASE
    WHEN typeof($cell) = 'TIMESTAMP WITH TIME ZONE' THEN timezone('UTC', CAST($cell AS TIMESTAMPTZ))
    ELSE CAST($cell AS TIMESTAMP)
END

-- expression matching(pattern, taken, tier)
-- The free columns whose names fit a pattern, each after `tier`. COLUMNS must find one, so `liftsql_none` always does.
COLUMNS(lambda name: name = 'liftsql_none' OR (
    regexp_full_match(regexp_replace(lower(strip_accents(name)), '[^\pL\pN]', '', 'g'), $pattern)
    AND NOT list_contains(list_transform($taken, lambda one: lower(one)), lower(name))
)) AS "$tier\0"

-- expression candidates(columns, tier, types, cell)
-- How many of some columns have a type that suits, and the value of one. The first is a constant, so it costs nothing.
list_sum([UNPACK(CAST(regexp_full_match(typeof($columns), $types) AS INTEGER))]) AS n_$tier,
coalesce(UNPACK(CASE WHEN regexp_full_match(typeof($columns), $types) THEN $cell END)) AS $tier

-- expression as_text(cell, float_text)
-- A cell as text that has no collation and doesn't depend on the session's time zone.
CASE
    WHEN typeof($cell) IN ('DOUBLE', 'FLOAT') THEN $float_text
    WHEN typeof($cell) = 'TIMESTAMP WITH TIME ZONE' THEN CAST(timezone('UTC', TRY_CAST($cell AS TIMESTAMPTZ)) AS VARCHAR)
    ELSE decode(encode(CAST($cell AS VARCHAR)))
END

-- view with_recognised(rows.*, matching, candidates, role, is_found, cell)
-- A row of the source, with the column that suits a role, and whether there is just one.
SELECT * EXCLUDE (liftsql_none), $is_found AS liftsql_has_$role, $cell AS liftsql_$role
FROM (SELECT *, $candidates FROM (SELECT *, $matching FROM (SELECT *, CAST(NULL AS BOOLEAN) AS liftsql_none FROM $rows)));
