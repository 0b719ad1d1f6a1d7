-- The cells of one line of delimited text, without the quotes around them.
list_transform(
    regexp_extract_all($text, $pattern),
    lambda cell: CASE
        WHEN trim(cell) LIKE '"%"' THEN replace(trim(cell)[2:-2], '""', '"')
        ELSE cell
    END
)
