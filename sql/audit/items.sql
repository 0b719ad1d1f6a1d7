-- An item as text, with its label where it has one, and the number of its baskets.
SELECT
    CAST(counted.item AS VARCHAR) AS item,
    coalesce(CAST(labels.label AS VARCHAR), CAST(counted.item AS VARCHAR)) AS name,
    n_baskets
FROM (SELECT item, count(*) AS n_baskets FROM $audit_contents WHERE item IS NOT NULL GROUP BY item) AS counted
LEFT JOIN $labels AS labels ON labels.item = counted.item
