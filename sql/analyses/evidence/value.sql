-- What a rule's items sold for.

-- table item_values(counts, slots, sets, exact_sum)
-- A row is an item in one basket with the value of its lines there.
SELECT known.id, slot.word, slot.flag, $exact_sum AS value
FROM $counts.coded.baskets.lines AS line
JOIN $counts.coded.items AS known USING ($counts.coded.baskets.item_key)
JOIN $slots.baskets AS slot USING ($counts.coded.baskets.key)
WHERE known.id IN (SELECT id FROM $sets.members AS member)
GROUP BY known.id, slot.word, slot.flag;

-- view total(rows, slots, sets, item_values)
-- One row: the value of the lines that any rule of the result covers, each line once, and of all lines.
SELECT
    CAST(coalesce(sum(line.value), 0) AS DOUBLE) AS covered_value,
    (SELECT CAST(coalesce(sum(value), 0) AS DOUBLE) FROM $slots.baskets AS slot) AS total_value
FROM (
    SELECT member.id, held.word, bit_or(held.bits) AS bits
    FROM $sets.words AS held
    JOIN $sets.members AS member ON member.key = held.key
    WHERE held.key IN (SELECT key FROM $rows AS result)
    GROUP BY member.id, held.word
) AS covered
JOIN $item_values AS line ON line.id = covered.id AND line.word = covered.word
WHERE (covered.bits & line.flag) <> 0;

-- view with_value(rules.*, excess, sets, item_values)
-- A row is a rule with the value of its items in the baskets that hold it, and the average value of those baskets.
--
-- The estimate gives the excess baskets their share of the rule's value. It is no forecast of a promotion.
-- The inner query's outer join keeps a planner from pairing sets and lines by their word alone.
SELECT
    rule.*,
    coalesce(own.value, 0) AS rule_value,
    baskets.value AS average_basket_value,
    coalesce(own.value * ($excess) / nullif(rule.n_both, 0), 0) AS estimated_excess_value
FROM $rules AS rule
LEFT JOIN (
    SELECT member.key, CAST(sum(line.value) AS DOUBLE) AS value
    FROM $sets.words AS held
    JOIN $sets.members AS member ON member.key = held.key
    LEFT JOIN $item_values AS line ON line.id = member.id AND line.word = held.word
    WHERE coalesce(held.bits & line.flag, 0) <> 0
    GROUP BY member.key
) AS own ON own.key = rule.key
LEFT JOIN (
    SELECT key, CAST(coalesce(sum(value), 0) AS DOUBLE) / count(*) AS value FROM $sets.occurrences AS held GROUP BY key
) AS baskets ON baskets.key = rule.key;
