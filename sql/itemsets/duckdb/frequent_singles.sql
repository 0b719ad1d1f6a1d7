-- A row is a frequent item, as an itemset.
SELECT code AS key, [id] AS ids, n
FROM (SELECT id, count(*) AS n FROM (SELECT unnest(ids) AS id FROM $baskets) GROUP BY id)
JOIN $items USING (id)
WHERE n >= min_count
