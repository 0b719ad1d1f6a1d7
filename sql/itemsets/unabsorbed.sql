-- A row is an itemset of the kind asked for: closed if no superset is as frequent, maximal if none is frequent.
SELECT itemset.*
FROM $itemsets AS itemset
LEFT JOIN (SELECT * FROM $absorbed AS a WHERE $kind <> 'all') AS superset ON superset.key = itemset.key
WHERE superset.n IS NULL OR ($kind = 'closed' AND superset.n < itemset.n)
