-- A row is a line of an item that is in a known pair.
SELECT * FROM $marked_lines WHERE id IN (SELECT unnest([root, id]) FROM $known_pairs WHERE $has_few_pairs)
