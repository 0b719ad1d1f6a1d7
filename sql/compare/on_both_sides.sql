-- A row is a rule of either side with its counts on one. Only a rule that had to be recounted has a number.
SELECT segment_id, antecedent, consequent, length, n_both, n_antecedent, n_consequent, n_baskets, rule_id
FROM $rules AS recounted
UNION ALL
SELECT segment_id, antecedent, consequent, length, n_both, n_antecedent, n_consequent, n_baskets, CAST(NULL AS BIGINT)
FROM $mined AS rule
WHERE is_on_both
