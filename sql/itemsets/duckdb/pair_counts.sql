-- A row is a likely pair with its number of baskets.
SELECT root, id, count(*) AS n
FROM (SELECT root, unnest(tail) AS id FROM $likely_tails)
GROUP BY root, id
HAVING n >= $lowest_count
