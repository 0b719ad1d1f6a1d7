-- A row is an item with its number of lines, which is at least its number of baskets.
SELECT $segment_id AS segment_id, item, count(*) AS n_rows
FROM $usable_lines AS line
GROUP BY $item_key
