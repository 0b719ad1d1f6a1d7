-- A key, and the value that most of its rows have; a tie goes to the value that sorts first.
SELECT $key, $value
FROM (
    SELECT $key, $value, row_number() OVER (PARTITION BY $key ORDER BY count(*) DESC, $value) AS place
    FROM $rows
    WHERE $key IS NOT NULL AND $value IS NOT NULL
    GROUP BY $key, $value
) AS ranked
WHERE place = 1
