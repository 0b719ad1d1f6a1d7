-- A row is an item of a given rule's itemset or of one of its sides. Rows may repeat.
SELECT rule.key, member.rule_id, member.id, member.code
FROM $rule_items AS member
JOIN $rule_keys AS rule ON rule.rule_id = member.rule_id
UNION ALL
SELECT
    CASE WHEN member.in_antecedent THEN rule.antecedent_key ELSE rule.consequent_key END AS key,
    member.rule_id, member.id, member.code
FROM $rule_items AS member
JOIN $rule_keys AS rule ON rule.rule_id = member.rule_id
