-- A row is a rule, whether each item of its antecedent significantly raises its confidence, and the most
-- baskets that a rule with one item fewer predicts for it.
SELECT rule.*, shorter.is_productive, shorter.expected_by_shorter
FROM $rules AS rule
JOIN (
    SELECT
        key, consequent_key,
        bool_and(cross_difference > 0 AND log_fisher_bound <= log_alpha) AS is_productive,
        max(chance_both) AS expected_by_shorter
    FROM $shorter_rules AS s
    GROUP BY key, consequent_key
) AS shorter ON shorter.key = rule.key AND shorter.consequent_key = rule.consequent_key
