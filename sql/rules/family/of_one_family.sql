-- A row is an itemset whose items all have a family, and the same one.
SELECT member.key
FROM $family_members AS member
JOIN $item_families AS known ON known.item = member.item
GROUP BY member.key, member.length
HAVING count(known.family) = member.length AND count(DISTINCT known.family) = 1
