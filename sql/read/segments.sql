-- Several --by columns make one key, on which every engine can join.

-- expression plain_part(part, blank)
-- A number or a date as text.
coalesce(CAST($part AS VARCHAR), $blank)

-- expression quoted_part(part, blank)
-- Any value as text, quoted as in a CSV file if it could be taken for two parts, or for none.
CASE
    WHEN $part IS NULL THEN $blank
    WHEN CAST($part AS VARCHAR) NOT IN ('', $blank) AND replace(replace(CAST($part AS VARCHAR), ',', ''), '"', '') = CAST($part AS VARCHAR)
        THEN CAST($part AS VARCHAR)
    ELSE '"' || replace(CAST($part AS VARCHAR), '"', '""') || '"'
END

-- view with_segment_key(rows.*, key)
-- A row with the key of its segment.
SELECT parted.*, $key AS segment FROM $rows AS parted;
