-- A cell of a one-hot table as true or false, or NULL if it says neither.
CASE WHEN $text IN ($yes) THEN true WHEN $text IN ($no) THEN false ELSE TRY_CAST($text AS DOUBLE) > 0 END
