-- A row is a basket with one of the heat map's items.
SELECT DISTINCT $basket_key, item FROM $usable_lines AS line WHERE item IN ($mapped)
