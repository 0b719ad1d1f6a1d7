-- A row is a set in one basket that holds it.
SELECT held.key, slot.customer, slot.value
FROM $set_words AS held
JOIN $basket_slots AS slot ON slot.word = held.word
WHERE (held.bits & slot.flag) <> 0
