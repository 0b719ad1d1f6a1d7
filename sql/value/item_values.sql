-- A row is an item in one basket with the value of its lines there.
SELECT known.id, slot.word, slot.flag, $exact_sum AS value
FROM $usable_lines AS line
JOIN $items AS known USING ($item_key)
JOIN $basket_slots AS slot USING ($basket_key)
WHERE known.id IN (SELECT id FROM $members AS member)
GROUP BY known.id, slot.word, slot.flag
