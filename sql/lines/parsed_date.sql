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
)[1]
