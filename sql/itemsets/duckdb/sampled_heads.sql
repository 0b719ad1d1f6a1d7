-- A row is one of about 300 itemsets of a level, weighted to stand for them all.
--
-- An itemset with many siblings to join has far more descendants, so it is more likely to be drawn.
SELECT * EXCLUDE (size, chance) REPLACE (weight / chance AS weight)
FROM (
    SELECT *, least(1, 300 * size / sum(size) OVER ()) AS chance
    FROM (SELECT *, weight * pow(row_number() OVER (PARTITION BY parent ORDER BY id ASC) - 1, 3) AS size FROM $level)
    WHERE size > 0
    QUALIFY sum(weight) OVER () < 100e0 * $itemset_limit
)
WHERE hash(ids::VARCHAR) < chance * pow(2e0, 64)
