-- A row is one of a few itemsets of a level, weighted to stand for them all. Keys are random, so they cast the lots.
--
-- Following only these down is Knuth's estimator of a tree's size. It lets a flood be refused before it is stored.
SELECT key, weight / chance AS weight
FROM (
    SELECT key, weight, least(1e0, $size * promise / total.promises) AS chance
    FROM $ranked AS itemset
    CROSS JOIN (SELECT sum(promise) AS promises FROM $ranked AS every) AS total
    WHERE promise > 0
) AS drawn
WHERE (key & 1099511627775) < chance * 1099511627776
