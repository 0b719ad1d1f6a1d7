-- An item in a basket, with the number of lines that put it there.
SELECT basket, item, count(*) AS n_lines
FROM $rows
WHERE basket IS NOT NULL AND item IS NOT NULL
GROUP BY basket, item
