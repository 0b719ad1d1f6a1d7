-- The geometric mean of the two directions' confidences.
-- range: 0 to 1
-- independence: none fixed
-- reference: Tan, Kumar and Srivastava (2004)
SELECT CASE
    WHEN n_antecedent > 0 AND n_consequent > 0 THEN n_both / sqrt(CAST(n_antecedent AS DOUBLE) * n_consequent)
END
