-- One row: the number of baskets of the commonest item that is allowed.
SELECT max(n) AS n
FROM (SELECT count(DISTINCT basket) AS n FROM $usable_lines AS line WHERE $allowed GROUP BY $item_key) AS counts
