-- A row is a partner in a basket, where each root's baskets are the numbered slots of one family of bitmaps.
--
-- A rare root has few baskets, so its bitmaps stay short and well filled however sparse the data is.
SELECT root, unnest(tail) AS id, slot, n_slots
FROM (
    SELECT root, unnest(tails) AS tail, generate_subscripts(tails, 1)::INTEGER AS slot, len(tails)::INTEGER AS n_slots
    FROM (SELECT root, list(tail) AS tails FROM $likely_tails GROUP BY root)
)
