-- At most one row: a key that goes with several values, two of those values, and the number of such keys.
SELECT
    CAST($key AS VARCHAR) AS example,
    min($value) AS first_seen,
    max($value) AS last_seen,
    count(*) OVER () AS n_keys
FROM $rows
WHERE $key IS NOT NULL
GROUP BY $key
HAVING min($value) <> max($value)
ORDER BY count(*) DESC, 1 ASC NULLS LAST
LIMIT 1
