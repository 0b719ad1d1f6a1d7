-- A row is a frequent itemset with its items in order.
SELECT key, ids, n, len(ids)::INTEGER AS length, list_sort(list_select(item_of, ids), 'ASC') AS items
FROM $counted, (SELECT list(item ORDER BY id ASC) AS item_of FROM $items)
