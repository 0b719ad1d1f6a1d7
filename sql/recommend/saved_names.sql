-- A row is an item of the saved rules with the label that they give it, or NULL.
SELECT items[place] AS item, min(labels[place]) AS label
FROM (
    SELECT items, labels, unnest(generate_series(1, array_length(items))) AS place
    FROM (
        SELECT antecedent AS items, antecedent_label AS labels FROM $saved_rules AS rule
        UNION ALL
        SELECT consequent AS items, consequent_label AS labels FROM $saved_rules AS rule
    ) AS side
) AS member
GROUP BY items[place]
