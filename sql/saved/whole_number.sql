-- A text as an integer of some type, or NULL. A plain cast would round 12.7 to 13.
CASE WHEN regexp_full_match($text, '\s*[-+]?[0-9]+(\.0*)?\s*') THEN TRY_CAST($text AS $type) END
