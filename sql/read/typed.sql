-- Numbers and dates that people typed. The whole column is looked at to find how it writes them, and then each
-- cell is read in that way.

-- expression number_digits(placeholders, cell, blanks)
-- A typed number as its sign, digits and marks alone, or NULL if it is blank.
CASE WHEN NOT list_contains($placeholders, lower(trim($cell, $blanks))) THEN
    regexp_replace(
        regexp_replace(
            -- Currencies and units, and the spaces or apostrophes between thousands.
            regexp_replace(
                translate(trim($cell, $blanks), '−－０１２３４５６７８９．，', '--0123456789.,'),
                '(?i)\pZ*(\p{Sc}|EUR|USD|GBP|CHF|kr\.?|zł|Kč|pcs\.?|stk\.?|x\z)\pZ*|[\pZ''’](\d{3})|\A''', '\2', 'g'
            ),
            -- Accountants put a negative number in brackets, or its sign last.
            '\A\((.*)\)\z|\A(.*\d)-\z', '-\1\2'
        ),
        '\A([-+])\pZ+', '\1'
    )
END;

-- view number_forms(rows, digits, cell)
-- One row: which decimal marks fit a column of typed numbers, with a cell that rules out each.
SELECT
    min(typed) FILTER (NOT fits_point AND NOT fits_comma) AS not_number,
    min(typed) FILTER (NOT fits_point) AS not_point,
    min(typed) FILTER (NOT fits_comma) AS not_comma,
    max(coalesce(typed, '')) FILTER (digits IS NULL) AS missing,
    min(typed) FILTER (regexp_matches(digits, '[.,]')) AS marked,
    coalesce(bool_and(regexp_full_match(typed, '-?\d+(\.\d+)?')), true) AS all_plain
FROM (
    SELECT
        typed,
        digits,
        regexp_full_match(digits, '[-+]?((\d+|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?|\.\d+)([eE][-+]?\d\d?)?') AS fits_point,
        regexp_full_match(digits, '[-+]?((\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?|,\d+)([eE][-+]?\d\d?)?') AS fits_comma
    FROM (SELECT typed, $digits AS digits FROM (SELECT DISTINCT $cell AS typed FROM $rows))
);

-- expression parsed_date(cell, blanks, formats)
-- A typed date as a TIMESTAMP on the writer's clock, or NULL. The formats are for dates such as 01/02/03.
list_transform(
    -- The day, the time of day and its half. A weekday and a time zone are dropped.
    [regexp_extract(
        lower(trim($cell, $blanks)),
        '\A(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,\pZ]+)?(.*?)(?:(?:t|,?\pZ+(?:at )?)(\d?\d:\d\d(?::\d\d(?:\.\d+)?)?)\pZ*([ap]m)?\pZ*(?:z|[a-z]{3,4}|[-+]\d\d:?(?:\d\d)?)?)?\z',
        ['day', 'clock', 'half']
    )],
    lambda parts: list_transform(
        [trim(regexp_replace(regexp_replace(parts.day, '(\d)(st|nd|rd|th)\b', '\1'), '[-/.,\pZ]+', ' ', 'g'))],
        lambda words: CAST(CASE
            WHEN regexp_full_match(words, '\d{4} \d\d?( \d\d?)?') THEN try_strptime(words, ['%Y %m %d', '%Y %m'])
            WHEN regexp_full_match(words, '(19|20)\d{6}') THEN try_strptime(words, '%Y%m%d')
            WHEN regexp_full_match(words, '\d\d? \d\d? (\d\d|\d{4})') THEN try_strptime(words, $formats)
            -- A spreadsheet's count of days.
            WHEN regexp_full_match(words, '[2-6]\d{4}( \d+)?') THEN DATE '1899-12-30' + TRY_CAST(words[:5] AS INTEGER)
            WHEN regexp_matches(words, '[a-z].*\d{4}\z') THEN try_strptime(
                replace(words, 'sept ', 'sep '), ['%d %b %Y', '%d %B %Y', '%b %d %Y', '%B %d %Y', '%b %Y', '%B %Y']
            )
            ELSE try_strptime(words, ['%d %b %y', '%d %B %y', '%b %d %y'])
        END AS DATE) + CASE
            WHEN parts.clock = '' THEN TIME '00:00'
            WHEN parts.half = '' THEN TRY_CAST(parts.clock AS TIME)
            ELSE CAST(try_strptime(parts.clock || parts.half, ['%I:%M%p', '%I:%M:%S%p']) AS TIME)
        END
    )[1]
)[1];

-- expression week(day)
-- An ISO week, such as 2025-W07. Around New Year it may belong to the other year.
CAST(CAST(extract(year FROM $day) AS INTEGER) + CASE
    WHEN extract(month FROM $day) = 1 AND extract(week FROM $day) > 50 THEN -1
    WHEN extract(month FROM $day) = 12 AND extract(week FROM $day) = 1 THEN 1
    ELSE 0
END AS VARCHAR) || '-W' || lpad(CAST(CAST(extract(week FROM $day) AS INTEGER) AS VARCHAR), 2, '0')

-- expression month(day)
-- A month, such as 2025-02.
CAST(CAST(extract(year FROM $day) AS INTEGER) AS VARCHAR) || '-' || lpad(CAST(CAST(extract(month FROM $day) AS INTEGER) AS VARCHAR), 2, '0')

-- expression quarter(day)
-- A quarter, such as 2025-Q1.
CAST(CAST(extract(year FROM $day) AS INTEGER) AS VARCHAR) || '-Q' || CAST(CAST(extract(quarter FROM $day) AS INTEGER) AS VARCHAR)

-- expression year(day)
-- A year, as text.
CAST(CAST(extract(year FROM $day) AS INTEGER) AS VARCHAR)

-- view date_forms(rows, cell, placeholders, unit, dmy, mdy, ymd)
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
FROM (SELECT typed, $dmy AS dmy, $mdy AS mdy, $ymd AS ymd FROM cells WHERE NOT is_iso);
