-- A row is a line of one of the two sides that are compared: 1 is before, and 2 is after.
SELECT basket, item, is_empty_basket, CASE WHEN $segment_text = $before THEN 1 ELSE 2 END AS segment
FROM $lines AS line
WHERE $segment_text IN ($before, $after)
