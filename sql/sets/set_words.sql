-- A row is a set with a bit for each basket of one word that holds all of its items.
SELECT member.key, anchor.word, anchor.bits
FROM $members AS member
JOIN $item_words AS anchor ON anchor.id = member.id
WHERE member.length = 1
UNION ALL
SELECT member.key, anchor.word, bit_and(anchor.bits & other.bits) AS bits
FROM $members AS member
JOIN $item_words AS anchor ON anchor.id = member.anchor
JOIN $item_words AS other ON other.id = member.id AND other.word = anchor.word
WHERE member.id <> member.anchor AND (anchor.bits & other.bits) <> 0
GROUP BY member.key, member.length, anchor.word
HAVING count(*) = member.length - 1 AND bit_and(anchor.bits & other.bits) <> 0
