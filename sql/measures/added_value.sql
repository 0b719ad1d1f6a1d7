-- Confidence minus expected confidence.
-- range: -1 to 1
-- independence: 0
-- reference: Tan, Kumar and Srivastava (2004)
SELECT CASE WHEN n_antecedent > 0 THEN cross_difference / (CAST(n_antecedent AS DOUBLE) * n_baskets) END
