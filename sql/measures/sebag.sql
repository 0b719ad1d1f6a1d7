-- Baskets for the rule divided by baskets against it.
-- range: 0 to infinity
-- independence: none fixed
-- reference: Sebag and Schoenauer (1988)
SELECT CASE
    WHEN n_antecedent_only > 0 THEN CAST(n_both AS DOUBLE) / n_antecedent_only
    WHEN n_antecedent_only = 0 AND n_both > 0 THEN CAST('Infinity' AS DOUBLE)
END
