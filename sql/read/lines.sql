-- Every layout becomes a line for each item of a basket, and each item gets one label and one family.

-- expression unless_blank(items, first, cells, blanks)
-- A row's items, or NULL if all of its cells are blank. The first mostly settles that.
CASE
    WHEN coalesce(nullif(trim(concat($first), $blanks), ''), trim(concat($cells), $blanks)) <> '' THEN coalesce($items, [])
END;

-- expression flag_cell(text, yes, no)
-- A cell of a one-hot table as true or false, or NULL if it says neither.
CASE
    WHEN list_contains($yes, $text) THEN true
    WHEN list_contains($no, $text) THEN false
    ELSE TRY_CAST($text AS DOUBLE) > 0
END;

-- expression flagged_items(names, cells, flag)
-- The names of the columns whose cell says yes. Nearly all cells are a plain 0 or blank.
list_where($names, list_transform($cells, lambda cell: CASE WHEN cell <> '0' THEN $flag IS TRUE ELSE false END));

-- view unreadable_flag(rows, cells, names, flag)
-- At most one row: the name of a column, and a cell in it that says neither yes nor no.
SELECT [$names[list_position(cells, odd[1])], odd[1]] AS unreadable
FROM (
    SELECT cells, list_filter(list_distinct(cells), lambda cell: $flag IS NULL) AS odd
    FROM (SELECT $cells AS cells FROM $rows)
)
WHERE len(odd) > 0
LIMIT 1;

-- expression bracketed_list(cell)
-- The items of a cell such as ["a","b"], ['a' 'b'], c("a") or {a,b}. JSON comes first, for its escapes.
list_transform([ltrim(trim($cell), 'cset')[2:-2]], lambda inside: coalesce(
    TRY_CAST(TRY_CAST('[' || inside || ']' AS JSON) AS VARCHAR[]),
    TRY_CAST('[' || regexp_replace(rtrim(inside, ','), '([''"])\s+([''"])', '\1,\2', 'g') || ']' AS VARCHAR[])
))[1];

-- view unreadable_cell(rows, tests)
-- At most one row: the name of a column, and a cell in it that the layout can't read.
SELECT unreadable
FROM (SELECT CASE $tests END AS unreadable FROM $rows) AS tested
WHERE unreadable IS NOT NULL
LIMIT 1;

-- view listed_items(rows, others, item)
-- A row is one of the items in a row's list. A list with none gives one NULL, and is an empty basket unless it is missing.
SELECT $others, $item AS item, has_list AND listed.item IS NULL AS is_empty_basket
FROM (
    -- The first element of an empty list is a NULL of the items' type.
    SELECT $others, has_list, unnest(CASE WHEN array_length(held) > 0 THEN held ELSE [held[1]] END) AS item
    FROM (
        SELECT $others, item IS NOT NULL AS has_list, list_filter(item, lambda cell: cell IS NOT NULL) AS held
        FROM $rows
    ) AS lists
) AS listed;

-- view no_labels(lines)
-- No row, with the columns that labels have.
SELECT item, CAST(NULL AS VARCHAR) AS label FROM $lines AS line WHERE false;
