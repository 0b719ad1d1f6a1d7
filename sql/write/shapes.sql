-- A result as flat tables: text in place of lists, an id, a row for each item, and the run.

-- expression as_text(items)
-- A list as one text, with commas between its items. An item that could be misread is quoted as in a CSV file.
array_to_string(list_transform(list_transform($items, lambda one: CAST(one AS VARCHAR)), lambda name:
    CASE
        WHEN name <> '' AND replace(trim(name, ' "['), ',', '') = name THEN name
        ELSE '"' || replace(name, '"', '""') || '"'
    END
), ', ')

-- view with_id(rows.*, texts, segment)
-- A row is a result with an id that depends on its items and its segment alone, so every run gives the same one.
--
-- Two commas in a row occur nowhere else outside quotes, so different rows never have the same text.
SELECT *, md5($texts || coalesce(',,' || CAST($segment AS VARCHAR), '')) AS flat_id FROM $rows AS result;

-- view bridge(rows, id, side, items)
-- A row is one item on one side of a result, in the source's type, to join to a product table.
SELECT flat_id AS $id$side, unnest($items) AS item FROM $rows AS result;

-- view run(baskets, version, table_format, command, parameters)
-- One row: when and how the tables beside this one were made.
SELECT
    current_timestamp AS created_at,
    CAST($version AS VARCHAR) AS version,
    $table_format AS table_format,
    CAST($command AS VARCHAR) AS command,
    CAST($parameters AS VARCHAR) AS parameters,
    CAST(coalesce(sum(n_baskets), 0) AS BIGINT) AS n_baskets
FROM $baskets.segments AS segment;
