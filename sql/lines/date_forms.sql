-- One row: which orders of day, month and year fit a column of typed dates, with a cell that rules out each.
WITH cells AS (
    SELECT
        typed,
        regexp_full_match(typed, '\d{4}-\d\d-\d\d([ T]\d\d:\d\d:\d\d(\.\d+)?)?')
            AND TRY_CAST(typed AS TIMESTAMP) IS NOT NULL AS is_iso
    FROM (SELECT DISTINCT $cell AS typed FROM $rows)
    WHERE NOT list_contains($placeholders, lower(trim(typed)))
)
SELECT
    count(*) = 0 AS all_iso,
    min(typed) FILTER (coalesce(dmy, mdy, ymd) IS NULL) AS not_date,
    min(typed) FILTER (dmy IS NULL) AS not_dmy,
    min(typed) FILTER (mdy IS NULL) AS not_mdy,
    min(typed) FILTER (ymd IS NULL) AS not_ymd,
    min(typed) FILTER (date_trunc($unit, dmy) <> date_trunc($unit, mdy)) AS two_ways
FROM (SELECT typed, $dmy AS dmy, $mdy AS mdy, $ymd AS ymd FROM cells WHERE NOT is_iso)
