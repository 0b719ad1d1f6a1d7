-- A row is an item of a given rule's set, or of such a set with one item taken out. Rows may repeat.
SELECT key, id, code FROM $set_items AS member
UNION ALL
SELECT xor(kept.key, dropped.code) AS key, kept.id, kept.code
FROM $set_items AS kept
JOIN $set_items AS dropped ON dropped.rule_id = kept.rule_id AND dropped.key = kept.key AND dropped.id <> kept.id
