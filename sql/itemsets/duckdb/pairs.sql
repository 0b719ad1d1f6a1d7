-- A row is a frequent pair, counted without bitmaps because nothing longer is wanted.
SELECT xor(one.code, other.code) AS key, [pair.root, pair.id] AS ids, pair.n
FROM $pair_counts AS pair
JOIN $items AS one ON one.id = pair.root
JOIN $items AS other ON other.id = pair.id
WHERE pair.n >= one.min_count
