-- A row is a known pair with a bit for each slot that holds both of its items.
SELECT pair.root, pair.id, one.bitmap & other.bitmap AS bitmap, 0 AS n_alone
FROM $known_pairs AS pair
JOIN $item_bitmaps AS one ON one.id = pair.root
JOIN $item_bitmaps AS other ON other.id = pair.id
