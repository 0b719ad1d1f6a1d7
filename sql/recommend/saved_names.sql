-- A row is an item of the saved rules with the label that they give it, or NULL.
SELECT item, min(label) AS label
FROM (
    SELECT unnest(antecedent) AS item, unnest(antecedent_label) AS label FROM $saved_rules AS rule
    UNION ALL
    SELECT unnest(consequent) AS item, unnest(consequent_label) AS label FROM $saved_rules AS rule
) AS member
GROUP BY item
