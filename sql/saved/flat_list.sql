-- A cell that shapes/as_text.sql wrote, as a list of text.
list_transform(
    regexp_extract_all($cell || ', ', '("(?:[^"]|"")*"|[^,]+), ', 1),
    lambda name: CASE WHEN starts_with(name, '"') THEN replace(name[2:-2], '""', '"') ELSE name END
)
