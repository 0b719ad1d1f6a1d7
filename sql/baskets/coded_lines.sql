-- A row is a line of an item that may be frequent, by id.
SELECT $basket_key, id FROM $usable_lines AS line JOIN $items AS known USING ($item_key)
