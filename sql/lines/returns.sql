-- An item in a basket whose net quantity there is not positive, with the number of its lines.
SELECT basket, item$and_segment, count(*) AS n_lines
FROM $rows AS line
-- Few lines are returns, so finding them first spares grouping all the rest.
WHERE EXISTS (
    SELECT 1
    FROM $rows AS other
    WHERE coalesce(other.quantity, 0) <= 0 AND other.basket = line.basket AND other.item = line.item
)
GROUP BY basket, item$and_segment
-- Weights don't cancel exactly in floating point: 0.1 + 0.2 - 0.3 is above zero.
HAVING coalesce(sum(quantity) - 1e-12 * sum(abs(quantity)), 0) <= 0
