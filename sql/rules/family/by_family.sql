-- A row is a rule whose items all belong to one family, or one whose items don't.
SELECT rule.*
FROM $rules AS rule
LEFT JOIN $one_family AS kin ON kin.key = rule.key
WHERE (kin.key IS NOT NULL) = $inside
