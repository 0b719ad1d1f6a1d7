-- One row: the value of the lines that any rule of the result covers, each line once, and of all lines.
SELECT
    CAST(coalesce(sum(line.value), 0) AS DOUBLE) AS covered_value,
    (SELECT CAST(coalesce(sum(value), 0) AS DOUBLE) FROM $basket_slots AS slot) AS total_value
FROM (
    SELECT member.id, held.word, bit_or(held.bits) AS bits
    FROM $set_words AS held
    JOIN $members AS member ON member.key = held.key
    WHERE held.key IN (SELECT key FROM $rows AS result)
    GROUP BY member.id, held.word
) AS covered
JOIN $item_values AS line ON line.id = covered.id AND line.word = covered.word
WHERE (covered.bits & line.flag) <> 0
