-- A line of a file that has a basket to a line, as a list of its cells.
SELECT list_transform(cells, lambda cell: $item) AS items
FROM (SELECT $cells AS cells FROM $scan WHERE trim(line, $separators) <> '')
WHERE $kept
