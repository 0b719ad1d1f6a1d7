-- A cell that holds a JSON array, as a list of text; NULL if it holds anything else.
CASE
    WHEN json_valid($cell) AND starts_with(ltrim($cell), '[') THEN json_extract_string($cell, '$[*]')
END
