-- A row is one item of a saved rule, in the type that the source's items have; NULL if it can't have it.
SELECT * EXCLUDE (saved_item), $item AS item
FROM (
    SELECT
        * EXCLUDE (antecedent, consequent, antecedent_label, consequent_label),
        unnest(antecedent || consequent) AS saved_item,
        unnest(list_resize(coalesce(antecedent_label, []), len(antecedent)) || coalesce(consequent_label, [])) AS label,
        generate_subscripts(antecedent || consequent, 1) <= len(antecedent) AS in_antecedent
    FROM (SELECT *, row_number() OVER () AS rule_number FROM $cells)
)
WHERE in_antecedent IS NOT NULL
