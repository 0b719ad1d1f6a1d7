-- A row is an item with a bit for each basket of one word that holds it.
SELECT line.id, slot.word, bit_or(slot.flag) AS bits
FROM $coded_lines AS line
JOIN $basket_slots AS slot USING ($basket_key)
WHERE line.id IN (SELECT id FROM $members AS member)
GROUP BY line.id, slot.word
