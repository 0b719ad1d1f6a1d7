-- The lines that are left out: those that make no basket, returned items, and baskets that are too large.

-- view counted_lines(lines)
-- A row is a line that makes its basket count: one with an item, or the one that stands for an empty basket.
SELECT * FROM $lines AS line WHERE basket IS NOT NULL AND (item IS NOT NULL OR is_empty_basket);

-- table returns(rows, and_segment): Netting returns
-- A row is an item in a basket whose net quantity there is not positive, with the number of its lines.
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
HAVING coalesce(sum(quantity) - 1e-12 * sum(abs(quantity)), 0) <= 0;

-- view lines_without_returns(rows, returns, and_same_segment)
-- A row is a line whose item stays in its basket once returns are netted.
SELECT line.*
FROM $rows AS line
WHERE NOT EXISTS (
    SELECT 1
    FROM $returns AS other
    WHERE other.basket = line.basket AND other.item = line.item $and_same_segment
);

-- table large_baskets(rows, and_segment, most): Sizing baskets
-- A row is a basket with more different items than are allowed.
SELECT basket$and_segment
FROM $rows
WHERE basket IS NOT NULL
GROUP BY basket$and_segment
HAVING count(DISTINCT item) > $most;

-- view lines_without_large_baskets(rows, large_baskets, and_same_segment)
-- A row is a line of a basket that is not too large.
SELECT line.*
FROM $rows AS line
WHERE NOT EXISTS (SELECT 1 FROM $large_baskets AS other WHERE other.basket = line.basket $and_same_segment);
