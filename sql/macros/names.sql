-- A parameter that holds names, in a list or with commas between them, as a list in lower case.
regexp_extract_all(lower(coalesce(CAST($value AS VARCHAR), '')), '[^][,'' ]+')
