-- A row is a rule with enough confidence, and a consequent of any allowed length.
SELECT * FROM $splits AS rule
UNION ALL
SELECT
    rule.segment_id, rule.key, rule.antecedent_key, rule.consequent_key, rule.last_id,
    rule.length, rule.consequent_length,
    antecedent.items AS antecedent, consequent.items AS consequent,
    rule.n_both, rule.n_antecedent, consequent.n AS n_consequent, rule.n_baskets
FROM $wide_splits AS rule
JOIN $itemsets AS antecedent ON antecedent.key = rule.antecedent_key
JOIN $itemsets AS consequent ON consequent.key = rule.consequent_key
WHERE rule.consequent_length > 1
