-- A row is an item with its label: the source's, which is the newer, or else the one saved with the rules.
SELECT saved.item, coalesce(CAST(known.label AS VARCHAR), saved.label) AS label
FROM $saved_names AS saved
LEFT JOIN $item_labels AS known ON known.item = saved.item
