-- The share of all baskets that hold both sides of the rule.
-- range: 0 to 1
-- independence: none fixed
-- reference: Agrawal, Imielinski and Swami (1993)
SELECT CASE WHEN n_baskets > 0 THEN CAST(n_both AS DOUBLE) / n_baskets END
