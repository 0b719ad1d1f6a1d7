-- A line of a basket that is not too large.
SELECT line.*
FROM $rows AS line
WHERE NOT EXISTS (SELECT 1 FROM $large_baskets AS other WHERE other.basket = line.basket $and_same_segment)
