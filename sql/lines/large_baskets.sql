-- A basket with more different items than are allowed.
SELECT basket$and_segment
FROM $rows
WHERE basket IS NOT NULL
GROUP BY basket$and_segment
HAVING count(DISTINCT item) > $most
