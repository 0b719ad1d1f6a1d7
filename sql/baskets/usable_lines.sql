-- A row is a line that names both a basket and an item. Lines may repeat.
SELECT * FROM $lines AS line WHERE basket IS NOT NULL AND item IS NOT NULL
