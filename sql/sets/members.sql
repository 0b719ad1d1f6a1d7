-- A row is an item of a set that is to be looked up in the baskets. The anchor is the set's rarest item.
SELECT key, length, ids[1] AS anchor, unnest(ids) AS id
FROM $itemsets AS itemset
WHERE key IN ($keys)
