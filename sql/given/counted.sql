-- A row is a set with its number of baskets, which may be 0.
SELECT wanted.key, wanted.ids, coalesce(found.n, 0) AS n
FROM $itemsets AS wanted
LEFT JOIN (SELECT key, CAST(sum(n) AS BIGINT) AS n FROM $set_cells AS held GROUP BY key) AS found ON found.key = wanted.key
