-- A row is a rule whose items all belong to one family, or one whose items don't.
SELECT rule.*
FROM $rules AS rule
JOIN (
    SELECT member.key, count(known.family) = count(*) AND count(DISTINCT known.family) = 1 AS is_one_family
    FROM (SELECT key, unnest(list_concat(antecedent, consequent)) AS item FROM $rules AS r) AS member
    LEFT JOIN $item_families AS known ON known.item = member.item
    GROUP BY member.key
) AS kin ON kin.key = rule.key
WHERE kin.is_one_family = $inside
