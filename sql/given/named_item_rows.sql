-- A row is an item of the given rules with its number of lines, which may be 0.
SELECT named.segment_id, named.item, coalesce(seen.n_rows, 0) AS n_rows
FROM (SELECT DISTINCT segment_id, item FROM $named_items AS member) AS named
LEFT JOIN $item_rows AS seen ON seen.segment_id = named.segment_id AND seen.item = named.item
