-- A row is a partner in a basket, where each root's baskets are the numbered slots of one family of bitmaps.
--
-- A rare root has few baskets, so its bitmaps stay short and well filled however sparse the data is. A basket
-- with just one partner holds nothing longer than a pair, and needs no slot.
SELECT root, unnest(tail) AS id, CASE WHEN n_slots > 0 THEN place::INTEGER END AS slot, n_slots
FROM (
    SELECT root, (len(tails) * (width = 2)::INTEGER)::INTEGER AS n_slots, unnest(tails) AS tail, generate_subscripts(tails, 1) AS place
    FROM (
        SELECT root, least(len(tail), 2)::TINYINT AS width, list(tail) FILTER (len(tail) > 0) AS tails
        FROM $likely_tails
        GROUP BY root, width
    )
)
