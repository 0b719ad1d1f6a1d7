-- A row whose item is text again.
SELECT line.* REPLACE (texts.item AS item)
FROM $rows AS line
$side JOIN $item_texts AS texts ON texts.number = line.item
