-- A row is a row of a table of counts, with its place, its label and its cells as text.
SELECT row_number() OVER () AS row_place, $label AS row_label, [$cells] AS cells
FROM (SELECT * FROM $rows AS given LIMIT $most) AS few
