-- A row is an itemset that has a frequent superset, with the largest count of one.
SELECT xor(member.key, known.code) AS key, max(member.n) AS n
FROM (SELECT key, n, unnest(ids) AS id FROM $counted AS itemset) AS member
JOIN $items AS known ON known.id = member.id
GROUP BY 1
