-- At most one row: the name of a column, and a cell in it that the layout can't read.
SELECT unreadable
FROM (SELECT CASE $tests END AS unreadable FROM $rows) AS tested
WHERE unreadable IS NOT NULL
LIMIT 1
