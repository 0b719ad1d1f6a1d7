-- A row is a segment with the count from which a first search for pairs starts.
SELECT
    segment_id, n_baskets, lowest,
    greatest(lowest, CAST(floor(least(n_baskets / 2e2, $most)) AS BIGINT)) AS min_count,
    0 AS least_excess,
    false AS is_safe
FROM $lowest_floors AS segment
