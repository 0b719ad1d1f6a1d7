-- A row is the rule to explain, or another rule of its items with a one-item consequent: a rival explanation.
SELECT antecedent, consequent, true AS is_asked FROM $asked AS rule
UNION ALL
SELECT list_filter(items, lambda one: one <> item) AS antecedent, [item] AS consequent, false AS is_asked
FROM (
    SELECT consequent, list_concat(antecedent, consequent) AS items, unnest(list_concat(antecedent, consequent)) AS item
    FROM $asked AS rule
) AS member
WHERE array_length(consequent) > 1 OR NOT list_contains(consequent, item)
