-- Compare a source's cells with the stored ones, and read the lines of those that changed.

-- view old_cells(cells, columns)
-- A row is a stored cell, with its columns under the names that the lines have.
SELECT cell_id, $columns, n_baskets, liftsql_checksum FROM $cells AS cell;

-- view no_cells(seen)
-- No row, with the columns that stored cells have.
SELECT *, CAST(0 AS BIGINT) AS n_baskets FROM $seen AS cell WHERE false;

-- table unmatched(cells, others)
-- A row is a cell that the others lack, or have with other lines.
SELECT *
FROM $cells AS cell
WHERE NOT EXISTS (
    SELECT 1 FROM $others AS other WHERE other.cell_id = cell.cell_id AND other.liftsql_checksum = cell.liftsql_checksum
);

-- view cell_tally(seen, stale)
-- One row: how many cells are gone, and how many share an id.
SELECT
    (SELECT count(*) FROM $stale AS cell WHERE cell_id NOT IN (SELECT cell_id FROM $seen AS kept)) AS n_removed,
    (SELECT count(*) - count(DISTINCT cell_id) FROM $seen AS cell) AS n_alike;

-- view first_day(cells, day)
-- One row: the earliest day of these cells, counted from 1970.
SELECT CAST(floor(epoch_us(min($day)) / 864e8) AS INTEGER) AS day FROM $cells AS cell;

-- view missing(stale, seen, day, start)
-- At most one row: a stored cell from before a day, which the source no longer has.
SELECT cell_id FROM $stale AS cell WHERE $day < $start AND cell_id NOT IN (SELECT cell_id FROM $seen AS kept) LIMIT 1;

-- table fresh_items(lines, item_id): Counting items
-- A row is an item of the cells that are counted, with its id.
SELECT $item_id AS item_id, item, n_lines
FROM (SELECT item, count(*) AS n_lines FROM $lines AS line WHERE item IS NOT NULL GROUP BY item) AS seen;

-- view old_items(items, item)
-- A row is a stored item, to be compared as the source's are.
SELECT item_id, $item AS item, label FROM $items AS known;

-- view no_items(items)
-- No row, with the columns that stored items have.
SELECT item_id, item, CAST(NULL AS VARCHAR) AS label FROM $items AS seen WHERE false;

-- table coded_lines(lines, items): Reading the lines
-- A row is a line with the id of its item, which is NULL for an empty basket.
SELECT line.cell_id, line.basket, known.item_id FROM $lines AS line LEFT JOIN $items AS known ON known.item = line.item;

-- table placed_baskets(lines): Counting baskets
-- A row is a basket with its cell, and whether it has lines in another.
SELECT basket, min(cell_id) AS cell_id, min(cell_id) <> max(cell_id) AS is_split FROM $lines AS line GROUP BY basket;

-- view split_baskets(baskets)
-- At most one row: a basket that lies in several of the counted cells.
SELECT CAST(basket AS VARCHAR) AS basket FROM $baskets AS placed WHERE is_split LIMIT 1;

-- view baskets_elsewhere(lines, baskets)
-- At most one row: a counted basket that also has one of these lines.
SELECT CAST(line.basket AS VARCHAR) AS basket
FROM $lines AS line
WHERE line.basket IN (SELECT basket FROM $baskets AS placed)
LIMIT 1;

-- table new_cells(old, stale, fresh, baskets, roles)
-- A row is a cell as it is to be stored.
SELECT cell_id, $roles, n_baskets, liftsql_checksum
FROM $old AS cell
WHERE cell_id NOT IN (SELECT cell_id FROM $stale AS gone)
UNION ALL
SELECT cell.cell_id, $roles, size.n_baskets, liftsql_checksum
FROM $fresh AS cell
JOIN (SELECT cell_id, CAST(count(*) AS BIGINT) AS n_baskets FROM $baskets AS placed GROUP BY cell_id) AS size
    ON size.cell_id = cell.cell_id;

-- view all_baskets(cells)
-- One row: the whole source as one segment.
SELECT 0 AS segment_id, CAST(sum(n_baskets) AS BIGINT) AS n_baskets FROM $cells AS cell;
