-- A row is one of the first results of its segment.
SELECT * FROM $rows AS result QUALIFY row_number() OVER (PARTITION BY segment_id ORDER BY $order) <= $top
