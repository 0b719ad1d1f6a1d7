-- An item in a basket, with the number of lines that put it there. An empty basket has a NULL.
SELECT basket, item, count(item) AS n_lines
FROM $rows
GROUP BY basket, item
