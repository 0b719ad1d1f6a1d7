-- A row is a frequent pair, counted without bitmaps because nothing longer is wanted.
SELECT xor(first.code, second.code) AS key, [pair.root, pair.id] AS ids, pair.n
FROM (
    SELECT root, id, count(*) AS n
    FROM (SELECT root, unnest(tail) AS id FROM $likely_tails)
    GROUP BY root, id
    HAVING n >= $lowest_count
) AS pair
JOIN $items AS first ON first.id = pair.root
JOIN $items AS second ON second.id = pair.id
WHERE pair.n >= first.min_count
