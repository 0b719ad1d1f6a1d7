-- A row is a pair that may be frequent, with its number of baskets and of wanted baskets.
SELECT root, id, count(*) AS n, $count_wanted AS n_wanted
FROM (SELECT root, is_wanted, unnest(tail) AS id FROM $tails AS line) AS meeting
GROUP BY root, id
HAVING count(*) >= $lowest_count
