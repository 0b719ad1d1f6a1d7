-- The expectation of n_antecedent_only under independence.
SELECT CASE WHEN n_baskets > 0 THEN CAST(n_antecedent AS DOUBLE) * (n_baskets - n_consequent) / n_baskets END
