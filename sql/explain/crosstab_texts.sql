-- A row is a cell of a table of counts, as it was typed.
SELECT row_place, row_label, unnest($places) AS column_place, unnest($labels) AS column_label, unnest(cells) AS cell
FROM $crosstab_rows AS given
