-- A row is a given rule with the keys of its itemset and of its two sides.
SELECT
    rule_id,
    bit_xor(code) AS key,
    bit_xor(code) FILTER (WHERE in_antecedent) AS antecedent_key,
    bit_xor(code) FILTER (WHERE NOT in_antecedent) AS consequent_key,
    CAST(count(*) AS INTEGER) AS length,
    CAST(count(*) FILTER (WHERE NOT in_antecedent) AS INTEGER) AS consequent_length
FROM $rule_items AS member
GROUP BY rule_id
