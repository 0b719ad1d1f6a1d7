-- A row is an item of either side. Both sides make one test of a rule, so they count as one segment.
SELECT DISTINCT 0 AS segment_id, item FROM $item_rows AS seen
