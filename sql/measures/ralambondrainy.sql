-- The share of all baskets that hold the antecedent and not the consequent; lower is stronger.
-- range: 0 to 1
-- independence: none fixed
-- reference: Diatta, Ralambondrainy and Totohasina (2007)
SELECT CASE WHEN n_baskets > 0 THEN CAST(n_antecedent_only AS DOUBLE) / n_baskets END
