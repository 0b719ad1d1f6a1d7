-- The fall in the Gini impurity of the consequent when baskets are split by the antecedent.
-- range: 0 to 0.5
-- independence: 0
-- reference: Tan, Kumar and Srivastava (2004)
SELECT CASE
    WHEN n_antecedent > 0 AND n_antecedent < n_baskets
        THEN 2 * both_surplus * both_surplus / (CAST(n_antecedent AS DOUBLE) * (n_baskets - n_antecedent))
END
