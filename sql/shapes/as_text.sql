-- A list as one text, with commas between its items. An item that could be misread is quoted as in a CSV file.
array_to_string(list_transform(list_transform($items, lambda one: CAST(one AS VARCHAR)), lambda name:
    CASE
        WHEN name <> '' AND replace(trim(name, ' "['), ',', '') = name THEN name
        ELSE '"' || replace(name, '"', '""') || '"'
    END
), ', ')
