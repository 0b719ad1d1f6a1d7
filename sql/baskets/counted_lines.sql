-- A row is a line that makes its basket count: one with an item, or the one that stands for an empty basket.
SELECT * FROM $lines AS line WHERE basket IS NOT NULL AND (item IS NOT NULL OR is_empty_basket)
