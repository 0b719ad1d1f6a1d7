-- A row is a line whose keys can be grouped by.
SELECT * REPLACE ($keys) FROM $rows
