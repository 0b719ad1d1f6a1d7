-- A row is one item of a saved rule, spelled as the source spells it.
SELECT member.* REPLACE (coalesce(spelled.item, member.item) AS item)
FROM (SELECT *, $folded AS folded FROM $members) AS member
LEFT JOIN (SELECT DISTINCT folded, item FROM $spellings WHERE item IS NOT NULL) AS spelled USING (folded)
