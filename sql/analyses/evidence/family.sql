-- Find the itemsets whose items are all variants of one product.

-- view by_family(rules.*, inside, one_family)
-- A row is a rule whose items all belong to one family, or one whose items don't.
SELECT rule.*
FROM $rules AS rule
LEFT JOIN $one_family AS kin ON kin.key = rule.key
WHERE (kin.key IS NOT NULL) = $inside;

-- view family_members(rules)
-- A row is an item of a rule's itemset.
SELECT DISTINCT key, length, item
FROM (SELECT key, length, unnest(list_concat(antecedent, consequent)) AS item FROM $rules AS rule) AS member;

-- view of_one_family(family_members, item_families)
-- A row is an itemset whose items all have a family, and the same one.
SELECT member.key
FROM $family_members AS member
JOIN $item_families AS known ON known.item = member.item
GROUP BY member.key, member.length
HAVING count(known.family) = member.length AND count(DISTINCT known.family) = 1;

-- view named_alike(family_members, names)
-- A row is an itemset whose items' names all have two words in common. Short words such as "of" don't count.
SELECT key
FROM (
    SELECT member.key
    FROM $family_members AS member
    JOIN (
        SELECT DISTINCT item, word
        FROM (SELECT item, unnest(string_split(lower(CAST(label AS VARCHAR)), ' ')) AS word FROM $names AS named) AS split
        WHERE length(word) > 2 AND word NOT IN ('and', 'the', 'for', 'with')
    ) AS known ON known.item = member.item
    GROUP BY member.key, member.length, known.word
    HAVING count(*) = member.length
) AS shared_word
GROUP BY key
HAVING count(*) > 1;
