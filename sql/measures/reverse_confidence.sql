-- The share of the baskets with the consequent that also hold the antecedent.
-- range: 0 to 1
-- independence: coverage
-- reference: Agrawal, Imielinski and Swami (1993)
SELECT CASE WHEN n_consequent > 0 THEN CAST(n_both AS DOUBLE) / n_consequent END
