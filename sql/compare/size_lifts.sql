-- A row is a side with the lift that the spread of its basket sizes alone gives to any pair of items.
SELECT segment_id, CAST(sum(n) AS DOUBLE) * sum(n * size * (size - 1)) / pow(greatest(sum(n * size), 1), 2) AS size_lift
FROM $basket_sizes AS sized
GROUP BY segment_id
ORDER BY segment_id ASC
