-- A row is a rule with the value of its items in the baskets that hold it, and the average value of those baskets.
--
-- The estimate gives the excess baskets their share of the rule's value. It is no forecast of a promotion.
SELECT
    rule.*,
    coalesce(own.value, 0) AS rule_value,
    baskets.value AS average_basket_value,
    coalesce(own.value * ($excess) / nullif(rule.n_both, 0), 0) AS estimated_excess_value
FROM $rules AS rule
LEFT JOIN (
    SELECT member.key, CAST(sum(line.value) AS DOUBLE) AS value
    FROM $set_words AS held
    JOIN $members AS member ON member.key = held.key
    JOIN $item_values AS line ON line.id = member.id AND line.word = held.word
    WHERE (held.bits & line.flag) <> 0
    GROUP BY member.key
) AS own ON own.key = rule.key
LEFT JOIN (
    SELECT key, CAST(coalesce(sum(value), 0) AS DOUBLE) / count(*) AS value FROM $occurrences AS held GROUP BY key
) AS baskets ON baskets.key = rule.key
