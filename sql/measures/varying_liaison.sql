-- Lift minus 1.
-- range: -1 to infinity
-- independence: 0
-- reference: Bernard and Charron (1996)
SELECT CASE
    WHEN n_antecedent > 0 AND n_consequent > 0
        THEN cross_difference / (CAST(n_antecedent AS DOUBLE) * n_consequent)
END
