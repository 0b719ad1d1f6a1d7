-- A row is a tail that could hold two siblings, in one of its root's lanes.
--
-- A common root has many lanes, so that no machine of a cluster has to number all of its baskets.
SELECT line.*, (line.spread & 2147483647) % family.n_lanes AS lane
FROM $tails AS line
JOIN (
    SELECT root, 1 + CAST(sum(n) AS BIGINT) // 500000 AS n_lanes
    FROM $siblings AS sibling
    GROUP BY root
    HAVING count(*) > 1
) AS family ON family.root = line.root
WHERE array_length(line.tail) > 1
