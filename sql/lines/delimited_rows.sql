-- A row of a text file or a sheet, under the names in its header, unless it is a total or a header itself.
SELECT $columns
FROM $scan
WHERE NOT ($unwanted)
