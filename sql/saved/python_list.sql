-- A cell that holds a list as Python or NumPy prints it, as a list of text; NULL if it holds anything else.
-- A cast to a list would read the escapes wrongly.
CASE WHEN regexp_full_match($cell, '\[\s*(?:(?:' || $element || ')[,\s]*)*\]') THEN list_transform(
    regexp_extract_all($cell, $element),
    lambda element: CASE
        WHEN element IN ('True', 'False') THEN lower(element)
        WHEN starts_with(element, 'Decimal') THEN element[10:-3]
        WHEN element[1] NOT IN ('''', '"') THEN element
        ELSE array_to_string(list_transform(
            regexp_extract_all(element[2:-2], '\\x[0-9a-f]{2}|\\u[0-9a-f]{4}|\\U[0-9a-f]{8}|\\.|[^\\]+'),
            lambda piece: CASE
                WHEN piece[1] <> '\' THEN piece
                WHEN length(piece) > 2 THEN chr(CAST('0x' || piece[3:] AS INTEGER))
                ELSE translate(piece[2], 'tnr', chr(9) || chr(10) || chr(13))
            END
        ), '')
    END
) END
