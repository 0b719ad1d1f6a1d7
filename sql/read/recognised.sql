-- The customer, the store and the date, from columns that nobody named. What can't be read is NULL.

-- expression known_name(text, unknown)
-- A customer or a store, unless the cell stands for none.
CASE WHEN lower(trim($text)) NOT IN ($unknown) THEN trim($text) END

-- expression iso_day(text)
-- The day of a text that begins like 2011-03-25, which is far quicker to read than any other.
CASE WHEN regexp_matches($text, '\A\d{4}-\d\d-\d\d(\z|[ T])') THEN TRY_CAST(left($text, 10) AS DATE) END

-- table typed_days(lines, plain_day, placeholders, dmy, mdy, ymd)
-- A row is a date in any other form, with its day if the column shows in which order it writes them all.
SELECT
    typed,
    CAST(CASE
        WHEN fits_dmy AND fits_mdy AND has_two_ways THEN NULL
        WHEN fits_dmy THEN dmy
        WHEN fits_mdy THEN mdy
        WHEN fits_ymd THEN ymd
    END AS DATE) AS typed_day
FROM (
    SELECT
        *,
        count(dmy) OVER () = count(coalesce(dmy, mdy, ymd)) OVER () AS fits_dmy,
        count(mdy) OVER () = count(coalesce(dmy, mdy, ymd)) OVER () AS fits_mdy,
        count(ymd) OVER () = count(coalesce(dmy, mdy, ymd)) OVER () AS fits_ymd,
        bool_or(dmy <> mdy) OVER () AS has_two_ways
    FROM (
        SELECT typed, $dmy AS dmy, $mdy AS mdy, $ymd AS ymd
        FROM (SELECT DISTINCT line.date AS typed FROM $lines AS line WHERE $plain_day IS NULL)
        WHERE NOT list_contains($placeholders, lower(trim(typed)))
    )
);

-- table year_first_days(lines, placeholders)
-- A row is a date in text, with its day if it begins like 2011-03-25 or 20110325. A server's cast must not fail.
SELECT
    typed,
    CAST(CASE
        WHEN digits = CAST(number AS VARCHAR) AND number // 100 % 100 BETWEEN 1 AND 12 AND number % 100 BETWEEN 1 AND CASE
            WHEN number // 100 % 100 IN (4, 6, 9, 11) THEN 30
            WHEN number // 100 % 100 <> 2 THEN 31
            WHEN number // 10000 % 4 = 0 THEN 29
            ELSE 28
        END
        THEN left(digits, 4) || '-' || right(left(digits, 6), 2) || '-' || right(digits, 2)
    END AS DATE) AS typed_day
FROM (
    SELECT
        typed,
        digits,
        CAST(CASE WHEN TRY_CAST(digits AS DOUBLE) BETWEEN 19010101 AND 20991231 THEN TRY_CAST(digits AS DOUBLE) END AS INTEGER) AS number
    FROM (
        SELECT typed, replace(replace(left(trim(typed), 10), '-', ''), '/', '') AS digits
        FROM (SELECT DISTINCT line.date AS typed FROM $lines AS line) AS seen
        WHERE lower(trim(typed)) NOT IN ($placeholders)
    ) AS stripped
) AS numbered;

-- view dated_lines(lines, others, plain_day, days)
-- A row is a line whose date is a DATE.
SELECT $others, coalesce($plain_day, known.typed_day) AS date
FROM $lines AS line
LEFT JOIN $days AS known ON known.typed = line.date;

-- view unread_day(days)
-- One row: a date that has no day, if there is one.
SELECT min(typed) AS typed FROM $days AS known WHERE typed_day IS NULL;
