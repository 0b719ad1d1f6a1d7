-- A row is a given rule with its keys and its four counts.
SELECT
    rule.*,
    keyed.key, keyed.antecedent_key, keyed.consequent_key, keyed.length, keyed.consequent_length,
    whole.n AS n_both, left_side.n AS n_antecedent, right_side.n AS n_consequent, segment.n_baskets
FROM $numbered_rules AS rule
JOIN $rule_keys AS keyed ON keyed.rule_id = rule.rule_id
JOIN $counted AS whole ON whole.key = keyed.key
JOIN $counted AS left_side ON left_side.key = keyed.antecedent_key
JOIN $counted AS right_side ON right_side.key = keyed.consequent_key
JOIN $segments AS segment ON segment.segment_id = rule.segment_id
