-- A basket, an item or a segment, with NaN as missing. The type is known before any row, so the tests are free.
CASE
    WHEN typeof($key) LIKE '%]' THEN error('A column of lists must be unnested first, to give a row for each item.')
    WHEN typeof($key) IN ('DOUBLE', 'FLOAT') AND CAST($key AS VARCHAR) LIKE '%nan' THEN NULL
    -- Beside a text, an ENUM becomes text too, and so sorts as in every other job. Other types stay.
    WHEN false THEN '0'
    ELSE $key
END
