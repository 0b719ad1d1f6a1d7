-- How much tail_slope grows per basket.
SELECT 1 / (CAST(n_both AS DOUBLE) + 0.5e0) + 1 / (CAST(n_antecedent_only AS DOUBLE) + 0.5e0)
+ 1 / (CAST(n_consequent_only AS DOUBLE) + 0.5e0) + 1 / (CAST(n_neither AS DOUBLE) + 0.5e0)
