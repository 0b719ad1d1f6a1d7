-- Whether a column holds up as the basket, and what a basket's first line says for the rest.

-- view rounded_id(rows, cell, pattern)
-- At most one row: an id that a spreadsheet has rounded.
SELECT $cell AS id FROM $rows WHERE contains($cell, 'E+') AND regexp_full_match(trim($cell), $pattern) LIMIT 1;

-- view repeats(rows, cell)
-- One row: how many cells repeat another.
SELECT count($cell) - count(DISTINCT $cell) AS n_repeats FROM $rows AS source;

-- view basket_ids(rows, key)
-- A row is the basket of one line.
SELECT $key AS basket FROM $rows AS line;

-- view trait_lines(rows, key, wanted, traits)
-- A row is a line of a wanted basket, wherever in the source it is, with its day, store, customer and file.
SELECT $key AS basket, $traits
FROM (SELECT * FROM $rows AS whole WHERE $key IN (SELECT basket FROM $wanted AS wanted)) AS source;

-- expression spanning(low, high, n)
-- The number of baskets that have several values of the nth trait, and an example.
count(*) FILTER (WHERE $low <> $high) AS n$n,
min(CASE WHEN $low <> $high THEN CAST(basket AS VARCHAR) || ' has both ' || $low || ' and ' || $high END) AS example$n;

-- view spanning_baskets(lines, ranges, spans)
-- One row: the number of baskets, and for each trait the number that have several values of it, with an example.
SELECT count(*) AS n_baskets, $spans
FROM (SELECT basket, $ranges FROM $lines AS line GROUP BY basket) AS baskets;

-- view filled_down(rows, cell)
-- A row is a row of the source, with the last id at or above it.
SELECT * EXCLUDE (liftsql_place) REPLACE (
    last_value(nullif(trim(CAST($cell AS VARCHAR)), '') IGNORE NULLS) OVER (ORDER BY liftsql_place ASC) AS $cell
)
FROM (SELECT *, row_number() OVER () AS liftsql_place FROM $rows);

-- expression basket_cell(cell, name)
-- A line's own value, or else that of its basket.
coalesce($cell, max($cell) OVER same_basket) AS $name;

-- view spread_over_baskets(rows, cells, key)
-- A row is a row of the source, with the cells that only its basket's first line fills.
SELECT * REPLACE ($cells)
FROM $rows
WINDOW same_basket AS (PARTITION BY $key);
