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
HAVING count(*) > 1
