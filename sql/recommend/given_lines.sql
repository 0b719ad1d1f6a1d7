-- A row is an item of the one basket that --holding gives, once for each segment of the rules.
SELECT 1 AS basket, known.item, saved.segment
FROM $item_labels AS known
CROSS JOIN (SELECT DISTINCT segment FROM $saved_rules AS rule) AS saved
WHERE list_contains($held, known.item)
