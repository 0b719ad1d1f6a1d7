-- A row is a frequent itemset with its items in order.
SELECT itemset.key, itemset.ids, itemset.n, array_length(itemset.ids) AS length, named.items
FROM $counted AS itemset
JOIN (
    SELECT member.key, list(known.item ORDER BY known.item) AS items
    FROM (SELECT key, unnest(ids) AS id FROM $counted AS whole) AS member
    JOIN $items AS known ON known.id = member.id
    GROUP BY member.key
) AS named ON named.key = itemset.key
