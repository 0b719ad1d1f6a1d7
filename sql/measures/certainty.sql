-- Added value as a share of the gap between expected confidence and 1.
-- range: -infinity to 1
-- independence: 0
-- reference: Tan, Kumar and Srivastava (2004)
SELECT CASE
    WHEN n_antecedent > 0 AND n_consequent < n_baskets
        THEN cross_difference / (CAST(n_antecedent AS DOUBLE) * (n_baskets - n_consequent))
END
