-- The difference of confidence: confidence minus the rate of the consequent without the antecedent.
-- range: -1 to 1
-- independence: 0
-- reference: Hofmann and Wilhelm (2001)
SELECT CASE
    WHEN n_antecedent > 0 AND n_antecedent < n_baskets
        THEN cross_difference / (CAST(n_antecedent AS DOUBLE) * (n_baskets - n_antecedent))
END
