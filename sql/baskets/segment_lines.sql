-- A row is a line with the number of its segment. From here on, a basket or an item of one segment has
-- nothing to do with its namesake in another.
SELECT line.*, coalesce(named.segment_id, unnamed.segment_id) AS segment_id
FROM $lines AS line
LEFT JOIN $segment_names AS named ON named.segment = line.segment
CROSS JOIN (SELECT max(segment_id) AS segment_id FROM $segment_names AS s WHERE segment IS NULL) AS unnamed
