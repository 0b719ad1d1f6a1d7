-- A row is a rule in one of the segments that have baskets.
SELECT segment.segment_id, rule.*
FROM $rows AS rule
CROSS JOIN $segments AS segment
WHERE segment.n_baskets > 0
