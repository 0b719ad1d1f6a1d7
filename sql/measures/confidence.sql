-- The share of the baskets with the antecedent that also hold the consequent.
-- range: 0 to 1
-- independence: expected_confidence
-- reference: Agrawal, Imielinski and Swami (1993)
SELECT CASE WHEN n_antecedent > 0 THEN CAST(n_both AS DOUBLE) / n_antecedent END
