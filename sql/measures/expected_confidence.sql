-- The share of all baskets that hold the consequent, which is the confidence that chance alone gives.
-- range: 0 to 1
-- independence: none fixed
-- reference: Brin, Motwani, Ullman and Tsur (1997)
SELECT CASE WHEN n_baskets > 0 THEN CAST(n_consequent AS DOUBLE) / n_baskets END
