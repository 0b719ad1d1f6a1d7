-- A row is a value of the --by column, as text, that has a basket.
SELECT DISTINCT $segment_text AS value
FROM (SELECT DISTINCT segment FROM $lines AS line WHERE basket IS NOT NULL AND (item IS NOT NULL OR is_empty_basket)) AS seen
