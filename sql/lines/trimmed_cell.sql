-- A typed cell without the spaces around it, or NULL if it is blank.
CASE
    -- Most cells begin and end with a visible ASCII character, and this test is far cheaper than trimming.
    WHEN ascii($cell) BETWEEN 33 AND 126 AND ascii(right($cell, 1)) BETWEEN 33 AND 126 THEN $cell
    ELSE nullif(trim($cell, $blanks), '')
END
