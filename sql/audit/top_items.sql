-- One of the commonest items that meet a condition, with the number of all that do.
SELECT item, name, n_baskets, count(*) OVER () AS n_items
FROM $audit_items
WHERE $condition
ORDER BY n_baskets DESC, item ASC
LIMIT 3
