-- A row is one of the first items that the findings name, or after those the other rules.
SELECT item, min(name) AS name
FROM (
    SELECT
        unnest(antecedent || consequent) AS item,
        unnest(antecedent_label || consequent_label) AS name,
        (tier, -strength, place) AS precedence
    FROM (
        SELECT *, 1 AS tier FROM $findings
        UNION ALL BY NAME
        (SELECT *, 2 AS tier FROM $rules ORDER BY strength DESC NULLS LAST, place ASC LIMIT 1000)
    ) AS rule
) AS member
-- The items go back into a query, and SQL text can't carry a NUL.
WHERE NOT contains(CAST(item AS VARCHAR), chr(0))
GROUP BY item
ORDER BY min(precedence) ASC, item ASC
LIMIT $most
