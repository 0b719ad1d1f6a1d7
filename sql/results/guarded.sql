-- A row is a row of another step, unless a condition fails, which raises an error.
SELECT * FROM $rows AS guarded WHERE (SELECT CASE WHEN $condition THEN true ELSE error($message) END)
