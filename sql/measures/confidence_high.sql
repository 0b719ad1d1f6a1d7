-- The upper end of the 95% Wilson interval for confidence.
-- range: 0 to 1
-- independence: none fixed
-- reference: Wilson (1927)
SELECT CASE
    WHEN n_antecedent_only > 0 THEN wilson_root / (CAST(n_antecedent AS DOUBLE) + 3.8414588206941254e0)
    WHEN n_antecedent_only = 0 AND n_both > 0 THEN 1e0
END
