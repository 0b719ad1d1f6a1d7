-- A row is a result with the value of its segment.
SELECT result.*, named.segment
FROM $rows AS result
JOIN $segment_names AS named ON named.segment_id = result.segment_id
