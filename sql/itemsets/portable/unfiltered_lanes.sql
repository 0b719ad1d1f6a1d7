-- A row is any tail in one of its root's lanes. Ids start with the commonest item, which needs the most lanes.
SELECT *, (spread & 2147483647) % (1 + 256 // root) AS lane FROM $tails AS line
