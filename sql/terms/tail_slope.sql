-- How fast the log probability falls per basket as n_both moves on in the observed direction.
SELECT CASE WHEN cross_difference > 0 THEN 1 ELSE -1 END * ln(
    (CAST(n_both AS DOUBLE) + 0.5e0) * (n_neither + 0.5e0)
    / (n_antecedent_only + 0.5e0) / (n_consequent_only + 0.5e0)
)
