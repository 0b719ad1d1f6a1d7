-- A row, with its item under the spelling that stands for it.
SELECT line.* REPLACE (CASE WHEN changed.typed IS NULL THEN line.item ELSE changed.item END AS item)
FROM $rows AS line
LEFT JOIN (SELECT typed, item FROM $spellings WHERE item IS DISTINCT FROM typed) AS changed
    ON changed.typed = line.item
