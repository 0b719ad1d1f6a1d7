-- Closed and maximal itemsets. Give each counted itemset the items that it implies, then drop those that a larger one
-- absorbs: by key where the larger one was listed, and by comparing items where it was only implied.

-- table implied(counted, coded, least)
-- A row is an itemset whose last item is in all of its parent's baskets, where that parent has several such items.
SELECT child.key, parent.ids AS parent_ids, known.id, known.code
FROM (SELECT key, n, ids[array_length(ids)] AS id FROM $counted AS itemset WHERE array_length(ids) > 1) AS child
JOIN $coded.items AS known ON known.id = child.id
JOIN $counted AS parent ON parent.key = xor(child.key, known.code) AND parent.n = child.n
QUALIFY count(*) OVER (PARTITION BY parent.key) >= $least;

-- view inherited(counted, implied)
-- A row is an itemset with the items that it, or a beginning of it, implies.
SELECT beginning.key, list(item.id) AS ids, bit_xor(item.code) AS code
FROM (
    SELECT key, ids[1:place] AS ids
    FROM (
        SELECT key, ids, unnest(generate_series(1, array_length(ids))) AS place
        FROM $counted AS itemset
        WHERE ids[1] IN (SELECT parent_ids[1] FROM $implied AS item)
            AND NOT EXISTS (SELECT 1 FROM $implied AS stopped WHERE stopped.key = itemset.key)
    ) AS cut
) AS beginning
JOIN $implied AS item ON item.parent_ids = beginning.ids
GROUP BY beginning.key;

-- table whole_itemsets(counted, implied, inherited): Picking itemsets
-- A row is an itemset with all the items that the search found it to imply. Its rarest item is still first.
SELECT
    CASE WHEN more.key IS NULL THEN itemset.key ELSE xor(itemset.key, more.code) END AS key,
    CASE WHEN more.key IS NULL THEN itemset.ids ELSE list_concat(itemset.ids, more.ids) END AS ids,
    itemset.n,
    more.key IS NOT NULL AS stands_for_many
FROM $counted AS itemset
LEFT JOIN $inherited AS more ON more.key = itemset.key
WHERE NOT EXISTS (SELECT 1 FROM $implied AS stopped WHERE stopped.key = itemset.key);

-- view absorbed(whole, coded)
-- A row is a set that one more item turns into a listed itemset, with the largest count of one.
SELECT xor(member.key, known.code) AS key, max(member.n) AS n
FROM (SELECT key, n, unnest(ids) AS id FROM $whole AS itemset WHERE NOT stands_for_many) AS member
JOIN $coded.items AS known ON known.id = member.id
GROUP BY 1;

-- table unabsorbed(whole, absorbed, same_count)
-- A row is an itemset with no listed superset, or for closed itemsets with none that is as frequent.
SELECT key, ids, n
FROM $whole AS itemset
WHERE NOT EXISTS (SELECT 1 FROM $absorbed AS superset WHERE superset.key = itemset.key $same_count);

-- view contained(unabsorbed, whole, same_count)
-- A row is an itemset that lies within one which stands for many. A bit for each item rules out most of those at once.
SELECT itemset.key
FROM (
    SELECT key, ids, n, bit_or(CAST(1 AS BIGINT) << CAST(id % 63 AS INTEGER)) AS bits
    FROM (
        SELECT *, unnest(ids) AS id
        FROM $unabsorbed AS kept
        WHERE ids[1] IN (SELECT id FROM (SELECT unnest(ids) AS id FROM $whole AS many WHERE stands_for_many) AS member)
    ) AS member
    GROUP BY key, ids, n
) AS itemset
JOIN (
    SELECT ids, n, bits, unnest(ids) AS id
    FROM (
        SELECT ids, n, bit_or(CAST(1 AS BIGINT) << CAST(id % 63 AS INTEGER)) AS bits
        FROM (SELECT *, unnest(ids) AS id FROM $whole AS many WHERE stands_for_many) AS member
        GROUP BY key, ids, n
    ) AS many
) AS superset ON superset.id = itemset.ids[1] $same_count
WHERE CASE
    WHEN (superset.bits & itemset.bits) <> itemset.bits OR array_length(superset.ids) <= array_length(itemset.ids) THEN false
    ELSE array_length(list_filter(itemset.ids, lambda one: list_contains(superset.ids, one))) = array_length(itemset.ids)
END;

-- view except_for(rows, unwanted)
-- A row whose key is not among some others.
SELECT * FROM $rows AS kept WHERE NOT EXISTS (SELECT 1 FROM $unwanted AS other WHERE other.key = kept.key);
