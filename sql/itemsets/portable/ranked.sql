-- A row is an itemset with the number that it stands for, and a guess at how much follows from them.
--
-- An itemset with many siblings to join has far more descendants.
SELECT key, weight, weight * pow(CAST(row_number() OVER (PARTITION BY parent ORDER BY id ASC) - 1 AS DOUBLE), 3) AS promise
FROM $weighted AS itemset
