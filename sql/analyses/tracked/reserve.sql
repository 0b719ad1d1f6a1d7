-- Bring the totals up to date, and see which itemsets enter and leave the counted ones.

-- view suspects(items, totals, bound)
-- A row is an item that may have more baskets than the bound. No itemset with any other item can pass it.
SELECT seen.item_id
FROM $items AS seen
LEFT JOIN $totals AS total ON total.itemset_id = seen.item_id
WHERE seen.n_lines + coalesce(total.n, 0) > $bound;

-- view taken_back(counts)
-- A row is a stored count of a cell that has changed or gone, as a negative number.
SELECT cell_id, itemset_id, -n AS n FROM $counts AS counted;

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

-- view highest(itemsets)
-- One row: the most baskets that any of these itemsets has.
SELECT coalesce(max(n), 0) AS n FROM $itemsets AS itemset;

-- table needed(tree, entering, longest)
-- A row is an itemset that is new to the tree, or one that may lie on the way to such a one.
SELECT * FROM $tree AS itemset WHERE length < $longest OR itemset_id IN (SELECT itemset_id FROM $entering AS wanted);

-- view counts_of(counts, itemsets)
-- A row is a count of one of these itemsets.
SELECT cell_id, itemset_id, n FROM $counts AS counted WHERE itemset_id IN (SELECT itemset_id FROM $itemsets AS wanted);
