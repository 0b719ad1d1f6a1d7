-- A row is one value of the --by column, NULL included, with its number.
SELECT segment, CAST(row_number() OVER (ORDER BY segment ASC NULLS LAST) AS INTEGER) AS segment_id
FROM (SELECT DISTINCT segment FROM $lines AS line) AS seen
