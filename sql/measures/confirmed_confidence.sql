-- Confidence minus the share of the baskets with the antecedent that lack the consequent.
-- range: -1 to 1
-- independence: none fixed
-- reference: Kodratoff (2001)
SELECT CASE WHEN n_antecedent > 0 THEN CAST(n_both - n_antecedent_only AS DOUBLE) / n_antecedent END
