-- A line whose item stays in its basket once returns are netted.
SELECT line.*
FROM $rows AS line
WHERE NOT EXISTS (
    SELECT 1
    FROM $returns AS other
    WHERE other.basket = line.basket AND other.item = line.item $and_same_segment
)
