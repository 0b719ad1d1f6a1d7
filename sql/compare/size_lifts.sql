-- A row is a side with the lift that the spread of its basket sizes alone gives to any pair of items.
SELECT segment_id, count(*) * sum(size * (size - 1)) / sum(size) / sum(size) AS size_lift
FROM (
    SELECT segment_id, CAST(count(*) AS DOUBLE) AS size FROM $usable_lines AS line GROUP BY segment_id, basket
) AS basket
GROUP BY segment_id
ORDER BY segment_id ASC
