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
END
