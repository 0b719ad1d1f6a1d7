-- A row is a frequent item, as an itemset. All of them are siblings under the root 0.
SELECT 0 AS root, CAST(0 AS BIGINT) AS parent, known.code AS key, [known.id] AS ids, known.id, single.n, known.min_count
FROM (
    SELECT id, count(*) AS n, $count_wanted AS n_wanted
    FROM (SELECT is_wanted, unnest(ids) AS id FROM $baskets AS basket) AS line
    GROUP BY id
) AS single
JOIN $items AS known ON known.id = single.id
WHERE single.n_wanted >= known.min_count
