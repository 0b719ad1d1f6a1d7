-- A float as text, without a trailing .0: ids become floats in a frame as soon as one is missing.
CASE
    WHEN $cell = floor($cell) AND abs($cell) < 1e18 THEN CAST(CAST($cell AS BIGINT) AS VARCHAR)
    ELSE CAST($cell AS VARCHAR)
END
