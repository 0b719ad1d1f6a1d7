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

-- table absorbed(whole, coded)
-- A row is a set that one more item turns into a listed itemset, with the largest count of any, and of one that stands for many.
SELECT xor(member.key, known.code) AS key, max(member.n) AS n, max(CASE WHEN stands_for_many THEN member.n END) AS n_many
FROM (SELECT key, n, stands_for_many, unnest(ids) AS id FROM $whole AS itemset) AS member
JOIN $coded.items AS known ON known.id = member.id
GROUP BY 1;

-- table unabsorbed(whole, absorbed, is_closed)
-- A row is an itemset that no listed superset absorbs, or one that stands for many and that no other such absorbs.
SELECT itemset.*, superset.n IS NULL OR ($is_closed AND superset.n < itemset.n) AS is_candidate
FROM $whole AS itemset
LEFT JOIN $absorbed AS superset ON superset.key = itemset.key
WHERE CASE WHEN itemset.stands_for_many THEN superset.n_many IS NULL OR ($is_closed AND superset.n_many < itemset.n)
    ELSE superset.n IS NULL OR ($is_closed AND superset.n < itemset.n) END;

-- table signatures(unabsorbed, is_closed)
-- A row is an itemset with a bit for each of its items, which several items share. Only itemsets of one `kin` can absorb each other.
SELECT
    key, is_candidate, stands_for_many, CASE WHEN $is_closed THEN n ELSE 0 END AS kin, max(id) AS root,
    bit_or(CAST(1 AS BIGINT) << CAST(id % 63 AS INTEGER)) AS bits,
    bit_or(CAST(1 AS BIGINT) << CAST(id % 61 AS INTEGER)) AS other_bits
FROM (
    SELECT key, is_candidate, stands_for_many, n, unnest(ids) AS id
    FROM $unabsorbed AS itemset
    WHERE ids[1] IN (SELECT id FROM (SELECT unnest(ids) AS id FROM $unabsorbed AS many WHERE stands_for_many) AS member)
) AS member
GROUP BY key, is_candidate, stands_for_many, n;

-- view contained(unabsorbed, signatures)
-- A row is an itemset that lies within one which stands for many. The bits rule out nearly all the others.
SELECT likely.key
FROM (
    SELECT inside.key, outside.key AS other
    FROM (SELECT * FROM $signatures AS signed WHERE is_candidate) AS inside
    JOIN (
        SELECT signed.key, signed.kin, signed.bits, signed.other_bits, unnest(many.ids) AS id
        FROM $signatures AS signed
        JOIN $unabsorbed AS many ON many.key = signed.key
        WHERE signed.stands_for_many
    ) AS outside ON outside.id = inside.root AND outside.kin = inside.kin
    WHERE (outside.bits & inside.bits) = inside.bits AND (outside.other_bits & inside.other_bits) = inside.other_bits
        AND outside.key <> inside.key
) AS likely
JOIN $unabsorbed AS itemset ON itemset.key = likely.key
JOIN $unabsorbed AS superset ON superset.key = likely.other
WHERE array_length(list_filter(itemset.ids, lambda one: list_contains(superset.ids, one))) = array_length(itemset.ids);

-- view except_for(rows, unwanted)
-- A row whose key is not among some others.
SELECT * FROM $rows AS kept WHERE NOT EXISTS (SELECT 1 FROM $unwanted AS other WHERE other.key = kept.key);
