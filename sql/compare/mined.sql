-- A row is a rule that meets the thresholds on one side, with its counts there, and whether it does on both.
SELECT
    segment_id, antecedent, consequent, length, n_both, n_antecedent, n_consequent, n_baskets,
    count(*) OVER (PARTITION BY antecedent, consequent) = 2 AS is_on_both
FROM $rules AS rule
