-- The share of all baskets that hold the antecedent.
-- range: 0 to 1
-- independence: none fixed
-- reference: Geng and Hamilton (2006)
SELECT CASE WHEN n_baskets > 0 THEN CAST(n_antecedent AS DOUBLE) / n_baskets END
