-- A row is a rule with a one-item consequent, by its keys alone.
SELECT
    segment_id, key, antecedent_key, consequent_key, last_id, length, consequent_length,
    n_both, n_antecedent, n_baskets
FROM $splits AS rule
WHERE $max_consequent > 1
