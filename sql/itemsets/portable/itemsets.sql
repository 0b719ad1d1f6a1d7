-- A row is a frequent itemset with its items in order.
SELECT member.key, member.ids, member.n, array_length(member.ids) AS length, list(known.item ORDER BY known.item ASC) AS items
FROM (SELECT key, ids, n, unnest(ids) AS id FROM $counted AS itemset) AS member
JOIN $items AS known ON known.id = member.id
GROUP BY member.key, member.ids, member.n
