-- What follows a kernel: check the counted itemsets, and show them.

-- shared frequent_items(counted, coded)
-- A row is a frequent item with its number of baskets.
SELECT known.id, known.item, known.code, known.segment_id, known.n_baskets, single.n
FROM $coded.items AS known
JOIN $counted AS single ON single.key = known.code;

-- table census(counted)
-- One row: how many itemsets were counted, how long they are, and whether their keys all differ.
--
-- Every subset of a counted itemset is counted too. So once the keys differ, a lookup by key is exact.
SELECT
    count(*) AS n_itemsets,
    count(DISTINCT key) AS n_keys,
    coalesce(max(array_length(ids)), 0) AS longest,
    CAST(coalesce(sum(array_length(ids)), 0) AS BIGINT) AS n_members
FROM $counted AS itemset;

-- table around(counts, longest, items)
-- A row is a counted itemset, unless it is of the longest and holds none of these items.
SELECT key, ids, n FROM $counts.counted AS itemset WHERE array_length(ids) < $longest
UNION ALL
SELECT key, ids, n
FROM $counts.counted AS itemset
WHERE key IN (
    SELECT key
    FROM (SELECT key, unnest(ids) AS id FROM $counts.counted AS other WHERE array_length(ids) = $longest) AS member
    WHERE id IN (SELECT id FROM $items AS known)
);

-- view itemset_rows(counts, longest)
-- A row is an itemset as users see it.
SELECT
    known.segment_id, itemset.items, itemset.length, itemset.n,
    CAST(itemset.n AS DOUBLE) / known.n_baskets AS support
FROM $counts.itemsets AS itemset
JOIN $counts.coded.items AS known ON known.id = itemset.ids[1]
WHERE itemset.length <= $longest;
