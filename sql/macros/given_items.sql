-- One row: the items of the source that a parameter names, and a name that no item has, if there is one.
SELECT coalesce(list(DISTINCT item) FILTER (item IS NOT NULL), []) AS items, min(name) FILTER (item IS NULL) AS unknown
FROM (SELECT unnest($names) AS name)
LEFT JOIN $known ON try(cast_to_type(name, item)) = item
    -- A cast to an integer would round 12.7 to 13.
    AND TRY_CAST(name AS DOUBLE) IS NOT DISTINCT FROM TRY_CAST(CAST(item AS VARCHAR) AS DOUBLE)
