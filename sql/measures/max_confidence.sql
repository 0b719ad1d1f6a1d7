-- The larger of the two directions' confidences.
-- range: 0 to 1
-- independence: none fixed
-- reference: Wu, Chen and Han (2010)
SELECT CASE
    WHEN n_antecedent > 0 AND n_consequent > 0 THEN CAST(n_both AS DOUBLE) / least(n_antecedent, n_consequent)
END
