-- A row is a tail with its own bit in one of its root's 64-bit words. Odd words hold the wanted baskets.
--
-- A rare root has few baskets, so its words are few and well filled however sparse the data is.
SELECT
    root, tail,
    (CAST(lane AS BIGINT) * 1073741824 + place // 64) * 2 + CASE WHEN is_wanted THEN 1 ELSE 0 END AS word,
    CAST(1 AS BIGINT) << CAST(place % 64 AS INTEGER) AS flag
FROM (
    SELECT *, row_number() OVER (PARTITION BY root, lane, is_wanted ORDER BY array_length(tail) ASC, spread ASC) - 1 AS place
    FROM $lanes AS line
) AS numbered
