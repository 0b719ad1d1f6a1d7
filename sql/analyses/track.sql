-- Compare a source's cells with the stored ones, and work out what the tracked tables are to hold.

-- view old_cells(cells, columns)
-- A row is a stored cell, with its columns under the names that the lines have.
SELECT cell_id, $columns, n_baskets, liftsql_checksum FROM $cells AS cell;

-- table unmatched(cells, others)
-- A row is a cell that the others lack, or have with other lines.
SELECT *
FROM $cells AS cell
WHERE NOT EXISTS (
    SELECT 1 FROM $others AS other WHERE other.cell_id = cell.cell_id AND other.liftsql_checksum = cell.liftsql_checksum
);

-- view cell_tally(seen, fresh, stale)
-- One row: how many cells are counted, how many are gone, and how many share an id.
SELECT
    (SELECT count(*) FROM $fresh AS cell) AS n_cells_counted,
    (SELECT count(*) FROM $stale AS cell WHERE cell_id NOT IN (SELECT cell_id FROM $seen AS kept)) AS n_cells_removed,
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

-- view stored_cells(cells, headings)
-- A row is a cell, with its columns under the source's names.
SELECT cell_id, $headings, n_baskets, liftsql_checksum FROM $cells AS cell ORDER BY cell_id ASC;

-- view all_baskets(cells)
-- One row: the whole source as one segment.
SELECT 0 AS segment_id, CAST(sum(n_baskets) AS BIGINT) AS n_baskets FROM $cells AS cell;

-- view suspects(items, totals, bound)
-- A row is an item that may have more baskets than the bound. No itemset with any other item can pass it.
SELECT seen.item_id
FROM $items AS seen
LEFT JOIN $totals AS total ON total.itemset_id = seen.item_id
WHERE seen.n_lines + coalesce(total.n, 0) > $bound;

-- view taken_back(counts, stale)
-- A row is a stored count of a cell that has changed or gone, as a negative number.
SELECT cell_id, itemset_id, -n AS n FROM $counts AS counted WHERE cell_id IN (SELECT cell_id FROM $stale AS gone);

-- table new_totals(old, items, differences)
-- A row is a counted itemset with its number of baskets in all cells. An item that no basket holds goes.
SELECT known.itemset_id, known.length, known.parent_id, known.item_id, known.n + coalesce(change.n, 0) AS n
FROM (
    SELECT itemset_id, length, parent_id, item_id, n FROM $old AS total
    UNION ALL
    SELECT item_id AS itemset_id, CAST(1 AS INTEGER) AS length, CAST(0 AS BIGINT) AS parent_id, item_id, CAST(0 AS BIGINT) AS n
    FROM $items AS seen
    WHERE NOT EXISTS (SELECT 1 FROM $old AS total WHERE total.itemset_id = seen.item_id)
) AS known
LEFT JOIN (SELECT itemset_id, CAST(sum(n) AS BIGINT) AS n FROM $differences AS counted GROUP BY itemset_id) AS change
    ON change.itemset_id = known.itemset_id
WHERE known.length > 1 OR known.n + coalesce(change.n, 0) > 0;

-- view item_totals(items, counts)
-- A row is an item as an itemset, with its number of baskets in all cells.
SELECT item_id AS itemset_id, CAST(1 AS INTEGER) AS length, CAST(0 AS BIGINT) AS parent_id, item_id, CAST(sum(n) AS BIGINT) AS n
FROM $counts AS counted
JOIN $items AS seen ON seen.item_id = counted.itemset_id
GROUP BY item_id;

-- table absent(itemsets, others)
-- A row is an itemset that the others lack.
SELECT *
FROM $itemsets AS itemset
WHERE NOT EXISTS (SELECT 1 FROM $others AS other WHERE other.itemset_id = itemset.itemset_id);

-- table needed(tree, entering, longest)
-- A row is an itemset that is new to the tree, or one that may lie on the way to such a one.
SELECT * FROM $tree AS itemset WHERE length < $longest OR itemset_id IN (SELECT itemset_id FROM $entering AS wanted);

-- view counts_of(counts, itemsets)
-- A row is a count of one of these itemsets.
SELECT * FROM $counts AS counted WHERE itemset_id IN (SELECT itemset_id FROM $itemsets AS wanted);

-- view census(totals, min_count)
-- One row: how many itemsets are frequent, and how many share an id.
SELECT count(*) FILTER (WHERE n >= $min_count) AS n_itemsets, count(*) - count(DISTINCT itemset_id) AS n_alike
FROM $totals AS total;

-- view old_items(items, item)
-- A row is a stored item, to be compared as the source's are.
SELECT item_id, $item AS item, label FROM $items AS known;

-- view no_items(items)
-- No row, with the columns that stored items have.
SELECT item_id, item, CAST(NULL AS VARCHAR) AS label FROM $items AS seen WHERE false;

-- view relabelled(old, labels)
-- At most one row: a stored item that now has another label.
SELECT known.item_id
FROM $old AS known
JOIN $labels AS named ON named.item = known.item
WHERE CAST(named.label AS VARCHAR) IS DISTINCT FROM CAST(known.label AS VARCHAR)
LIMIT 1;

-- table new_items(old, fresh, totals, labels, keeps_labels)
-- A row is an item that some basket holds, as it is now spelled and labelled.
SELECT
    known.item_id, known.item,
    coalesce(CAST(named.label AS VARCHAR), CASE WHEN $keeps_labels THEN CAST(known.label AS VARCHAR) END) AS label
FROM (
    SELECT coalesce(seen.item_id, before.item_id) AS item_id, coalesce(seen.item, before.item) AS item, before.label
    FROM $old AS before
    FULL JOIN $fresh AS seen ON seen.item_id = before.item_id
) AS known
LEFT JOIN $labels AS named ON named.item = known.item
WHERE known.item_id IN (SELECT itemset_id FROM $totals AS total WHERE length = 1);

-- view run(cells, run)
-- One row: what this run did, and what the next one and a reader need to know.
SELECT
    CAST($run.run_id AS BIGINT) AS run_id,
    current_timestamp AS created_at,
    CAST($run.version AS VARCHAR) AS version,
    CAST($run.table_format AS INTEGER) AS table_format,
    CAST($run.action AS VARCHAR) AS action,
    CAST($run.parameters AS VARCHAR) AS parameters,
    CAST($run.since AS DATE) AS since,
    $run.searched AS searched,
    CAST($run.n_cells AS BIGINT) AS n_cells,
    CAST($run.n_cells_counted AS BIGINT) AS n_cells_counted,
    CAST($run.n_cells_removed AS BIGINT) AS n_cells_removed,
    CAST($run.n_baskets AS BIGINT) AS n_baskets,
    CAST($run.n_itemsets AS BIGINT) AS n_itemsets,
    CAST($run.min_count AS BIGINT) AS min_count,
    CAST($run.most_uncounted AS BIGINT) AS most_uncounted,
    CAST($run.max_length AS INTEGER) AS max_length,
    CAST($run.date_column AS VARCHAR) AS date_column,
    CAST($run.unfit_cuts AS VARCHAR) AS unfit_cuts,
    $run.has_labels AS has_labels,
    bit_xor(liftsql_checksum) AS liftsql_checksum
FROM $cells AS cell;
