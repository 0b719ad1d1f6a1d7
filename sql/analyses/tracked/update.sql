-- The cells, the items and the log as they are stored.

-- view stored_cells(cells, headings)
-- A row is a cell, with its columns under the source's names.
SELECT cell_id, $headings, n_baskets, liftsql_checksum FROM $cells AS cell ORDER BY cell_id ASC;

-- view census(totals, min_count)
-- One row: how many itemsets are frequent, and how many share an id.
SELECT count(*) FILTER (WHERE n >= $min_count) AS n_itemsets, count(*) - count(DISTINCT itemset_id) AS n_alike
FROM $totals AS total;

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
    CAST($run.unfit_cuts AS VARCHAR) AS unfit_cuts,
    $run.has_labels AS has_labels,
    bit_xor(liftsql_checksum) AS liftsql_checksum
FROM $cells AS cell;
