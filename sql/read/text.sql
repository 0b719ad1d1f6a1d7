-- A text file, a sheet or a JSON file becomes rows of text. DuckDB is told everything, and detects nothing.

-- expression read_delimited(path, compression, delimiter, skip, padded, parallel, columns)
-- A row of a delimited file. Nothing is left for DuckDB to detect.
read_csv(
    $path, auto_detect = false, header = false, hive_partitioning = false, compression = $compression,
    delim = $delimiter, quote = '"', escape = '"', skip = $skip, null_padding = $padded, parallel = $parallel,
    columns = {$columns}
);

-- view trial_scan(scan, is_header, swallows)
-- One row, if the file is regular: the copies of its header, the cells that stray quotes made, and its rows.
SELECT count(*) FILTER ($is_header), count(*) FILTER ($swallows), count(*) FROM $scan;

-- expression swallows_rows(cell, pattern)
-- Whether the lines inside a cell would be whole rows of the file.
(contains($cell, chr(10)) AND regexp_full_match($cell, $pattern));

-- view open_quote(scan, closed, opened)
-- One row: a line that opens a quote and doesn't close it, if there is one.
SELECT min(line) FILTER (
    contains(line, '"')
    AND regexp_matches(regexp_replace(regexp_replace(line, $closed, '\1\3', 'g'), $closed, '\1\3', 'g'), $opened)
)
FROM $scan;

-- expression read_whole_lines(path, compression, skip)
-- A line of a text file, unsplit: the delimiter is a control character that text doesn't hold.
read_csv(
    $path, auto_detect = false, header = false, hive_partitioning = false, compression = $compression,
    delim = chr(31), quote = '', escape = '', skip = $skip, columns = {line: 'VARCHAR'}
);

-- expression quoted_cells(text, pattern)
-- The cells of one line of delimited text, without the quotes around them.
list_transform(
    regexp_extract_all($text, $pattern),
    lambda cell: CASE
        WHEN trim(cell) LIKE '"%"' THEN replace(trim(cell)[2:-2], '""', '"')
        ELSE cell
    END
);

-- expression unguarded_cell(cell)
-- A cell without what shields it from a spreadsheet: the apostrophe before a formula, or ="..." around an id.
CASE
    WHEN starts_with($cell, '''') THEN regexp_replace($cell, '^''(''*[-=+@\t\r])', '\1')
    WHEN starts_with($cell, '="') THEN regexp_replace($cell, '^="([^"]*)"\z', '\1')
    ELSE $cell
END;

-- view delimited_rows(scan, columns, unwanted)
-- A row is a record of a text file or a sheet, under the names in its header. Totals and headers are left out.
SELECT $columns
FROM $scan
WHERE NOT ($unwanted);

-- view basket_lines(scan, cells, item, separators, kept)
-- A row is a line of a file that has a basket to a line, as a list of its cells.
SELECT list_transform(cells, lambda cell: $item) AS items
FROM (SELECT $cells AS cells FROM $scan WHERE trim(line, $separators) <> '' AND NOT starts_with(line, '# '))
WHERE $kept;

-- view json_baskets(item_type, options)
-- A row is a basket, from one JSON object that maps each basket's id to the list of its items.
SELECT entry.key AS basket, entry.value AS items
FROM (
    SELECT unnest(map_entries(CAST(json AS MAP(VARCHAR, $item_type[])))) AS entry
    FROM read_json_objects($options, format = 'unstructured')
);

-- table item_texts(rows)
-- A row is an item that was read as an integer, with the text that the file has for it.
SELECT number, CAST(number AS VARCHAR) AS item
FROM (SELECT item AS number FROM $rows GROUP BY item);

-- view with_text_items(rows, side, item_texts)
-- A row is a line whose item is text again.
SELECT line.* REPLACE (texts.item AS item)
FROM $rows AS line
$side JOIN $item_texts AS texts ON texts.number = line.item;
