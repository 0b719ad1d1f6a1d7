-- A parameter that holds names, in a list or with commas between them, as a list. `lift DESC` becomes `lift:desc`.
regexp_extract_all(regexp_replace(lower(concat($value::VARCHAR)), ' +(asc|desc)\b', ':\1', 'g'), '[^][,'' ]+')
