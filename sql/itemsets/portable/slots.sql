-- A row is a tail with its own bit in one of its root's 64-bit words. Odd words hold the wanted baskets.
--
-- A rare root has few baskets, so its words are few and well filled however sparse the data is. A common
-- root's baskets are numbered in many lanes, so that no machine of a cluster has to see them all.
SELECT
    root, tail,
    (CAST(lane AS BIGINT) * 1073741824 + place // 64) * 2 + CASE WHEN is_wanted THEN 1 ELSE 0 END AS word,
    CAST(1 AS BIGINT) << CAST(place % 64 AS INTEGER) AS flag
FROM (
    SELECT *, row_number() OVER (PARTITION BY root, lane, is_wanted ORDER BY array_length(tail), spread) - 1 AS place
    FROM (
        SELECT line.*, (line.spread & 2147483647) % family.n_lanes AS lane
        FROM $tails AS line
        JOIN (
            SELECT root, 1 + CAST(sum(n) AS BIGINT) // 500000 AS n_lanes
            FROM $siblings AS sibling
            GROUP BY root
            HAVING count(*) > 1
        ) AS family ON family.root = line.root
        WHERE array_length(line.tail) > 1
    ) AS placed
) AS numbered
