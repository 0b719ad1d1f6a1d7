-- A row is an item with its number of lines in the baskets that a result can come from.
SELECT * FROM $item_rows AS seen WHERE NOT $is_constrained
UNION ALL
SELECT * FROM $wanted_item_rows AS seen
